// Writing on the card by hand: a box's points, the Yahtzee bonus, and a player's name.

import { el } from "../../lib/dom.js";
import { askInDialog } from "../../ui/dialogs.js";
import { pageError } from "../../ui/feedback.js";
import { field, selectField } from "../../ui/parts.js";
import { nameOf, placeName } from "../text/names.js";
import { openPlaces, writtenIn } from "./boxes.js";

const YAHTZEE = { category: "yahtzee", column: null };

const numberField = (caption, attributes) =>
  field(caption, { type: "number", inputmode: "numeric", required: true, ...attributes });

const bonusField = (player) =>
  numberField("Yahtzee bonus, in all", { name: "bonus", value: player.yahtzee_bonus });

/** Fills an open box, or corrects or moves a filled one. The server says what a box can hold. */
export function askPoints(session, player, place) {
  const { game, rules } = session;
  const written = writtenIn(player, place);
  const isOpen = written === null;
  const places = [place, ...(isOpen ? [] : openPlaces(player, rules))];
  const names = places.map((each, index) => [index, placeName(rules, each)]);
  const content = [
    el("p.muted", rules.boxes.find((box) => box.category === place.category).description),
    numberField("Points", { name: "points", value: written }),
    places.length > 1 && selectField("Belongs in", { name: "box" }, names),
    isOpen && rules.yahtzee_bonus && player.scores.yahtzee > 0 && bonusField(player),
    isOpen &&
      rules.saved_rolls &&
      numberField("Rolls saved after this turn", { name: "saved", value: player.saved_rolls }),
  ];
  const write = carefulWriter(session, player);
  const question = `${placeName(rules, place)} for ${nameOf(game, player.seat)}`;
  askInDialog({ question, label: "Save" }, content, ({ points, box, bonus, saved }, signal) => {
    const target = places[box?.value ?? 0];
    const body = {
      points: points.valueAsNumber,
      yahtzee_bonus: bonus?.value === bonus?.defaultValue ? null : bonus.valueAsNumber,
      saved_rolls: saved?.valueAsNumber,
      ...(target !== place && { instead_of: place.category, instead_of_column: place.column }),
    };
    const read = (card) => writtenIn(card, place);
    return write(target, body, { read, signal });
  });
}

export function askBonus(session, player) {
  const { game, rules } = session;
  const content = [el("p.muted", `${rules.yahtzee_bonus} for each extra.`), bonusField(player)];
  const write = carefulWriter(session, player);
  const question = `Yahtzee bonus for ${nameOf(game, player.seat)}`;
  askInDialog({ question, label: "Save" }, content, ({ bonus }, signal) => {
    const points = writtenIn(session.game.players[player.seat], YAHTZEE);
    const read = (card) => card.yahtzee_bonus;
    return write(YAHTZEE, { points, yahtzee_bonus: bonus.valueAsNumber }, { read, signal });
  });
}

/** Warns once if another screen has changed the value that `read` takes from the card. */
function carefulWriter(session, player) {
  let seen = player;

  function requireUnchanged(read) {
    const before = read(seen);
    seen = session.game.players[player.seat];
    if (read(seen) === before) return;
    const change = read(seen) === null ? "opened this box again" : `written ${read(seen)} here`;
    throw pageError(`Someone else has just ${change}. Save again to write yours instead.`);
  }

  return async ({ category, column }, body, { read, signal }) => {
    requireUnchanged(read);
    await session.write(player.seat, category, { ...body, column }, signal).catch((error) => {
      if (error.code === "version_mismatch") requireUnchanged(read);
      throw error;
    });
  };
}

export function askName(session, { seat, name }) {
  const question = `Rename ${nameOf(session.game, seat)}`;
  const content = field("Name", { name: "player", value: name, required: true, dir: "auto" });
  askInDialog({ question, label: "Save" }, content, ({ player }, signal) =>
    session.rename(seat, player.value, signal),
  );
}
