"""Getting the values that the coach plays by, and keeping them."""

from dataclasses import replace
from threading import Lock

from cachetools import LRUCache

from domain.coach import costs
from domain.coach.endgame_cache import EndgameCache
from domain.coach.estimate import Estimate
from domain.coach.exact import ExactValues
from domain.coach.fitting import fit
from domain.coach.position import Position
from domain.coach.values import StateValues
from domain.rules.named_rulesets import RULESETS
from domain.rules.ruleset import Ruleset

Solution = ExactValues | Estimate
"""The values of a whole game. It can be pickled."""

CACHE_BYTES = 128 * 2**20
_ENDGAME_CACHE_BYTES = 64 * 2**20
_BYTES_BESIDE_THE_TABLE = 2**18
_NAMED_WITHOUT_JOKER = {replace(rules.essentials, joker=None) for rules in RULESETS.values()}


def solution_cache(max_bytes: int = CACHE_BYTES) -> LRUCache[Ruleset, Solution]:
    return LRUCache(max_bytes, lambda solved: solved.nbytes + _BYTES_BESIDE_THE_TABLE)


# House rules can neither evict the solution of a named rule set, nor make it wait.
_named_solutions: dict[Ruleset, Solution] = {}
_solutions = solution_cache()
_solving_named, _solving_other, _cache_lock = Lock(), Lock(), Lock()
_endgames = EndgameCache[ExactValues](_ENDGAME_CACHE_BYTES)


def solve(rules: Ruleset) -> Solution:
    """Exactly if the card is small enough, and else by an estimate."""
    return ExactValues(Position.opening(rules.essentials)) if costs.is_solved(rules) else fit(rules)


def solve_cost(rules: Ruleset) -> float:
    """Roughly what `solve` costs, in solves of `official`."""
    return (costs.exact_cost if costs.is_solved(rules) else costs.fitting_cost)(rules.essentials)


def solution(rules: Ruleset) -> Solution:
    """From the cache, or solved now. Callers that arrive during a solve wait for it."""
    if solved := cached_solution(rules):
        return solved
    with _solving_named if _is_named(rules) else _solving_other:
        return cached_solution(rules) or remember(solve(rules))


def cached_solution(rules: Ruleset) -> Solution | None:
    """Never waits for a solve."""
    with _cache_lock:
        return _named_solutions.get(rules.essentials) or _solutions.get(rules.essentials)


def remember(solved: Solution) -> Solution:
    with _cache_lock:
        (_named_solutions if _is_named(solved.rules) else _solutions)[solved.rules] = solved
    return solved


def values_at(position: Position, values: StateValues | None = None) -> StateValues:
    """The values to play by from here on: the rules' solution, unless `values` are given.

    In the endgame, an estimate gives way to a small exact table.
    """
    if (
        needs_endgame_table(position)
        if values is None
        else position.is_endgame and not values.exact
    ):
        return _endgames.find_or_make(position, lambda: ExactValues(position))
    return values or solution(position.rules)


def needs_endgame_table(position: Position) -> bool:
    return position.is_endgame and not costs.is_solved(position.rules)


def lacks_endgame_table(position: Position) -> bool:
    return needs_endgame_table(position) and not _endgames.find(position)


def _is_named(rules: Ruleset) -> bool:
    """With any joker rule. All of their solutions together take about 30 MB."""
    return replace(rules.essentials, joker=None) in _NAMED_WITHOUT_JOKER
