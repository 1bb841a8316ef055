"""The 462 sets of dice a player can hold, and what rerolling is worth when any may be kept.

The keeps form a lattice, each one die away from its neighbours. Walking it takes 1,260 steps
where pairing every keep with every roll would take 4,368. An array of values has a row for each
keep or roll and, optionally, a column for each of many questions that are answered side by side.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement, islice
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from domain.rules.dice import DICE_COUNT, FACES, SIDES, Dice, Faces

Values = NDArray[np.floating]
Indices = NDArray[np.intp]

BATCH = 384
"""The columns to work on at once. More fall out of the CPU's cache, and fewer cost more calls."""

# Within a size, the most varied come first: those with an n-th smaller neighbour are one slice.
_BY_SIZE = [
    sorted(combinations_with_replacement(FACES, size), key=lambda keep: -len(set(keep)))
    for size in range(DICE_COUNT + 1)
]
ROLLS = _BY_SIZE[DICE_COUNT]
KEEPS = [keep for keeps in reversed(_BY_SIZE) for keep in keeps]
ROW = {keep: row for row, keep in enumerate(KEEPS)}
"""Rolls come first, so a roll has the same row among the rolls as among the keeps."""

_WAYS = np.array(
    [factorial(DICE_COUNT) // prod(factorial(roll.count(f)) for f in FACES) for roll in ROLLS],
    np.float64,  # In single precision, a sum of 252 terms would lose the fourth decimal.
)


@cache
def keeps_of(roll: Dice) -> tuple[Faces, ...]:
    """Every distinct keep of an ordered roll, largest first, starting with the roll itself."""
    sizes = range(DICE_COUNT, -1, -1)
    return tuple(dict.fromkeys(keep for size in sizes for keep in combinations(roll, size)))


def keep_values(final: Values, throws: int) -> Values:
    """What each keep is worth with so many throws to come, given what each final roll is worth."""
    return next(islice(keep_values_by_throws(final), throws - 1, None))


def keep_values_by_throws(final: Values) -> Iterator[Values]:
    """With one throw to come, then two, and so on. Each overwrites the one before."""
    values = np.empty((len(KEEPS), *final.shape[1:]), final.dtype)
    values[: len(ROLLS)] = final
    while True:
        _average_over_throws(values)
        yield values
        _choose_best_keeps(values)


def turn_values(final: Values, throws: int) -> Values:
    """What a whole turn of so many throws is worth: `keep_values` of keeping nothing, sooner."""
    if throws > 1:
        values = keep_values(final, throws - 1)
        _choose_best_keeps(values)
        final = values[: len(ROLLS)]
    # Unlike a matrix product, einsum stays on this thread.
    mean: Values = np.einsum("r,r...->...", _WAYS, final) / SIDES**DICE_COUNT
    return mean


def chances_after_throw(held: Values) -> Values:
    """The chance of each roll, given the chance of each keep before the rest is thrown."""
    chances = held.copy()
    for rows, larger in reversed(_larger_neighbours()):
        for with_face in larger:
            chances[with_face] += chances[rows] / SIDES
    return chances[: len(ROLLS)]


def thrown(keeps: Indices, faces: Indices) -> Indices:
    """The roll that each keep becomes. `faces` has five rows of 0 to 5, used as far as needed."""
    for face in faces:
        keeps = _with_one_more_die().take(keeps * SIDES + face)
    return keeps


@cache
def reroll_rows() -> Indices:
    """For each roll, the rows of `keeps_of` it but for itself, repeated to fill the widest."""
    width = 2**DICE_COUNT - 1
    return np.array(
        [np.resize([ROW[keep] for keep in keeps_of(roll)[1:]], width) for roll in ROLLS]
    )


@cache
def _with_one_more_die() -> Indices:
    """By keep and face. A whole roll stays as it is."""
    rows = np.repeat(np.arange(len(KEEPS)), SIDES).reshape(-1, SIDES)
    for keeps, larger in _larger_neighbours():
        rows[keeps] = larger.T
    return rows


def _average_over_throws(values: Values) -> None:
    """A keep is worth the mean of the six keeps that one more die makes of it."""
    # Python's whole numbers stay exact, and whoever uses them has seen to it that they divide.
    divide = np.floor_divide if values.dtype == object else np.divide
    for rows, larger in _larger_neighbours():
        divide(np.add.reduce(values.take(larger, axis=0)), SIDES, out=values[rows])


def _choose_best_keeps(values: Values) -> None:
    """Dice are worth the best of holding them all and letting any one go."""
    for rows, smaller in _smaller_neighbours():
        best = values[rows]
        np.maximum(best, values.take(smaller, axis=0), out=best)


@cache
def _larger_neighbours() -> list[tuple[slice, Indices]]:
    """For each size, largest first: its rows, and for each face the rows with that face added."""
    added = {(rest, face): ROW[keep] for keep in KEEPS for face, rest in _less_one(keep).items()}
    return [
        (_rows_from(keeps[0], len(keeps)), np.array([[added[k, f] for k in keeps] for f in FACES]))
        for keeps in reversed(_BY_SIZE[:DICE_COUNT])
    ]


@cache
def _smaller_neighbours() -> list[tuple[slice, Indices]]:
    """For each size, smallest first, and each n: rows, and those rows less their n-th face."""
    steps = []
    for size, keeps in enumerate(_BY_SIZE):
        neighbours = [list(_less_one(keep).values()) for keep in keeps]
        for n in range(size):
            smaller = [ROW[rests[n]] for rests in neighbours if n < len(rests)]
            steps.append((_rows_from(keeps[0], len(smaller)), np.array(smaller)))
    return steps


def _less_one(keep: Faces) -> dict[int, Faces]:
    return {face: keep[:place] + keep[place + 1 :] for place, face in enumerate(keep)}


def _rows_from(first: Faces, count: int) -> slice:
    return slice(ROW[first], ROW[first] + count)
