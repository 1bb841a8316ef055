"""The solver against a peer, and perfect play against the published figures."""

import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from math import sqrt
from random import Random

from benchmarks.report import Result
from domain.coach.bots import bot_move
from domain.coach.solver import solution, solve
from domain.game.reducer import apply, opening
from domain.game.setups import new_setup
from domain.game.state import Player
from domain.rules.rulesets import OFFICIAL, OFFICIAL_FREE_JOKER, Ruleset
from domain.rules.scorecard import Scorecard, upper_bonus

REPEATS = 3
GAMES = 3000
RESAMPLES = 200


def measure() -> Iterator[Result]:
    yield from _speed()
    yield from _memory()
    yield from _mean_total(OFFICIAL, _perfect_cards(OFFICIAL))
    cards = _perfect_cards(OFFICIAL_FREE_JOKER)
    yield from _mean_total(OFFICIAL_FREE_JOKER, cards)
    yield from _spread(OFFICIAL_FREE_JOKER, cards)


def _speed() -> Iterator[Result]:
    peer = import_module("yatzy_solver")
    peer_solve = partial(peer.Solver.build, peer.Variant("american+forced-joker"))
    # Taking turns exposes both to the same noise from the machine.
    runs = [(_cpu(partial(solve, OFFICIAL)), _cpu(peer_solve)) for _ in range(REPEATS)]
    ours, theirs = map(statistics.median, zip(*runs, strict=True))
    yield Result("Full solve", ours, "CPU-s", note=f"median of {REPEATS}")
    yield Result("Full solve by yatzy-solver", theirs, "CPU-s", note=f"median of {REPEATS}")
    yield Result("Full solve, speed against yatzy-solver", theirs / ours, "times", at_least=5)


def _memory() -> Iterator[Result]:
    tracemalloc.start()
    solved = solve(OFFICIAL)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del solved
    yield Result("Full solve, extra memory at the peak", peak / 1e6, "MB", at_most=100)
    yield Result("Full solve, memory kept", kept / 1e6, "MB", at_most=10)


def _mean_total(rules: Ruleset, cards: list[Scorecard]) -> Iterator[Result]:
    totals = [card.total(rules) for card in cards]
    mean, optimum = statistics.fmean(totals), solution(rules).expected_total(Scorecard())
    yield Result(
        f"Perfect bot, {rules.joker} joker, mean off the optimum",
        abs(mean - optimum) / (statistics.stdev(totals) / sqrt(len(totals))),
        "std errors",
        at_most=3,
        note=f"{mean:.2f} over {len(totals):,} games, against {optimum:.4f}",
    )


def _spread(rules: Ruleset, cards: list[Scorecard]) -> Iterator[Result]:
    """The published figures are for the free joker."""
    totals = [card.total(rules) for card in cards]
    bonuses = [100 * bool(upper_bonus(rules, card.upper_subtotal)) for card in cards]
    yield _against_published("standard deviation", statistics.stdev, totals, 59.61)
    yield _against_published("median", statistics.median, totals, 248)
    yield _against_published("percent with the upper bonus", statistics.fmean, bonuses, 68.12)


def _against_published(
    name: str, statistic: Callable[[list[int]], float], sample: list[int], published: float
) -> Result:
    rng = Random(0)
    resampled = [statistic(rng.choices(sample, k=len(sample))) for _ in range(RESAMPLES)]
    found = statistic(sample)
    return Result(
        f"Perfect bot, {name} off the published",
        abs(found - published) / statistics.stdev(resampled),
        "std errors",
        at_most=3,
        note=f"{found:.2f} against {published}",
    )


def _perfect_cards(rules: Ruleset) -> list[Scorecard]:
    cards = []
    for number in range(GAMES):
        setup = new_setup(f"{rules.joker}:{number}", ruleset=rules.name, joker=rules.joker)
        game = opening(setup.replace(players=(Player(name="Bot", bot="perfect"),)))
        while game.bot_on_turn:
            game = apply(game, bot_move(game))
        cards.append(game.players[0].card)
    return cards


def _cpu(work: Callable[[], object]) -> float:
    """Seconds on all of the process's threads."""
    start = time.process_time()
    work()
    return time.process_time() - start
