// The odds of making each open box this turn.

import { api } from "../../lib/api.js";
import { el } from "../../lib/dom.js";
import { barChart, chanceRow } from "../../ui/charts.js";
import { nextPlaces } from "../card/boxes.js";
import { labelOf } from "../text/names.js";

let needsKey = false;

/** Resolves to null if there are no odds worth showing, or the server needs an API key for them. */
export async function oddsChart(session) {
  const { game, rules } = session;
  const { dice, rolls_left, seat, options } = game.turn;
  const player = game.players[seat];
  // Without dice, the odds route takes no number of rolls, so it would miss the saved ones.
  if (needsKey || rolls_left === 0 || (!dice && player.saved_rolls)) return null;
  const { ruleset, house_rules } = rules.settings;
  const position = { ruleset, house_rules, ...(dice && { dice, rolls_left }) };
  const { odds } = await api.getOdds(position).catch((problem) => {
    if (problem.code !== "api_key_required") throw problem;
    needsKey = true;
    return { odds: [] };
  });
  const places = nextPlaces(player, rules);
  // The odds ignore the card, on which a joker may have made a box already.
  const isMade = (category) => options.some((one) => one.category === category && one.points > 0);
  const rows = odds
    .filter(({ category }) => places.some((place) => place.category === category))
    .map(({ category, probability }) =>
      chanceRow(labelOf(rules, category), isMade(category) ? 1 : probability),
    );
  if (rows.length === 0) return null;
  return [el("h3", "Odds this turn, playing for one box"), barChart("Odds", rows)];
}
