"""Backward induction over the whole solitaire game, from the full card to the empty one."""

from threading import Lock

import numpy as np

from domain.coach.bounded_cache import BoundedCache
from domain.coach.keeps import BATCH, Indices, Values, turn_values
from domain.coach.stages import Stage, stages
from domain.coach.values import StateValues
from domain.rules.ruleset import Ruleset

CACHE_BYTES = 128 * 2**20
_BYTES_BESIDE_THE_TABLE = 2**18


class Solution(StateValues):
    """The values under best play to the end of the game."""

    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        shape = (1 << len(rules.boxes), 2 if rules.yahtzee_bonus else 1, len(self.bonus))
        self.table: Values = np.broadcast_to(self.bonus, shape).copy()

    def to_come(self, filled: Indices, earns: Indices, subtotal: Indices) -> Values:
        _, earn_states, subtotals = self.table.shape
        # A flat index saves a fifth of the solve.
        values: Values = self.table.take((filled * earn_states + earns) * subtotals + subtotal)
        return values


_solutions: BoundedCache[Ruleset, Solution] = BoundedCache(CACHE_BYTES)
_solving = Lock()


def solution(rules: Ruleset) -> Solution:
    """From the cache, or solved now. Callers that arrive during a solve wait for it."""
    if solved := cached_solution(rules):
        return solved
    with _solving:
        return cached_solution(rules) or remember(solve(rules))


def cached_solution(rules: Ruleset) -> Solution | None:
    """Never waits."""
    return _solutions.get(rules.essentials)


def remember(solved: Solution) -> Solution:
    solved.table.flags.writeable = False
    _solutions.put(solved.rules, solved, solved.table.nbytes + _BYTES_BESIDE_THE_TABLE)
    return solved


def solve(rules: Ruleset) -> Solution:
    solved = Solution(rules)
    for stage in stages(solved.box_scores):
        _solve_stage(solved, stage)
        _copy_from_stand_ins(solved, stage)
    return solved


def _solve_stage(solved: Solution, stage: Stage) -> None:
    for start in range(0, stage.states.shape[1], BATCH):
        states = stage.states[:, start : start + BATCH]
        final = solved.box_scores.roll_values(states[0], solved.score_values(states, np.float32))
        solved.table[tuple(states)] = turn_values(final, solved.rules.rolls_per_turn)


def _copy_from_stand_ins(solved: Solution, stage: Stage) -> None:
    """A subtotal is worth as much as its stand-in, but for a bonus that only one has won."""
    difference = solved.bonus - solved.bonus[stage.stand_in]
    for table in solved.table.swapaxes(0, 1):
        table[stage.filled] = table[stage.filled[:, None], stage.stand_in] + difference
