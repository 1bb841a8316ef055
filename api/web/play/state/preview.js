// What dice that are typed, but not yet entered, would score in each box.

import { YahtzeeError } from "../../client/index.js";
import { api } from "../../lib/api.js";
import { nextPlaces } from "../card/boxes.js";

/**
 * Resolves to options, like those of a turn. They are null if the dice make no sense. If the server
 * will not say, as when it needs an API key, every box is offered with null for its points.
 */
export async function previewOptions({ game, rules }, dice) {
  const player = game.players[game.turn.seat];
  const places = nextPlaces(player, rules);
  const { ruleset, house_rules } = rules.settings;
  try {
    const roll = await api.classifyRoll({ ruleset, house_rules, dice });
    // Classifying knows no card. Advice does, but may take seconds, so it is asked only if need be.
    const cardMatters = game.joker || rules.categories.includes("double_yahtzee");
    if (roll.roll_type === "yahtzee" && cardMatters) return await advised(rules, player, dice);
    return places.flatMap((place) => {
      const { points, qualifies } = roll.categories.find((box) => box.category === place.category);
      const isType = place.category === roll.roll_type;
      const mayScore = { any_open_box: true, qualifying_box: qualifies, roll_type: isType };
      return mayScore[rules.may_score] ? [{ ...place, points }] : [];
    });
  } catch (error) {
    if (!(error instanceof YahtzeeError)) throw error;
    const isBadDice = error.errors?.[0].pointer.startsWith("/dice");
    return isBadDice ? null : places.map((place) => ({ ...place, points: null }));
  }
}

async function advised({ settings }, { scores }, dice) {
  return (await api.getAdvice({ ...settings, scores, dice, rolls_left: 0 })).choices;
}
