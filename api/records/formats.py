"""Which format a game is written in: the oldest that holds it, so that 1.1.0 can share a store.

Format 3 is format 2 with more words, and more fields that have defaults.
"""

from functools import lru_cache

from domain.game.moves import Move
from domain.game.state import Game
from domain.rules.categories import CATEGORIES
from domain.rules.house_rules import HouseRules
from domain.rules.named_rulesets import OFFICIAL
from domain.rules.ruleset import Ruleset

FORMAT = 3

NEW_HOUSE_RULES = HouseRules._fields[5:]
NEW_STATE_FIELDS = ("saved_rolls", "on_timeout", "left_after_end", "log_format")
"""These are left out of a record while they have their defaults."""

_OLD_RULESETS = ("official", "simple", "one_roll", "yatzy", "yacht")
_OLD_CATEGORIES = CATEGORIES[:15]
_OLD_MATCHED_DICE = ("one_pair", "two_pairs", "three_of_a_kind", "four_of_a_kind")


def format_of(game: Game) -> int:
    setup = game.setup
    is_new = setup.on_timeout != "wait" or any(player.left_after_end for player in game.players)
    return 3 if is_new else format_of_rules(setup.rules)


def format_of_move(move: Move) -> int:
    """`instead_of` leaves no trace in the game's state, so `format_of` cannot see it."""
    return 3 if move.action == "write" and move.instead_of else 2


@lru_cache(256)
def format_of_rules(rules: Ruleset) -> int:
    is_old = (
        rules.name in _OLD_RULESETS
        and (rules.name == "official" or not (rules.joker or rules.yahtzee_bonus))
        and all(getattr(rules, name) == getattr(OFFICIAL, name) for name in NEW_HOUSE_RULES)
        and all(
            box.category in _OLD_CATEGORIES
            and (box.pays != "matched_dice" or box.category in _OLD_MATCHED_DICE)
            and (box.category != "four_of_a_kind" or box.five_alike)
            and box.run != "ace_high"
            and not box.first_roll_bonus
            for box in [each.rule for each in rules.boxes]
        )
    )
    return 2 if is_old else 3
