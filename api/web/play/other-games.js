// The other games that this browser plays, and whose turn it is in each.

import { el, fill } from "../lib/dom.js";
import { listed } from "../lib/format.js";
import { gameLink } from "../lib/links.js";
import { recallGames } from "../memory/games.js";
import { whileBusy } from "../ui/feedback.js";
import { panel, scrollingList } from "../ui/parts.js";
import { nameOf } from "./text/names.js";
import { headline } from "./text/wording.js";

export function otherGames({ game: { id }, signal }) {
  const list = scrollingList("Your other games");
  const element = panel("Your other games", list);
  element.hidden = true;

  async function load() {
    const isOver = ({ game }) => game.status === "finished";
    const others = (await recallGames())
      .filter(({ game }) => game.id !== id && !isUntouchedSolo(game))
      .sort((one, other) => isOver(one) - isOver(other));
    fill(list, others.map(gameRow));
    element.hidden = others.length === 0;
  }

  // Errors are ignored here, since the game on screen already reports a lost connection.
  const refresh = () => document.hidden || whileBusy(list, load, () => {});
  document.addEventListener("visibilitychange", refresh, { signal });
  refresh();
  return element;
}

// The page creates such a game on a first visit, so it is not worth listing.
function isUntouchedSolo({ version, online, players }) {
  return version === 0 && !online && players.length === 1;
}

function gameRow({ game, seats }) {
  const names = listed(game.players.map(({ seat }) => nameOf(game, seat)));
  const progress = { waiting: "Lobby", playing: `Round ${game.round}`, finished: "Over" };
  return el(
    "li",
    el("a.grow", { href: gameLink(game.id) }, names),
    el("span.muted.standing", `${progress[game.status]} · ${headline({ game, seats })}`),
  );
}
