// The line above a game: its rules, the state of the connection, and Leave, End game and Undo.

import { el, fill, say } from "../lib/dom.js";
import { listed } from "../lib/format.js";
import { confirmStep } from "../ui/dialogs.js";
import { actionButton, whileBusy } from "../ui/feedback.js";
import { tag } from "../ui/parts.js";
import { leavingStep, whyUnseated } from "./online/removal.js";
import { nameOf } from "./text/names.js";

const FINISH = {
  question: "End the game now?",
  consequence: "The scores stand as they are, and open boxes stay empty.",
  label: "End game",
};

export function gameBar(session) {
  const tags = el("div.tags");
  const buttons = el("div.actions.end");
  // Undo is in place from the start, so that it moves nothing and repeated taps keep hitting it.
  const takeBack = () => whileBusy(undo, () => session.undo());
  const undo = el("button.compact", { onclick: takeBack }, "Undo");
  const unseated = el("p.error", { role: "alert" });
  const connection = el("p.connection", { role: "status" });

  function update() {
    const { game, me, seats } = session;
    // After the end, the result offers this as declining the rematch.
    const mayLeave = game.status !== "finished" && seats.some((one) => me.may_remove.includes(one));
    fill(tags, labelsOf(session).map(tag));
    fill(
      buttons,
      session.otherCredentials.map((credential) => switchButton(session, credential)),
      mayLeave && confirmedButton(leavingStep(session), () => session.leave()),
      session.can("finish") && confirmedButton(FINISH, () => session.command("finish")),
    );
    undo.hidden = game.dice_source !== "manual" || seats.length === 0;
    undo.setAttribute("aria-disabled", !session.can("undo"));
    showNotes();
  }

  function showNotes() {
    say(unseated, whyUnseated(session));
    say(connection, session.connection === "lost" ? "Connection lost. Reconnecting…" : "");
  }

  const element = el(
    "div.game-bar",
    { "data-online": session.game.online },
    tags,
    buttons,
    undo,
    unseated,
    connection,
  );
  return { element, update, showNotes };
}

function labelsOf({ game, rules, seats }) {
  return [
    game.has_house_rules ? `${rules.label}, with house rules` : `${rules.label} rules`,
    game.dice_source === "manual" && "Your own dice",
    game.online && (seats.length === 0 ? "Watching" : "Online"),
    game.competitive && "Competitive",
  ].filter(Boolean);
}

function confirmedButton(step, work) {
  return actionButton("button.quiet", {}, step.label, async () => {
    if (await confirmStep(step)) await work();
  });
}

function switchButton(session, credential) {
  const names = credential.seats.map((seat) => nameOf(session.game, seat));
  return actionButton("button.quiet", {}, `Play as ${listed(names)}`, () =>
    session.useCredential(credential),
  );
}
