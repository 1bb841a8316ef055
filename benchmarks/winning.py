"""Self-play, forecasts and advice to win: what they cost, and what the champion gains."""

import statistics
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from math import sqrt

from benchmarks.load import (
    Link,
    cpu_seconds_of,
    echo_server,
    echoes,
    interleaved,
    microseconds_a_request,
    run_clients,
)
from benchmarks.report import Result
from domain import Table, forecast, simulate
from domain.coach.advice import Choice
from domain.coach.position import ENDGAME_BOXES
from domain.coach.solver import solution, solve
from domain.rules.named_rulesets import OFFICIAL
from tests.support.processes import Server

SELF_PLAY_GAMES = 20_000
ENDGAMES = 200


def measure() -> Iterator[Result]:
    solution(OFFICIAL)
    yield _self_play()
    yield _opening_forecast()
    yield from _endgames()
    yield _next_advice()


def _self_play() -> Result:
    peer = import_module("yatzy_solver")
    solver = peer.Solver.build(peer.Variant("american+forced-joker"))
    trials = {"ours": simulate, "theirs": solver.simulate}
    cost = interleaved(
        {
            name: partial(cpu_seconds_of, partial(run, SELF_PLAY_GAMES))
            for name, run in trials.items()
        },
        rounds=3,
    )
    ours, theirs = SELF_PLAY_GAMES / cost["ours"], SELF_PLAY_GAMES / cost["theirs"]
    note = f"{ours:,.0f} against {theirs:,.0f} games a CPU-second"
    return Result("Self-play against yatzy-solver", ours / theirs, "times", at_least=2, note=note)


def _opening_forecast() -> Result:
    faces = iter(range(1, 7))  # Other dice each time, so that none is cached.
    cost = interleaved(
        {
            "forecast": partial(cpu_seconds_of, lambda: forecast([1, 2, 2, 6, next(faces)], 2)),
            "solve": _solve_seconds,
        },
        rounds=5,
    )
    name, note = (
        "An uncached opening forecast against a full solve",
        f"{cost['forecast']:.2f} CPU-s",
    )
    return Result(name, cost["forecast"] / cost["solve"], "times", at_most=0.5, note=note)


def _endgames() -> Iterator[Result]:
    """A player who follows the advice to win, as the champion does, against the perfect bot."""
    costs, solves, gains = [], [], []
    for seed in range(ENDGAMES):
        players: list[str | dict[str, object]] = ["Champion", {"bot": "perfect"}]
        table = Table(seed=seed, players=players[:: 1 if seed % 2 else -1])
        while list(table.scores[table.seat or 0].values()).count(None) > ENDGAME_BOXES:
            _take(table, table.advice().choices[:1])
        table.roll()
        costs.append(cpu_seconds_of(partial(table.advice, goal="win")))
        gains.append(_gain(table))
        if seed % 20 == 0:
            solves.append(_solve_seconds())
    for name, figure, bar in (
        ("median", statistics.median(costs), 0.25),
        ("worst", max(costs), 1.5),
    ):
        yield Result(
            f"Advice to win with six boxes open against a solve, {name}",
            figure / statistics.median(solves),
            "times",
            at_most=bar,
            note=f"{figure:.2f} CPU-s, of {ENDGAMES} games",
        )
    error = 100 * statistics.stdev(gains) / sqrt(ENDGAMES)
    name = "Win chance that the champion gains on the perfect bot"
    yield Result(name, 100 * statistics.fmean(gains), "points", note=f"standard error {error:.2f}")


def _gain(table: Table) -> float:
    """Plays on for the win, and sums what each choice gains on the best one for points."""
    gain = 0.0
    while not table.finished:
        choices = table.advice(goal="win").choices
        if choices:
            for_points = next(choice for choice in choices if not choice.loss)
            gain += (choices[0].chance or 0) - (for_points.chance or 0)
        _take(table, choices)
    return gain


def _take(table: Table, choices: list[Choice]) -> None:
    if not choices:
        table.roll()
    elif (best := choices[0]).action == "reroll":
        table.reroll(best.reroll)
    else:
        table.score(best.category)


def _next_advice() -> Result:
    paths = []

    async def reach_the_endgame(link: Link) -> None:
        paths.append(path := await link.new_game({"players": ["Ada", {"bot": "perfect"}]}))
        for _ in range(len(OFFICIAL.boxes) - ENDGAME_BOXES):
            options = (await link.post(f"{path}/roll"))["turn"]["options"]
            best = max(options, key=lambda option: option["points"])
            await link.post(f"{path}/score", {"category": best["category"]})
        await link.post(f"{path}/roll")
        await link.send("GET", f"{path}/advice?goal=win")
        await link.post(f"{path}/reroll", {"keep_faces": []})

    async def ask_again(link: Link) -> None:
        for path in paths * 4:
            await link.send("GET", f"{path}/advice?goal=win")

    with echo_server() as echo, Server() as server:
        for _ in range(8):
            run_clients(server, reach_the_endgame, clients=1)
        cost = interleaved(
            {
                "echo": partial(microseconds_a_request, echo, echoes),
                "advice": partial(microseconds_a_request, server, ask_again),
            }
        )
    name, note = "The next advice to win against an echo", f"{cost['advice']:.0f} us"
    return Result(name, cost["advice"] / cost["echo"], "times", at_most=20, note=note)


def _solve_seconds() -> float:
    return cpu_seconds_of(partial(solve, OFFICIAL))
