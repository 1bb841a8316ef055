"""The arguments of Python calls, read as the API reads the fields of the same names."""

from collections.abc import Callable
from typing import Any

from domain import reading
from domain.game import DiceSource
from domain.reading import read_field, word_reader
from domain.rulesets import Joker, RulesetName

_READERS: dict[str, Callable[[object], object]] = {
    "ruleset": word_reader(RulesetName),
    "joker": word_reader(Joker),
    "dice_source": word_reader(DiceSource),
    "seed": reading.read_seed,
    "players": reading.read_players,
    "dice": reading.read_dice,
    "reroll": reading.read_thrown,
    "keep_faces": reading.read_kept_faces,
    "scores": reading.read_scores,
    "yahtzee_bonus": reading.read_points,
    "rolls_left": reading.read_rolls_left,
}


def read_given(**arguments: object) -> dict[str, Any]:
    """None is the same as left out."""
    given = {name: value for name, value in arguments.items() if value is not None}
    return {name: read_field(_READERS[name], value, name) for name, value in given.items()}
