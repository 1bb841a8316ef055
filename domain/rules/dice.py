"""Five dice: throwing them, ordering them and choosing which to keep."""

from functools import cache
from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType

from domain.errors import RuleError
from domain.rules.seeds import draw
from domain.sorting import counting_sort

DICE_COUNT = 5
SIDES = 6
FACES = range(1, SIDES + 1)

Face = Annotated[int, Field(ge=1, le=SIDES)]
Faces = tuple[Face, ...]
Dice = TypeAliasType(
    "Dice",
    Annotated[
        Faces, Field(min_length=DICE_COUNT, max_length=DICE_COUNT, description="Five faces.")
    ],
)
Thrown = TypeAliasType(
    "Thrown",
    Annotated[
        tuple[bool, ...],
        Field(
            min_length=DICE_COUNT,
            max_length=DICE_COUNT,
            description="For each position, true if that die is thrown and false if it is kept.",
        ),
    ],
)

ALL_THROWN: Thrown = (True,) * DICE_COUNT
_PLACE_VALUES = tuple(SIDES**position for position in range(DICE_COUNT))


def throw(seed: str, seat: int, round: int, roll: int) -> Dice:
    """The five dice of one throw. Clients verify games with this formula: it can never change."""
    number = draw(seed, f"{seat}:{round}:{roll}") % SIDES**DICE_COUNT
    return tuple([number // place % SIDES + 1 for place in _PLACE_VALUES])


@cache
def in_order(faces: Faces) -> Faces:
    return tuple(map(int, counting_sort("".join(map(str, faces)))))


def show(faces: Faces) -> str:
    return " ".join(map(str, faces))


def kept_faces(dice: Dice, thrown: Thrown) -> Faces:
    return tuple([face for face, goes in zip(dice, thrown, strict=True) if not goes])


def thrown_to_keep(dice: Dice, keep_faces: Faces) -> Thrown:
    """The positions to throw so that these faces stay. Of equal faces the leftmost are kept."""
    wanted = list(keep_faces)
    thrown = []
    for face in dice:
        stays = face in wanted
        if stays:
            wanted.remove(face)
        thrown.append(not stays)
    if wanted:
        raise RuleError(
            "faces_not_held", f"You cannot keep {show(keep_faces)}: the dice show {show(dice)}."
        )
    return tuple(thrown)
