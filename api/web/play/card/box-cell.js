// One box on one card. Its points come from the turn's `options`: the page works out no score.

import { el } from "../../lib/dom.js";
import { actionButton } from "../../ui/feedback.js";
import { labelOf, nameOf } from "../text/names.js";
import { withBonus } from "../text/wording.js";
import { askPoints } from "./score-pad.js";

export function boxCell(session, player, box) {
  const { game, me, draft } = session;
  const { seat } = player;
  const { category } = box;
  const label = labelOf(session.rules, category);
  const written = player.scores[category];
  const button = (kind, name, face, work) =>
    actionButton(
      `button.${kind}`,
      { "aria-label": name, "data-key": `${seat}:${category}` },
      face,
      work,
    );
  const score = (dice) => session.move("score", { category, dice });
  const write = () => askPoints(session, player, box);

  if (written !== null) {
    if (!me.may_correct.includes(seat)) return written;
    return button(
      "plain",
      `Correct ${written} in ${label} for ${nameOf(game, seat)}`,
      written,
      write,
    );
  }
  const open = el("span.unseen", "open");
  if (seat !== game.turn?.seat) return open;
  if (draft.hasTyped && session.can("score")) {
    return button("option", `Score the typed dice in ${label}`, "✓", () =>
      score(draft.typedDice()),
    );
  }
  if (!game.turn.dice) {
    return me.may_fill.includes(seat)
      ? button("option.zero", `Write in ${label}`, "+", write)
      : open;
  }
  const option = game.turn.options.find((each) => each.category === category);
  if (!option) {
    // Send it anyway: the server's error explains why this box is not allowed.
    return session.isMyTurn ? button("plain.barred", `Why not ${label}?`, "–", score) : open;
  }
  const { points, bonus } = option;
  const figure = bonus ? `${points} +${bonus}` : `${points}`;
  if (!session.can("score")) return el("span.preview", el("span.unseen", "could score "), figure);
  const name = `Score ${points} in ${label}${withBonus(bonus)}`;
  return button(points + bonus ? "option" : "option.zero", name, figure, score);
}
