from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import pytest

from domain.coach import solver
from domain.coach.solver import is_solved, solution, solve
from domain.rules.rulesets import OFFICIAL, OFFICIAL_FREE_JOKER, SIMPLE
from domain.rules.scorecard import Scorecard


def par(solved):
    return solved.expected_total(Scorecard())


@pytest.mark.parametrize(
    ("rules", "published"), [(OFFICIAL, 254.5877), (OFFICIAL_FREE_JOKER, 254.5896)]
)
def test_the_optimum_is_the_published_one(rules, published):
    assert round(par(solution(rules)), 4) == published


def test_the_upper_bonus_is_won_as_often_as_published():
    # Each point added to the bonus raises the optimum by the chance of winning it.
    low, high = (par(solve(replace(OFFICIAL_FREE_JOKER, upper_bonus=bonus))) for bonus in (34, 36))
    assert (high - low) / 2 == pytest.approx(0.6812, abs=0.0005)


def test_rules_in_which_a_turn_may_fill_no_box_are_refused():
    with pytest.raises(ValueError, match="every turn fills a box"):
        solve(SIMPLE)


def test_the_shared_table_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        solution(OFFICIAL).table[0] = 0


def test_concurrent_callers_share_one_solve_and_asking_after_it_never_waits(monkeypatch):
    rules, begun, may_end, solves = replace(OFFICIAL), Event(), Event(), []

    def held_solve(_):
        solves.append(object())
        begun.set()
        may_end.wait(10)
        return solves[-1]

    monkeypatch.setattr(solver, "solve", held_solve)
    with ThreadPoolExecutor(4) as pool:
        answers = [pool.submit(solution, rules) for _ in range(4)]
        assert begun.wait(10)
        assert not is_solved(rules)
        may_end.set()
    assert len(solves) == 1
    assert [answer.result() for answer in answers] == solves * 4
    assert is_solved(rules)


def test_a_failed_solve_is_tried_again(monkeypatch):
    rules = replace(OFFICIAL)

    def failing_solve(_):
        raise MemoryError

    monkeypatch.setattr(solver, "solve", failing_solve)
    with pytest.raises(MemoryError):
        solution(rules)
    assert not is_solved(rules)
    monkeypatch.setattr(solver, "solve", lambda _: "solved")
    assert solution(rules) == "solved"
