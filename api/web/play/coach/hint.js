// The coach's best choices. Once opened, the hint follows the game from roll to roll.

import { queued } from "../../lib/api.js";
import { el, fill } from "../../lib/dom.js";
import { number, percent, signed } from "../../lib/format.js";
import { diceRow } from "../../ui/die.js";
import { actionButton } from "../../ui/feedback.js";
import { awaited, panel } from "../../ui/parts.js";
import { stampOf } from "../state/live-game.js";
import { describeChoice, withBonus } from "../text/wording.js";
import { oddsChart } from "./odds.js";
import { chancesNow } from "./win-chances.js";

const CHOICES_SHOWN = 3;

export function hint(session) {
  let open = false;
  let shownStamp = null;
  let position;
  const body = el("div.hint");
  const element = panel("Hint", body);
  const toggle = el("button", { onclick: flip }, "Hint");

  session.signal.addEventListener("abort", () => position?.abort());

  function flip() {
    open = !open;
    update();
    if (open) element.scrollIntoView({ block: "nearest" });
  }

  function update() {
    toggle.hidden = !(session.game.hints && session.rules.has_coach && session.isMyTurn);
    toggle.setAttribute("aria-expanded", open);
    element.hidden = toggle.hidden || !open;
    const stamp = element.hidden ? null : stampOf(session.game);
    if (stamp === shownStamp) return;
    shownStamp = stamp;
    position?.abort();
    position = new AbortController();
    const { signal } = position;
    // On a phone the card is below, so the hint keeps its height while the next one loads.
    body.style.setProperty("--last-height", `${body.offsetHeight}px`);
    // Each position gets a new element, so a late response cannot overwrite a newer hint.
    fill(body, !element.hidden && awaited(() => loadHint(session, signal)));
  }

  return { element, toggle, update };
}

async function loadHint(session, signal) {
  const { game, client } = session;
  const toWin = game.players.filter((player) => !player.has_left).length > 1;
  const [advice, odds] = await Promise.all([
    toWin ? queued(signal, () => client.getAdvice({ goal: "win" })) : client.getAdvice(),
    oddsChart(session),
  ]);
  const choices = advice.choices.slice(0, CHOICES_SHOWN);
  const rows = choices.map((choice) => choiceRow(choice, choices[0], game.turn, session));
  const total = el("b", number(advice.expected_total, 1));
  return [
    el("p.muted", "With best play from here, expect to finish on ", total, "."),
    choices.some(({ chance }) => chance !== null) &&
      el("h3", "Playing to win, with the chance after each choice"),
    rows.length > 0 && el("ol.rows", { "aria-label": "Best choices" }, rows),
    toWin && chancesNow(game, client, signal),
    odds,
  ];
}

function choiceRow(choice, best, turn, session) {
  const { bonus } = turn.options.find(({ category }) => category === choice.category) ?? {};
  const words = describeChoice(choice, session.rules) + withBonus(bonus);
  const scores = choice.action === "score";
  const label = scores ? "Score" : "Hold";
  const follow = () =>
    scores
      ? session.move("score", { category: choice.category })
      : session.draft.hold(choice.reroll.map((thrown) => !thrown));
  const isBest = choice.chance === best.chance && choice.loss === best.loss;
  return el(
    "li",
    el("span.grow", choice.keep_faces?.length ? ["Keep ", diceRow(choice.keep_faces)] : words),
    isBest && el("span.tag.good", "Best"),
    choice.chance === null
      ? !isBest && el("span.muted", signed(-choice.loss, 2))
      : el("span.muted", percent(100 * choice.chance)),
    actionButton("button.compact", { "aria-label": `${label}: ${words}` }, label, follow),
  );
}
