"""Games and positions from their fields, as both the API and Python calls give them."""

from collections.abc import Mapping, Sequence
from typing import Any

from domain.coach.goals import Goal
from domain.coach.position import Position, checked_position, require_coach
from domain.errors import InputError, pointing_to
from domain.game.setups import NewPlayer, new_setup
from domain.game.state import Setup
from domain.parsing.cards import Scores, checked_card
from domain.rules.dice import Dice
from domain.rules.house_rules import HouseRules, JokerChoice, rules_for
from domain.rules.ruleset import RulesetName


def described_setup(
    server_seed: str,
    *,
    ruleset: RulesetName | None = None,
    joker: JokerChoice | None = None,
    house_rules: HouseRules | None = None,
    players: Sequence[NewPlayer] = (NewPlayer(),),
    **settings: Any,
) -> Setup:
    """`settings` are those of `new_setup`."""
    rules, cards = rules_for(ruleset, joker, house_rules), []
    for seat, player in enumerate(players):
        with pointing_to("players", seat):
            cards.append(checked_card(rules, player.scores, player.yahtzee_bonus))
    return new_setup(server_seed, rules, players=players, cards=cards, **settings)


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


def described_question(
    *, target: int | None = None, opponents: Sequence[Mapping[str, Any]] = (), **fields: Any
) -> tuple[Position, Goal | None]:
    """A position with what to play for, where None is for points."""
    if target is not None and opponents:
        raise InputError("Give either target or opponents, not both.", "opponents", code="conflict")
    position, cards = described_position(**fields), []
    for place, card in enumerate(opponents):
        with pointing_to("opponents", place):
            cards.append(checked_card(position.rules, **card))
    return position, Goal(target, cards) if target is not None or cards else None
