// The coach's review: how much of each total was the dice, and how much the player.

import { queued } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { number, signed } from "../../lib/format.js";
import { barChart, divergingBar } from "../../ui/charts.js";
import { diceRow } from "../../ui/die.js";
import { awaited, panel } from "../../ui/parts.js";
import { nameOf, nameTag } from "../text/names.js";
import { describeChoice } from "../text/wording.js";

const MISTAKES_SHOWN = 3;
const FINAL_DICE =
  "Dice sent with Enter dice count as one roll. To give only a turn's final dice, type them and " +
  "pick the box straight away.";
const SMALLEST_SCALE = 10; // Points. Without it, a tiny loss would fill the chart.

export function reviewPanel({ game, rules, client, signal }) {
  const content = awaited(async () => {
    const { players: reviews } = await queued(signal, () => client.getReview());
    const sizes = reviews.flatMap(({ luck, loss }) => [Math.abs(luck), loss]);
    const scale = Math.max(SMALLEST_SCALE, ...sizes);
    return [
      el(
        "p.muted",
        `Best play averages ${number(reviews[0].par, 1)} points. `,
        "Luck is what the dice added to that, and loss is what the choices gave up.",
      ),
      reviews.map((review) => luckAndLoss(review, game, scale)),
      el("h3", "Costliest mistakes"),
      mistakes(reviews, game, rules),
      game.dice_source === "manual" &&
        reviews.some(stoppedEarly) &&
        el("p.muted.small", FINAL_DICE),
    ];
  });
  return panel("Luck and loss", content);
}

function stoppedEarly({ decisions }) {
  return decisions.some(
    ({ chosen, best }) => chosen.action === "score" && best.action === "reroll",
  );
}

function luckAndLoss({ seat, par, luck, loss, total }, game, scale) {
  const chart = barChart(`Luck and loss of ${nameOf(game, seat)}`, [
    { label: "Luck", bar: divergingBar(luck / scale, "main"), figure: signed(luck) },
    { label: "Loss", bar: divergingBar(-loss / scale, "loss"), figure: signed(-loss) },
  ]);
  const expected = par + luck - loss;
  const unfinished =
    Object.values(game.players[seat].scores).includes(null) &&
    el(
      "p.muted.small",
      `With the average these make ${number(expected, 1)}, not ${number(total)}, because the card is not full: `,
      `its open boxes were still worth ${number(expected - total, 1)}.`,
    );
  return el("div.player-review", el("b", nameTag(game, seat)), chart, unfinished);
}

function mistakes(reviews, game, rules) {
  const { players } = game;
  const rows = reviews
    .filter(({ seat }) => !players[seat].bot)
    .flatMap(({ seat, decisions }) => decisions.map((decision) => ({ ...decision, seat })))
    .filter(({ loss }) => loss > 0)
    .sort((one, other) => other.loss - one.loss)
    .slice(0, MISTAKES_SHOWN)
    .map((mistake) => mistakeRow(mistake, players.length > 1 && nameOf(game, mistake.seat), rules));
  if (rows.length === 0) return el("p.muted", "None: no choice could have been better.");
  return el("ol.rows", { "aria-label": "Costliest mistakes" }, rows);
}

function mistakeRow({ round, dice, chosen, best, loss }, name, rules) {
  return el(
    "li",
    el(
      "div.grow.mistake",
      el("p", diceRow(dice), el("span.muted", `Round ${round}`, name && ` · ${name}`)),
      el("p", el("span.muted", "Played"), describeChoice(chosen, rules)),
      el("p", el("span.muted", "Best"), describeChoice(best, rules)),
    ),
    el("b.bad", signed(-loss)),
  );
}
