"""The arguments of Python calls, read as the API reads the fields of the same names."""

from collections.abc import Callable
from functools import partial
from typing import Any

from domain.coach.goals import GoalName
from domain.game.state import DiceSource
from domain.parsing.cards import read_opponents, read_points, read_scores, read_target
from domain.parsing.dice import (
    read_dice,
    read_kept_faces,
    read_rolls_left,
    read_thrown,
    read_throws,
)
from domain.parsing.house_rules import read_house_rules
from domain.parsing.players import read_players
from domain.parsing.scalars import read_seed, read_whole_number, word_reader
from domain.parsing.text import read_object
from domain.rules.house_rules import JokerChoice
from domain.rules.ruleset import RulesetName

_READERS: dict[str, Callable[[object], object]] = {
    "ruleset": word_reader(RulesetName),
    "joker": word_reader(JokerChoice),
    "house_rules": read_house_rules,
    "dice_source": word_reader(DiceSource),
    "seed": read_seed,
    "throws": read_throws,
    "players": read_players,
    "dice": read_dice,
    "reroll": read_thrown,
    "keep_faces": read_kept_faces,
    "scores": read_scores,
    "yahtzee_bonus": read_points,
    "target": read_target,
    "opponents": read_opponents,
    "goal": word_reader(GoalName),
    "at": partial(read_whole_number, low=0, high=2**53 - 1),
    "rolls_left": read_rolls_left,
}


def read_given(**arguments: object) -> dict[str, Any]:
    """None is the same as left out."""
    return read_object(arguments, "the arguments", _READERS)
