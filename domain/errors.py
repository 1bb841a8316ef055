"""The two ways a request can be wrong: malformed, or well formed and against the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

RuleCode = Literal[
    "must_roll_first",
    "already_rolled",
    "no_rolls_left",
    "nothing_to_reroll",
    "faces_not_held",
    "category_filled",
    "category_not_legal",
    "joker_forced",
    "dice_required",
    "dice_not_accepted",
    "nothing_to_undo",
    "game_not_started",
    "game_started",
    "game_finished",
    "game_not_finished",
    "game_full",
    "move_limit",
    "not_available",
    "not_your_turn",
    "not_allowed",
    "not_found",
]
InputCode = Literal[
    "required",
    "unknown_field",
    "misplaced",
    "wrong_type",
    "wrong_length",
    "out_of_range",
    "unknown_choice",
    "bad_character",
    "bad_format",
    "ambiguous",
    "duplicate",
    "conflict",
    "impossible",
]


class InputError(ValueError):
    """A value is malformed. `path` leads to it, such as `("dice", 0)`; `code` is stable."""

    def __init__(self, detail: str, *path: str | int, code: InputCode = "bad_format") -> None:
        super().__init__(detail)
        self.detail = detail
        self.path = path
        self.code = code

    def inside(self, *path: str | int) -> "InputError":
        """The same error, seen from something that holds the value at `path`."""
        return InputError(self.detail, *path, *self.path, code=self.code)


class RuleError(Exception):
    """The rules forbid this now. `code` is stable; `detail` is a sentence for a player."""

    def __init__(self, code: RuleCode, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


@contextmanager
def pointing_to(*path: str | int) -> Iterator[None]:
    """For work on a value at `path` in something larger, so that an error points to it."""
    try:
        yield
    except InputError as error:
        raise error.inside(*path) from None
