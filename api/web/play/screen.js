// Puts a game on the page. Each part is `{element, update}`, and is updated on every change.

import { el, fill, focusHome, keepingFocus } from "../lib/dom.js";
import { announce, showNotice } from "../ui/feedback.js";
import { noteCommitment } from "./fairness.js";
import { gameBar } from "./game-bar.js";
import { lobby } from "./lobby.js";
import { moveLog } from "./move-log.js";
import { results } from "./results.js";
import { scorecard } from "./scorecard.js";
import { tray } from "./tray.js";
import { waysToPlay } from "./ways-to-play.js";
import { describeMove, headline } from "./wording.js";

const STAGES = { waiting: lobby, playing: tray, finished: results };

export function showGame(root, session, signal) {
  const openedAt = session.game.version;
  const bar = gameBar(session);
  const card = scorecard(session);
  const log = moveLog(session);
  const ways = waysToPlay(session);
  const stageSlot = el("div.stage");
  const extras = el("div.extras", log.element, ways.element);
  const screen = el("div.game", bar.element, stageSlot, card.element, extras);
  let stage;

  function update() {
    const { status } = session.game;
    if (screen.dataset.status !== status) {
      screen.dataset.status = status;
      stage = STAGES[status](session);
      fill(stageSlot, stage.element);
      window.scrollTo(0, 0);
    }
    for (const part of [bar, stage, card, log, ways]) part.update();
    document.title = `${headline(session)} · Yahtzee`;
  }

  function tellOf({ detail: moves }) {
    keepingFocus(screen, stage.update);
    log.update();
    const fresh = moves.filter((move) => move.number > openedAt);
    if (fresh.length === 0) return;
    const sentences = fresh.map((move) => describeMove(move, session));
    if (!fresh.at(-1).action.endsWith("roll")) sentences.push(headline(session));
    announce(`${sentences.join(". ")}.`);
  }

  session.addEventListener("change", () => keepingFocus(screen, update), { signal });
  session.addEventListener("connection", bar.showConnection, { signal });
  session.addEventListener("moves", tellOf, { signal });
  noteCommitment(session.game);
  fill(root, screen);
  update();
  // If a button such as Rematch led here, it has gone and taken the focus with it.
  const focusLost = document.activeElement === document.body;
  if (focusLost && navigator.userActivation?.hasBeenActive) focusHome(screen);
  session.watch(signal);
  const tooLate = session.invite && session.game.status === "playing" && !session.seats.length;
  if (tooLate) showNotice("This game has already started, so you are watching it.");
}
