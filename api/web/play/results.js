// A finished game: the ranks, the coach's review, the check of the dice, and the rematch.

import { el, fill } from "../lib/dom.js";
import { goToGame } from "../lib/links.js";
import { actionButton } from "../ui/feedback.js";
import { playerName, tag } from "../ui/parts.js";
import { fairnessPanel } from "./fairness.js";
import { reviewPanel } from "./review.js";
import { headline } from "./wording.js";

export function results(session) {
  const { game, rules } = session;
  const buttons = el("div.actions");
  const felt = el(
    "section.felt.results",
    { "aria-label": "Result" },
    el("p.progress", game.end_reason === "ended_early" ? "Ended early" : "Game over"),
    el("h2", { tabindex: -1, "data-home": true }, headline(session)),
    game.players.length > 1 && ranking(game.players),
    buttons,
  );

  function update() {
    const made = session.game.next_game_id !== null;
    const rematch = async () => goToGame(await session.rematch());
    fill(
      buttons,
      (made || session.can("rematch")) &&
        actionButton("button.primary", {}, made ? "Go to the rematch" : "Rematch", rematch),
      session.can("undo") && actionButton("button", {}, "Undo", () => session.move("undo")),
    );
  }

  const element = [felt, rules.has_coach && reviewPanel(game), fairnessPanel(game)];
  return { element, update };
}

function ranking(players) {
  const place = (player) => player.rank ?? players.length + 1;
  const rows = [...players]
    .sort((one, other) => place(one) - place(other))
    .map((player) =>
      el(
        "li",
        el(player.rank === 1 ? "span.rank.first" : "span.rank", player.rank ?? "–"),
        el("span.grow", playerName(player)),
        player.has_left && tag("Left"),
        el("b", player.total),
      ),
    );
  return el("ol.rows", { "aria-label": "Ranks" }, rows);
}
