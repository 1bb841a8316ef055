"""Backward induction over the whole solitaire game, from the full card to the empty one."""

from threading import Lock

from domain.coach.keeps import turn_values
from domain.coach.stages import Stage, stages
from domain.coach.values import StateValues
from domain.rules.rulesets import Ruleset


class Solution(StateValues):
    """The values under best play to the end of the game."""


_solutions: dict[Ruleset, Solution] = {}
_locks: dict[Ruleset, Lock] = {}


def solution(rules: Ruleset) -> Solution:
    """Solved once a process. Callers that arrive during the solve wait for it."""
    with _locks.setdefault(rules, Lock()):
        if rules not in _solutions:
            _solutions[rules] = solve(rules)
        return _solutions[rules]


def is_solved(rules: Ruleset) -> bool:
    """Whether `solution` would answer at once. Never waits."""
    return rules in _solutions


def solve(rules: Ruleset) -> Solution:
    solved = Solution(rules)
    solved.table = solved.table.copy()
    for stage in stages(solved.box_scores):
        _solve_stage(solved, stage)
        _copy_from_stand_ins(solved, stage)
    solved.table.flags.writeable = False
    return solved


def _solve_stage(solved: Solution, stage: Stage) -> None:
    for states, jokers in stage.batches():
        final = solved.roll_values(states, solved.score_values(states), jokers)
        solved.table[tuple(states)] = turn_values(final, solved.rules.rolls_per_turn)


def _copy_from_stand_ins(solved: Solution, stage: Stage) -> None:
    """A subtotal is worth as much as its stand-in, but for a bonus that only one has won."""
    won = solved.table[-1, 0]  # On the full card nothing else is to come.
    difference = won - won[stage.stand_in]
    for table in solved.table.swapaxes(0, 1):
        table[stage.filled] = table[stage.filled[:, None], stage.stand_in] + difference
