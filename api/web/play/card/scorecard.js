// Every player's card, laid out as the game's own rule set has it.

import { el, fill } from "../../lib/dom.js";
import { pinHead } from "../../ui/pinned-head.js";
import { turnsSinceMine } from "../state/history.js";
import { labelOf, nameOf, nameTag } from "../text/names.js";
import { boxCell } from "./box-cell.js";
import { askName } from "./score-pad.js";

export function scorecard(session) {
  const table = el("table", { "aria-label": "Scorecard" });
  // Focusable, so that a keyboard can scroll a card with many players.
  const element = el("section.scorecard", { "aria-label": "Scores", tabindex: 0 }, table);
  const explain = el(
    "button.explain",
    { "aria-label": "Explain the boxes", "aria-pressed": "false", "data-key": "explain", onclick },
    "?",
  );
  let shownSeat;

  function onclick() {
    explain.setAttribute("aria-pressed", element.toggleAttribute("data-explained"));
  }

  function update() {
    const { players, turn } = session.game;
    const heads = players.map((player) => playerHead(player, session));
    const corner = el("th", { scope: "col" }, "Box", explain);
    element.dataset.players = players.length;
    fill(table, el("thead", el("tr", corner, heads)), sections(session));
    markNewEntries();
    if (turn && turn.seat !== shownSeat) {
      const { offsetLeft, offsetWidth } = heads[turn.seat];
      element.scrollLeft = offsetLeft + offsetWidth - element.clientWidth;
    }
    shownSeat = turn?.seat;
  }

  // Marks cells in place. The log can arrive late, and redrawing the card then could lose a tap.
  function markNewEntries() {
    const turns = turnsSinceMine(session);
    for (const { cells, dataset } of table.querySelectorAll("tr[data-box]")) {
      [...cells].slice(1).forEach((cell, seat) => {
        const isNew = turns.some((move) => move.seat === seat && move.category === dataset.box);
        cell.toggleAttribute("data-new", isNew);
      });
    }
  }

  pinHead(element, ".tray", session.signal);
  return { element, update, markNewEntries };
}

function playerHead(player, session) {
  const { game, me, seats } = session;
  const { seat } = player;
  const note =
    (player.has_left && "left") ||
    (player.bot && `${player.bot} bot`) ||
    (game.online && seats.includes(seat) && "you");
  const rename = {
    "aria-label": `Rename ${nameOf(game, seat)}`,
    "data-key": `name:${seat}`,
    onclick: () => askName(session, player),
  };
  const name = nameTag(game, seat);
  return el(
    "th",
    { scope: "col", "aria-current": game.turn?.seat === seat },
    me.may_rename.includes(seat) ? el("button.plain", rename, name) : name,
    note && el("small", note),
  );
}

function sections(session) {
  const { game, rules } = session;
  const boxRows = (section) =>
    rules.boxes.filter((box) => box.section === section).map((box) => boxRow(box, session));
  const sumRow = (label, note, figureOf) => el("tr.sum", cells(label, note, game, figureOf));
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
  const label = labelOf(session.rules, box.category);
  const contentOf = (player) => boxCell(session, player, box);
  return el(
    "tr",
    { "data-box": box.category },
    cells(label, box.description, session.game, contentOf),
  );
}

function cells(label, note, { players, turn }, contentOf) {
  const words = [el("span.box-name", label), note && el("small", note)];
  return [
    el("th", { scope: "row", title: note }, words),
    players.map((player) =>
      el(player.seat === turn?.seat ? "td.on-turn" : "td", contentOf(player)),
    ),
  ];
}
