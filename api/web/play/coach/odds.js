// The odds of making each open box this turn.

import { api } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { barChart, chanceRow } from "../../ui/charts.js";
import { labelOf } from "../text/names.js";
import { isExtraYahtzee } from "../turn/prompt.js";

let needsKey = false;

/** Resolves to null if there are no odds worth showing, or the server needs an API key for them. */
export async function oddsChart(session) {
  const { game, rules } = session;
  const { dice, rolls_left, seat } = game.turn;
  // The odds route ignores the card, so its figures would be wrong for a joker.
  if (needsKey || rolls_left === 0 || isExtraYahtzee(session)) return null;
  const position = { ...rulesForOdds(game, rules), ...(dice && { dice, rolls_left }) };
  const { odds } = await api.getOdds(position).catch((problem) => {
    if (problem.code !== "api_key_required") throw problem;
    needsKey = true;
    return { odds: [] };
  });
  const rows = odds
    .filter(({ category }) => game.players[seat].scores[category] === null)
    .map(({ category, probability }) => chanceRow(labelOf(rules, category), probability));
  if (rows.length === 0) return null;
  return [el("h3", "Odds this turn, playing for one box"), barChart("Odds", rows)];
}

function rulesForOdds({ ruleset, has_house_rules }, { rolls_per_turn, boxes }) {
  const patterns = boxes.map(({ category, run, five_alike }) => ({ category, run, five_alike }));
  return { ruleset, house_rules: has_house_rules ? { rolls_per_turn, boxes: patterns } : null };
}
