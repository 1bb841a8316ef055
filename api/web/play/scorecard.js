// Every player's card. The buttons are the turn's `options`: the page never works out a score.

import { categoryInfo } from "../api/catalog.js";
import { el, fill } from "../lib/dom.js";
import { actionButton } from "../ui/feedback.js";
import { playerName } from "../ui/parts.js";

export function scorecard(session) {
  const table = el("table", { "aria-label": "Scorecard" });
  // Focusable, so that a keyboard can scroll a card with many players.
  const element = el("section.scorecard", { "aria-label": "Scores", tabindex: 0 }, table);
  let shownSeat;

  function update() {
    const { players, turn } = session.game;
    const heads = players.map((player) => playerHead(player, session));
    element.dataset.players = players.length;
    fill(table, el("thead", el("tr", el("th", { scope: "col" }, "Box"), heads)), sections(session));
    if (turn && turn.seat !== shownSeat) {
      const { offsetLeft, offsetWidth } = heads[turn.seat];
      element.scrollLeft = offsetLeft + offsetWidth - element.clientWidth;
    }
    shownSeat = turn?.seat;
  }

  return { element, update };
}

function playerHead(player, { game, seats }) {
  const note =
    (player.has_left && "left") ||
    (player.bot && `${player.bot} bot`) ||
    (game.online && seats.includes(player.seat) && "you");
  const current = game.turn?.seat === player.seat;
  const attributes = { scope: "col", "aria-current": current };
  return el("th", attributes, playerName(player), note && el("small", note));
}

function sections(session) {
  const { game, rules } = session;
  const boxes = rules.categories.map(categoryInfo);
  const boxRows = (section) =>
    boxes.filter((box) => box.section === section).map((box) => boxRow(box, session));
  const sumRow = (label, note, figureOf) => row("tr.sum", label, note, game, figureOf);
  const { upper_bonus, upper_bonus_threshold: threshold, yahtzee_bonus } = rules;
  const upperBonus = (player) =>
    player.upper_bonus || el("span.muted", `${player.upper_subtotal} / ${threshold}`);
  return [
    el(
      "tbody",
      boxRows("upper"),
      upper_bonus && sumRow("Upper bonus", `${upper_bonus} for ${threshold} or more.`, upperBonus),
    ),
    el(
      "tbody",
      boxRows("lower"),
      yahtzee_bonus &&
        sumRow("Yahtzee bonus", `${yahtzee_bonus} for each extra.`, (p) => p.yahtzee_bonus),
    ),
    el(
      "tfoot",
      sumRow("Total", null, (player) => player.total),
    ),
  ];
}

function boxRow(box, session) {
  const { turn } = session.game;
  const option = turn?.options.find(({ category }) => category === box.category);
  return row("tr", box.label, box.description, session.game, (player) => {
    if (option && player.seat === turn.seat) return preview(option, box, session);
    return player.scores[box.category] ?? el("span.unseen", "open");
  });
}

function row(selector, label, note, { players, turn }, contentOf) {
  const words = [el("span.box-name", label), note && el("small", note)];
  const head = el("th", { scope: "row", title: note }, words);
  const cells = players.map((player) =>
    el(player.seat === turn?.seat ? "td.on-turn" : "td", contentOf(player)),
  );
  return el(selector, head, cells);
}

function preview({ category, points, bonus }, box, session) {
  const figure = bonus ? `${points} +${bonus}` : `${points}`;
  if (!session.can("score")) return el("span.preview", el("span.unseen", "could score "), figure);
  const attributes = {
    "aria-label": `Score ${points} in ${box.label}${bonus ? `, with a bonus of ${bonus}` : ""}`,
    "data-key": category,
    "data-zero": points + bonus === 0,
  };
  return actionButton("button.option", attributes, figure, () =>
    session.move("score", { category }),
  );
}
