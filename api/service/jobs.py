"""What runs in a worker process, beyond single calls of the domain, and what it costs there."""

from collections.abc import Callable
from typing import TypeVar

from api.records.entries import decode_move
from api.service.scheduler import CHEAP
from domain.coach import costs
from domain.coach.advice import advice_cost
from domain.coach.distribution import is_cached
from domain.coach.position import Position, position_of_seat
from domain.coach.review import Review, review
from domain.coach.solver import Solution, cached_solution, remember, solve
from domain.game.history import replay
from domain.game.state import Game, Setup
from domain.rules.ruleset import Ruleset

T = TypeVar("T")

_COST_TO_REPLAY_A_MOVE = 1e-5
_COST_TO_REVIEW_A_MOVE = 1e-3


def solved(rules: Ruleset) -> Solution:
    """Unlike `solution`, this does not wait for a solve in another thread."""
    return cached_solution(rules) or remember(solve(rules))


def replayed(setup: Setup, entries: list[bytes]) -> Game:
    return replay(setup, map(decode_move, entries))


def reviewed(setup: Setup, entries: list[bytes]) -> Review:
    return review(setup, map(decode_move, entries))


def if_solved(rules: Ruleset, job: Callable[..., T], *arguments: object) -> T | None:
    """Runs the job, or returns None if this worker has not been sent the rules' solution yet."""
    return job(*arguments) if cached_solution(rules) else None


def given_solution(solution: Solution, job: Callable[..., T], *arguments: object) -> T:
    remember(solution)
    return job(*arguments)


def if_cheap(cost_of: Callable[..., float], job: Callable[..., T], *arguments: object) -> T | float:
    """Runs the job, or returns its cost. Only the worker knows how much of it is cached."""
    cost = float(cost_of(*arguments))
    return job(*arguments) if cost <= CHEAP else cost


def forecast_cost(position: Position) -> float:
    return advice_cost(position, None) + (
        0 if is_cached(position) else costs.forecast_cost(position)
    )


def game_forecast_cost(game: Game) -> float:
    if game.status == "finished":
        return 0
    seats = [seat for seat, player in enumerate(game.players) if not player.has_left]
    return sum(forecast_cost(position_of_seat(game, seat)) for seat in seats)


def replay_cost(moves: int) -> float:
    return moves * _COST_TO_REPLAY_A_MOVE


def review_cost(game: Game) -> float:
    """`played_to_win` needs about one forecast's work for each player who has an opponent."""
    players = len(game.players) if len(game.players) > 1 else 0
    to_win = players * costs.forecast_cost(Position.opening(game.rules))
    return game.version * _COST_TO_REVIEW_A_MOVE + to_win
