"""A position from its description, as both the API and the Python functions take it."""

from domain.coach.position import Position, checked_position, require_coach
from domain.parsing.cards import Scores, checked_card
from domain.rules.dice import Dice
from domain.rules.house_rules import HouseRules, JokerChoice, rules_for
from domain.rules.ruleset import RulesetName


def described_position(
    *,
    ruleset: RulesetName | None = None,
    joker: JokerChoice | None = None,
    house_rules: HouseRules | None = None,
    scores: Scores | None = None,
    yahtzee_bonus: int | None = None,
    dice: Dice | None = None,
    rolls_left: int | None = None,
) -> Position:
    """Refuses a position that play could not lead to."""
    rules = rules_for(ruleset, joker, house_rules)
    require_coach(rules)
    return checked_position(rules, checked_card(rules, scores, yahtzee_bonus), dice, rolls_left)
