// The coach's verdict: how much of each total was the dice, and how much the player.

import { reviewGame } from "../api/routes.js";
import { el } from "../lib/dom.js";
import { number, signed } from "../lib/format.js";
import { barChart, divergingBar } from "../ui/charts.js";
import { diceRow } from "../ui/die.js";
import { awaited, panel, playerName } from "../ui/parts.js";
import { describeChoice } from "./wording.js";

const MISTAKES_SHOWN = 3;
const SMALLEST_SCALE = 10; // Points. Without it, a trifle would fill the chart.

export function reviewPanel(game) {
  const content = awaited(async () => {
    const { players: reviews } = await reviewGame(game.id);
    const sizes = reviews.flatMap(({ luck, loss }) => [Math.abs(luck), loss]);
    const scale = Math.max(SMALLEST_SCALE, ...sizes);
    return [
      el(
        "p.muted",
        `Best play averages ${number(reviews[0].par, 1)} points. `,
        "Luck is what the dice added to that, and loss is what the choices gave up.",
      ),
      reviews.map((review) => luckAndLoss(review, game.players[review.seat], scale)),
      el("h3", "Costliest mistakes"),
      mistakes(reviews, game.players),
    ];
  });
  return panel("Luck and loss", content);
}

function luckAndLoss({ luck, loss }, player, scale) {
  const chart = barChart(`Luck and loss of ${player.name}`, [
    { label: "Luck", bar: divergingBar(luck / scale, "main"), figure: signed(luck) },
    { label: "Loss", bar: divergingBar(-loss / scale, "loss"), figure: signed(-loss) },
  ]);
  return el("div.player-review", el("b", playerName(player)), chart);
}

function mistakes(reviews, players) {
  const rows = reviews
    .filter(({ seat }) => !players[seat].bot)
    .flatMap(({ seat, decisions }) => decisions.map((decision) => ({ ...decision, seat })))
    .filter(({ loss }) => loss > 0)
    .sort((one, other) => other.loss - one.loss)
    .slice(0, MISTAKES_SHOWN)
    .map((mistake) => mistakeRow(mistake, players.length > 1 && players[mistake.seat]));
  if (rows.length === 0) return el("p.muted", "None: no choice could have been better.");
  return el("ol.rows", { "aria-label": "Costliest mistakes" }, rows);
}

function mistakeRow({ round, dice, chosen, best, loss }, player) {
  return el(
    "li",
    el(
      "div.grow.mistake",
      el("p", diceRow(dice), el("span.muted", `Round ${round}`, player && ` · ${player.name}`)),
      el("p", el("span.muted", "Played"), describeChoice(chosen)),
      el("p", el("span.muted", "Best"), describeChoice(best)),
    ),
    el("b.bad", signed(-loss)),
  );
}
