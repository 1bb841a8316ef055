"""The heavy jobs that need more than one call of the domain. They run in a worker process."""

from collections.abc import Callable
from typing import TypeVar

from api.records.entries import decode_move
from domain.coach.review import Review, review
from domain.coach.solver import Solution, cached_solution, remember
from domain.game.history import replay
from domain.game.state import Game, Setup
from domain.rules.ruleset import Ruleset

T = TypeVar("T")


def replayed(setup: Setup, entries: list[bytes]) -> Game:
    return replay(setup, map(decode_move, entries))


def reviewed(setup: Setup, entries: list[bytes]) -> Review:
    return review(setup, map(decode_move, entries))


def if_solved(rules: Ruleset, job: Callable[..., T], *arguments: object) -> T | None:
    """Runs the job, or returns None if this worker has not been sent the rules' solution yet."""
    return job(*arguments) if cached_solution(rules) else None


def given_solution(solved: Solution, job: Callable[..., T], *arguments: object) -> T:
    remember(solved)
    return job(*arguments)
