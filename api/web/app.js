// Where the page starts: it shows whatever the address's fragment names.

import { api } from "./lib/api.js";
import { el, fill, focusHome } from "./lib/dom.js";
import { gameLink, readAddress, showGameAddress } from "./lib/links.js";
import { tabStorage } from "./lib/storage.js";
import { currentGame, latestGame } from "./memory/games.js";
import { showGame } from "./play/screen.js";
import { openSession } from "./play/state/session.js";
import { openNewGame } from "./setup/new-game.js";
import { showTools } from "./tools/screen.js";
import { cancelDialogs } from "./ui/dialogs.js";
import { clearNotice, errorLine, ignoreHeldEnter, whileBusy } from "./ui/feedback.js";
import { panel } from "./ui/parts.js";

const playView = document.querySelector("#play-view");
const playTab = document.querySelector("#play-tab");
const newGameButton = document.querySelector("#new-game-button");
let visit = new AbortController();

/** `event` is what led here. The first load has none, and leaves the focus where it is. */
function navigate(event) {
  // Closes the previous game's stream, and keeps its late responses off the screen.
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const address = readAddress();
  clearNotice();
  cancelDialogs();
  fill(playView);
  showTab(address.tools ? "tools" : "play");
  if (address.tools) return showTools();
  whileBusy(
    playView,
    async () => {
      await openGame(address, signal);
      if (event && !signal.aborted) focusHome(playView);
    },
    (message, code) => signal.aborted || showFailure(message, code),
  );
}

function showTab(chosen) {
  for (const name of ["play", "tools"]) {
    document.querySelector(`#${name}-view`).hidden = name !== chosen;
    document.querySelector(`#${name}-tab`).ariaCurrent = name === chosen ? "page" : null;
  }
  playTab.href = tabStorage.get("play-link") ?? "#";
  document.title = chosen === "tools" ? "Tools · Yahtzee" : "Yahtzee";
}

async function openGame({ gameId, invite }, signal) {
  const named = await (gameId ? api.getGame(gameId) : latestGame());
  // An invite is to a table, so it leads on to the latest rematch.
  const game = invite ? await currentGame(named) : named;
  const session = await openSession(game, invite, signal);
  if (signal.aborted) return session.client.close();
  if (game.id !== gameId) showGameAddress(game.id, invite);
  playTab.href = gameLink(game.id, invite);
  tabStorage.set("play-link", playTab.href);
  showGame(playView, session);
}

function showFailure(message, code) {
  if (code === "api_key_required") {
    return fill(playView, el("div.failure", panel("Games are made elsewhere", el("p", message))));
  }
  const actions = el(
    "div.actions",
    el("a.button.primary", { href: "#" }, "Play another game"),
    el("button", { onclick: navigate }, "Try again"),
  );
  fill(playView, el("div.failure", panel("The game did not open", errorLine(message), actions)));
}

newGameButton.addEventListener("click", () => whileBusy(newGameButton, openNewGame));
document.addEventListener("keydown", ignoreHeldEnter);
window.addEventListener("hashchange", navigate);
navigate();
