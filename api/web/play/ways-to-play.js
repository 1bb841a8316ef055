// Shows a newcomer what else there is, until the first box is filled.

import { el } from "../lib/dom.js";
import { openNewGame } from "../setup/new-game.js";
import { die } from "../ui/die.js";
import { whileBusy } from "../ui/feedback.js";

const WAYS = [
  {
    title: "Take on a bot",
    text: "Casual, perfect, or a champion that plays to win.",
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
      { onclick: ({ currentTarget }) => whileBusy(currentTarget, () => openNewGame(preset)) },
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
