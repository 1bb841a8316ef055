// The coach's best choices and the odds. Once opened, it follows the game from roll to roll.

import { labelOf } from "../api/catalog.js";
import { getGameAdvice, getOdds } from "../api/routes.js";
import { el, fill } from "../lib/dom.js";
import { number, percent, signed } from "../lib/format.js";
import { bar, barChart } from "../ui/charts.js";
import { diceRow } from "../ui/die.js";
import { actionButton } from "../ui/feedback.js";
import { awaited, panel } from "../ui/parts.js";
import { describeChoice } from "./wording.js";

const CHOICES_SHOWN = 3;

export function hint(session, hand) {
  let open = false;
  let shownVersion = null;
  const body = el("div.hint");
  const element = panel("Hint", body);
  const toggle = el("button", { onclick: flip }, "Hint");

  function flip() {
    open = !open;
    update();
    if (open) element.scrollIntoView({ block: "nearest" });
  }

  function update() {
    toggle.hidden = !(session.game.hints && session.rules.has_coach && session.isMyTurn);
    toggle.setAttribute("aria-expanded", open);
    element.hidden = toggle.hidden || !open;
    const version = element.hidden ? null : session.game.version;
    if (version === shownVersion) return;
    shownVersion = version;
    // On a phone the card is below: were the hint to shrink, boxes would move under the finger.
    body.style.minHeight = `${body.offsetHeight}px`;
    // Each position gets an element of its own, so a late answer lands on one that is gone.
    fill(body, !element.hidden && awaited(() => loadHint(session, hand)));
  }

  return { element, toggle, update };
}

async function loadHint(session, hand) {
  const { id, turn, players } = session.game;
  const position = turn.dice ? { dice: turn.dice, rolls_left: turn.rolls_left } : {};
  const [advice, { odds }] = await Promise.all([getGameAdvice(id), getOdds(position)]);
  const total = el("b", number(advice.expected_total, 1));
  const choices = advice.choices.slice(0, CHOICES_SHOWN);
  const openOdds = odds.filter(({ category }) => players[turn.seat].scores[category] === null);
  const rows = choices.map((choice) => choiceRow(choice, session, hand));
  return [
    el("p.muted", "With best play from here, expect to finish on ", total, "."),
    rows.length > 0 && el("ol.rows", { "aria-label": "Best choices" }, rows),
    turn.rolls_left > 0 && openOdds.length > 0 && oddsChart(openOdds),
  ];
}

function choiceRow(choice, session, hand) {
  const words = describeChoice(choice);
  const scores = choice.action === "score";
  const label = scores ? "Score" : "Hold";
  const follow = () =>
    scores
      ? session.move("score", { category: choice.category })
      : hand.hold(choice.reroll.map((thrown) => !thrown));
  return el(
    "li",
    el("span.grow", choice.keep_faces?.length ? ["Keep ", diceRow(choice.keep_faces)] : words),
    choice.loss ? el("span.muted", signed(-choice.loss, 2)) : el("span.tag.good", "Best"),
    actionButton("button.compact", { "aria-label": `${label}: ${words}` }, label, follow),
  );
}

function oddsChart(odds) {
  const rows = odds.map(({ category, probability, fraction }) => ({
    label: labelOf(category),
    bar: bar(probability),
    figure: el("span", { title: fraction }, percent(100 * probability)),
  }));
  return [el("h3", "Odds this turn, playing for one box"), barChart("Odds", rows)];
}
