"""`verify()` against an honest server, and against responses that have been tampered with."""

import pytest

NOT_WHOLE = "The log is not whole."


def play(js, body=None):
    js.open("me", "api.create(body)", body=body or {})
    js("await me.roll(), await me.reroll({ keep_faces: me.game.turn.dice.slice(0, 1) })")
    js("await me.score({ category: 'chance' })")


def test_a_game_is_verified_only_once_it_is_over(js):
    play(js)
    assert js("await me.verify()") is False
    js("await me.finish(), me.close()")
    assert js("[await me.verify(), await me.audit()]") == [True, {"error": None, "throws": 2}]


@pytest.mark.parametrize(
    ("rules", "box", "rolls"),
    [
        ({"ruleset": "maxi_yatzy"}, {}, 5),
        ({"house_rules": {"dice_count": 3, "boxes": ["ones", "chance"]}}, {}, 3),
        ({"ruleset": "triple_yahtzee"}, {"column": 2}, 3),
    ],
    ids=["six dice and saved rolls", "three dice", "columns"],
)
def test_the_whole_family_is_played_and_verified(js, rules, box, rolls):
    js.open("me", "api.create(rules)", rules=rules)
    js("await me.roll(), await me.score({ category: 'chance', ...box })", box=box)
    assert js("me.moves[1].column") == box.get("column")
    turn = js("await me.roll()")
    while turn["rolls_left"]:
        turn = js("await me.reroll({ keep_faces: me.game.turn.dice.slice(0, 1) })")
    assert js("await me.finish(), await me.audit()") == {"error": None, "throws": 1 + rolls}


def test_a_game_with_the_creators_seed_has_nothing_to_verify(js):
    play(js, {"seed": "mine"})
    assert "committed to no seed" in js("await me.finish(), await me.audit()")["error"]


@pytest.mark.parametrize(
    ("tamper", "error"),
    [
        ("moves.length = 0", NOT_WHOLE),
        ("moves.pop()", NOT_WHOLE),
        ("moves.shift()", NOT_WHOLE),
        ("moves[1] = moves[0]", NOT_WHOLE),
        ("moves[0].dice[4] = moves[0].dice[4] % 6 + 1", "move 1 do not follow"),
        ("moves[1].dice[0] = moves[1].dice[0] % 6 + 1", "move 2 do not follow"),
        ("moves[2].dice[2] = moves[2].dice[2] % 6 + 1", "move 3 do not follow"),
        ("moves[2].round = 2", "move 3 do not follow"),
    ],
    ids=["empty", "no end", "no start", "repeat", "thrown", "kept", "scored", "another turn's"],
)
def test_a_forged_log_fails(js, server, tamper, error):
    play(js)
    game = js("await me.finish()")
    js(tamper, moves=server.get(f"/v1/games/{game['id']}/moves").json()["moves"])
    js("void (globalThis.intercept = () => Response.json({ moves }))")
    assert js("await me.verify()") is False
    assert error in js("await me.audit()")["error"]


def test_a_die_that_was_shown_wrongly_during_play_fails_though_the_final_log_is_right(js):
    play(js)
    js("me.moves[0].dice[4] = me.moves[0].dice[4] % 6 + 1, await me.finish()")
    assert "move 1 do not follow" in js("await me.audit()")["error"]


def test_the_commitment_that_counts_is_the_saved_one(js):
    play(js)
    saved = js("await me.finish(), me.save()")
    js.open("honest", "api.resume(saved)", saved=saved)
    js.open("cheated", "api.resume(saved)", saved=saved | {"commitment": "0" * 64})
    assert js("[await honest.verify(), await cheated.verify()]") == [True, False]
    assert js("cheated.save().commitment") == "0" * 64


def test_a_server_that_withholds_the_log_is_not_asked_for_it_endlessly(js):
    play(js)
    js("await me.finish(), me.close()")
    js("""void (globalThis.intercept = (url) =>
        url.includes('/moves') ? Response.json({ moves: [] })
        : url.includes('/events') ? new Response() : null)""")
    js.open("again", "api.resume(me.save())")
    assert js("[await again.verify(), again.moves]") == [False, []]
