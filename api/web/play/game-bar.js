// The line above a game: what kind it is, the state of the connection, and the ways out.

import { el, fill } from "../lib/dom.js";
import { listed } from "../lib/format.js";
import { confirmStep } from "../ui/confirm.js";
import { actionButton, whileBusy } from "../ui/feedback.js";
import { tag } from "../ui/parts.js";
import { sparePasses } from "./passes.js";

const CONNECTION_NOTES = {
  lost: "Connection lost. Reconnecting…",
  gone: "This game has expired or been deleted.",
};
const FINISH = {
  question: "End the game now?",
  consequence: "The scores stand as they are, and open boxes stay empty.",
  label: "End game",
};
const LEAVE = {
  question: "Leave this game?",
  consequence: "The others play on without you.",
  label: "Leave",
};

export function gameBar(session) {
  const tags = el("div.tags");
  const buttons = el("div.actions");
  const connection = el("p.connection", { role: "status" });

  function update() {
    const { game, rules, seats } = session;
    const watching = seats.length === 0;
    const mayLeave = game.online && game.status !== "finished" && !watching;
    const labels = [
      `${rules.label} rules`,
      game.dice_source === "manual" && "Your own dice",
      game.online && (watching ? "Watching" : "Online"),
    ];
    fill(tags, labels.filter(Boolean).map(tag));
    fill(
      buttons,
      watching && sparePasses(game.id).map((pass) => resumeButton(session, pass)),
      mayLeave && confirmedButton(LEAVE, () => leave(session)),
      session.can("finish") && confirmedButton(FINISH, () => session.command("finish")),
    );
  }

  function showConnection() {
    const note = CONNECTION_NOTES[session.connection] ?? "";
    // Writing the same words again would have a screen reader repeat them.
    if (connection.textContent !== note) connection.textContent = note;
  }

  return { element: el("div.game-bar", tags, buttons, connection), update, showConnection };
}

function confirmedButton(step, work) {
  const button = el("button.quiet", { "data-key": step.label, onclick }, step.label);
  async function onclick() {
    if (await confirmStep(step)) whileBusy(button, work);
  }
  return button;
}

function resumeButton(session, pass) {
  const names = session.seatsOf(pass).map((seat) => session.game.players[seat].name);
  if (names.length === 0) return null;
  return actionButton("button.quiet", {}, `Play as ${listed(names)}`, () => session.usePass(pass));
}

async function leave(session) {
  for (const seat of session.seats) await session.remove(seat);
}
