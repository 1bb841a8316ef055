// Shows a newcomer what else there is, until the first box is filled.

import { el } from "../lib/dom.js";
import { die } from "../ui/die.js";
import { openNewGame } from "./new-game.js";

const WAYS = [
  {
    title: "Take on a bot",
    text: "One is casual. The other never makes a mistake.",
    preset: { players: [{}, { bot: "perfect" }] },
  },
  {
    title: "Play friends online",
    text: "Send a link, and see every roll as it lands.",
    preset: { online: true },
  },
  {
    title: "Bring your own dice",
    text: "Throw on a real table. This keeps the score.",
    preset: { players: [{}, {}], dice_source: "manual" },
  },
];

export function waysToPlay(session) {
  const buttons = WAYS.map(({ title, text, preset }, index) =>
    el(
      "button.way",
      { onclick: () => openNewGame(preset) },
      die(index + 1),
      el("span.grow", el("b", title), el("span.muted", text)),
    ),
  );
  const element = el("section.ways", { "aria-label": "More ways to play" }, buttons);

  function update() {
    const { players, round, status, online } = session.game;
    element.hidden = online || players.length > 1 || round > 1 || status !== "playing";
  }

  return { element, update };
}
