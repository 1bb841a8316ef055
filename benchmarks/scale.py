"""A move must not slow down as the store fills or as its game grows long."""

from collections.abc import Iterator
from functools import partial

from benchmarks.load import (
    CLIENTS,
    ROUNDS,
    Link,
    interleaved,
    microseconds_a_request,
    play_games,
    run_clients,
)
from benchmarks.report import Result
from domain.rules.named_rulesets import SIMPLE
from tests.support.processes import Redis, Server

BAR = 1.2
ROUNDS_A_TRIAL = 20


def measure() -> Iterator[Result]:
    yield from _on("in memory", "memory://", "memory://")
    with Redis() as small, Redis() as large:
        yield from _on("on Redis", small.url, large.url)


def _on(store: str, small_url: str, large_url: str) -> Iterator[Result]:
    with (
        Server(store_url=small_url, create_rate=0) as small,
        Server(store_url=large_url, create_rate=0, max_records=200_000) as large,
    ):
        run_clients(small, partial(_create, games=10_000 // CLIENTS))
        run_clients(large, partial(_create, games=100_000 // CLIENTS))
        cost = interleaved(
            {
                "small": partial(microseconds_a_request, small, play_games),
                "large": partial(microseconds_a_request, large, play_games),
            },
        )
        name = f"A move with 100,000 games stored against 10,000, {store}"
        yield Result(name, cost["large"] / cost["small"], "times", at_most=BAR)
        name = f"A move late in a 500-round game against early, {store}"
        yield Result(name, _late_against_early(small), "times", at_most=BAR)


async def _create(link: Link, games: int) -> None:
    for _ in range(games):
        await link.new_game()


def _late_against_early(server: Server) -> float:
    """Rounds 480 to 499 against rounds 1 to 20, of `simple` games that always pass."""
    prepared: dict[int, list[str]] = {0: [], SIMPLE.max_rounds - ROUNDS_A_TRIAL - 1: []}

    async def prepare(link: Link) -> None:
        for played, paths in prepared.items():
            for _ in range(ROUNDS + 1):
                paths.append(path := await link.new_game({"ruleset": "simple"}))
                await _pass_rounds(link, path, played)

    def trial(paths: list[str]) -> float:
        return microseconds_a_request(
            server, lambda link: _pass_rounds(link, paths.pop(), ROUNDS_A_TRIAL)
        )

    run_clients(server, prepare)
    early, late = (partial(trial, paths) for paths in prepared.values())
    cost = interleaved({"early": early, "late": late})
    return cost["late"] / cost["early"]


async def _pass_rounds(link: Link, path: str, rounds: int) -> None:
    for _ in range(rounds):
        await link.post(f"{path}/roll")
        await link.post(f"{path}/pass")
