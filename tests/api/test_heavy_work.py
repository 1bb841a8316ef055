"""What heavy work may hold up, and what it may not. Jobs are paused, so nothing here is timed."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pytest

from api.service import coach, jobs, solutions
from api.service.scheduler import Scheduler
from api.service.worker_process import WorkerProcess
from domain.coach import solver
from tests.support.client import at_once, ok, rejected

YACHT = {"ruleset": "yacht"}
# With six boxes the whole game is an endgame, so a champion's first decision is heavy work.
SIX_BOXES = {"house_rules": {"boxes": ["ones", "twos", "fives", "sixes", "chance", "yahtzee"]}}
PERFECT, CHAMPION = (["Ada", {"bot": bot}] for bot in ("perfect", "champion"))


def small_card(pays):
    return {"house_rules": {"boxes": ["ones", "sixes", {"category": "yahtzee", "pays": pays}]}}


@pytest.fixture
def solves(monkeypatch):
    """The rules that workers are asked to solve. The cache starts empty, with room for one."""
    asked, call = [], WorkerProcess.call

    def counting(self, job, *arguments):
        if job is jobs.solved:
            asked.append(arguments[0])
        return call(self, job, *arguments)

    monkeypatch.setattr(solver, "_solutions", solver.solution_cache(300_000))
    monkeypatch.setattr(solver, "_named_solutions", {})
    monkeypatch.setattr(WorkerProcess, "call", counting)
    return asked


@pytest.fixture
def during(hold, monkeypatch):
    """Runs a block while a request's job is paused. Work that queues behind it soon gets a 503."""

    @contextmanager
    def while_paused(job, request):
        held = hold(job)
        with ThreadPoolExecutor() as pool:
            paused = pool.submit(request)
            with held, monkeypatch.context() as patch:
                patch.setattr(Scheduler, "max_wait_seconds", 0.05)
                yield pool
            ok(paused.result())

    return while_paused


def bot_moves(game):
    return [move | {"at": None} for move in game.moves() if move.get("seat") == 1]


def test_requests_share_one_solve_while_other_routes_respond(serve, solves, hold):
    api, held = serve(), hold("solved")

    def play_meanwhile():
        with held:
            api.new_game(players=["Ada", {"bot": "casual"}]).play_turn()
            ok(api.post("/v1/simulations/four-of-a-kind", json={"trials": 1000}), 201)

    ask = partial(api.post, "/v1/advice", json=small_card(50))
    *responses, _ = at_once(*[ask] * 40, play_meanwhile)
    assert {response.status_code for response in responses} == {200}
    assert len(solves) == 1


def test_named_rules_neither_wait_for_house_rules_nor_lose_their_tables(serve, solves, during):
    api = serve()
    advice = partial(api.post, "/v1/advice")
    with during("solved", partial(advice, json=small_card(9))):
        game = api.new_game(players=PERFECT, **YACHT)
        game.play_turn()
        ok(api.post("/v1/forecast", json=YACHT))
    for pays in range(1, 4):
        ok(advice(json=small_card(pays)))
    game.play_turn()
    assert [rules.has_house_rules for rules in solves].count(False) == 1


@pytest.mark.usefixtures("solves")
def test_behind_a_solve_a_question_gets_busy_and_a_bot_waits(serve, during):
    api = serve()
    advice = partial(api.post, "/v1/advice")
    game = api.new_game(players=PERFECT, **small_card(3))
    ok(advice(json=small_card(1)))
    with during("solved", partial(advice, json=small_card(2))) as pool:
        rejected(advice(json=small_card(3)), 503, "busy")
        turn = pool.submit(game.play_turn)
        for _ in range(5):
            rejected(advice(json=small_card(4)), 503, "busy")
        ok(advice(json=small_card(1)))
        assert not turn.done()
    assert turn.result()["round"] == 2
    ok(advice(json=small_card(4)))


@pytest.mark.usefixtures("solves")
def test_the_rate_limit_counts_solves_for_questions_and_never_rejects_a_move(serve):
    api = serve(create_rate=2)
    game = api.new_game(players=PERFECT, **small_card(1))
    for _ in range(1, 4):
        ok(api.post("/v1/advice", json=small_card(2)))
    rejected(api.post("/v1/advice", json=small_card(3)), 429, "rate_limited")
    rejected(game.send("GET", "advice"), 429, "rate_limited")
    assert game.play_turn()["round"] == 2
    ok(api.post("/v1/advice", json=YACHT))


@pytest.mark.parametrize(("disk", "solves_each"), [("usable", 1), ("unusable", 3)])
def test_bots_play_the_same_when_their_tables_do_not_fit_in_memory(
    serve, solves, monkeypatch, tmp_path, disk, solves_each
):
    if disk == "unusable":
        monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    new_game = partial(serve().new_game, players=PERFECT, seed="demo")
    games = [new_game(**small_card(pays)) for pays in range(1, 11)]
    for game in games * 3:
        game.play_turn()
    assert len(solves) == len(games) * solves_each
    alone = new_game(**small_card(10))
    alone.play_out()
    assert bot_moves(games[-1]) == bot_moves(alone)


def test_the_copies_on_disk_are_limited(serve, solves, monkeypatch):
    monkeypatch.setattr(solutions, "_MAX_SAVED_FOR_BOTS", 2)
    api = serve()
    games = [api.new_game(players=PERFECT, **small_card(pays)) for pays in range(1, 4)]
    for game in [*games, games[1], games[0]]:
        game.play_turn()
    assert len(solves) == 4


def test_a_cached_hint_and_cheaper_work_pass_expensive_advice(serve, during):
    api = serve()
    game = api.new_game(players=["Ada", "Bo"], **SIX_BOXES)
    game.do("roll")
    hint = game.read("advice?goal=win")
    crowd = {
        "house_rules": {"upper_bonus": 1},
        "ruleset": "yacht",
        "opponents": [{"scores": {}}] * 5,
    }
    expensive = partial(api.post, "/v1/advice", json=crowd)
    with during("advise_for", expensive):
        rejected(expensive(), 503, "busy")
        assert game.read("advice?goal=win") == hint
        game.read("advice?target=100")


def test_a_game_forecast_queues_and_holds_up_no_move(serve, during):
    game = serve().new_game(players=PERFECT, **YACHT)
    with during("game_forecast", partial(game.send, "GET", "forecast")):
        game.play_turn()
        rejected(game.send("GET", "forecast"), 503, "busy")


def test_a_champion_that_is_short_of_time_plays_for_points(serve, during, monkeypatch):
    api = serve()
    new_game = partial(api.new_game, seed="demo", **SIX_BOXES)
    perfect, champions = new_game(players=PERFECT), [new_game(players=CHAMPION) for _ in range(8)]
    perfect.play_turn()
    monkeypatch.setattr(coach, "CHAMPION_SECONDS", 0.05)
    with during("advise_for", partial(api.post, "/v1/advice", json=SIX_BOXES | {"target": 90})):
        at_once(*[game.play_turn for game in champions])
    assert [bot_moves(game) for game in champions] == [bot_moves(perfect)] * 8


def test_champions_start_no_more_heavy_work_once_their_time_is_spent(serve, monkeypatch):
    monkeypatch.setattr(coach, "CHAMPION_SECONDS", 0.001)
    game = serve().new_game(players=["Ada", *[{"bot": "champion"}] * 11], **SIX_BOXES)
    heavy, call = [], WorkerProcess.call

    def counting(self, job, *arguments):
        if job is jobs.if_solved and jobs.if_cheap not in arguments:
            heavy.append(arguments)
        return call(self, job, *arguments)

    monkeypatch.setattr(WorkerProcess, "call", counting)
    assert game.play_turn()["round"] == 2
    assert len(heavy) <= 1


def test_other_games_go_on_while_a_champion_thinks(serve, during):
    api = serve()
    game = api.new_game(players=CHAMPION, **SIX_BOXES)
    game.do("roll")
    with during("advise_for", partial(game.post, "score", category="chance")):
        api.new_game(players=PERFECT, **SIX_BOXES).play_turn()
        ok(api.post("/v1/forecast", json=YACHT))
    assert game.read()["round"] == 2


@pytest.mark.parametrize("bot", ["casual", "perfect"])
def test_a_bot_whose_advice_is_not_cheap_plays_the_same_from_a_worker(serve, monkeypatch, bot):
    monkeypatch.setattr(coach, "is_cheap", lambda position: False)
    jobs_run, call = [], WorkerProcess.call
    monkeypatch.setattr(
        WorkerProcess, "call", lambda *arguments: jobs_run.append(arguments) or call(*arguments)
    )
    rules = {"house_rules": small_card(50)["house_rules"] | {"saved_rolls": True}}
    new_game = partial(serve().new_game, players=["Ada", {"bot": bot}], seed="demo", **rules)
    in_worker, inline = new_game(), new_game()
    in_worker.play_out()
    monkeypatch.undo()
    inline.play_out()
    assert bot_moves(in_worker) == bot_moves(inline)
    assert len(jobs_run) >= 3
