"""Games of every kind. Each function plays one part of the way, and returns its seats."""

from itertools import count

from tests.support.client import Seat, ok

# An early Yahtzee and then more, so that jokers and their bonuses come up.
THROWS = ["66666", "66666", "12345", "33355", "44444", "23455", "11126"]


def play_turn(seats, game, number):
    """Plays on from any step of a turn, in a way that varies with the turn's number."""
    seat = next(s for s in seats if game["turn"]["seat"] in s.your_seats)
    manual = game["dice_source"] == "manual"
    dice = {"dice": THROWS[number % len(THROWS)]} if manual else {}
    if "roll" in game["actions"]:
        game = seat.do("roll", **dice)
    if "reroll" in game["actions"] and number % 3 != 1:
        throw = {"keep_faces": game["turn"]["sorted"][2:]} if number % 2 else {"reroll": "ynnyy"}
        game = seat.do("reroll", **(dice or throw))
    options = game["turn"]["options"]
    if not options:
        return seat.do("pass")
    return seat.do("score", category=max(options, key=lambda box: box["points"])["category"])


def play(seats, turns=None):
    game = seats[0].read()
    for number in count() if turns is None else range(turns):
        if game["status"] != "playing":
            break
        game = play_turn(seats, game, number)
    return seats


def seated(*seats):
    """Notes which seats each caller plays: in a game that is not online, all of them."""
    for seat in seats:
        seat.your_seats = seat.created.get("your_seats") or range(12)
    return list(seats)


def rematch(seats):
    game = ok(seats[0].post("rematch"), 201)
    return seated(*(Seat(seat.client, {**seat.created, "id": game["id"]}) for seat in seats))


def begun(turns, **settings):
    return lambda api: play(seated(api.new_game(**settings)), turns)


def mid_turn(api):
    seats = begun(2, players=["Ada", "Zoë 🎲"], seed=7, hints=False)(api)
    seats[0].do("roll")
    seats[0].do("reroll", keep_faces=[])
    return seats


def manual_with_undo(api):
    (seat,) = seats = begun(3, dice_source="manual", players=["Ada", "Bo"])(api)
    seat.do("roll", dice=[1, 1, 1, 4, 5])
    seat.do("reroll", keep_faces=[1, 1, 1], dice=[1, 1, 1, 6, 6])
    seat.do("score", category="full_house")
    seat.do("undo")
    seat.do("undo")
    seat.do("score", category="ones", dice=[1, 1, 2, 2, 1])
    return seats


def manual_ended_early(api):
    seats = manual_with_undo(api)
    seats[0].do("finish")
    return seats


def lobby(api):
    host, gone, guest = seated(*api.online_game("Gone", "Guest", start=False, turn_seconds=300))
    ok(gone.remove(1))
    return [host, guest]


def online_with_a_leaver(api):
    players = ["Host", "Child", {"bot": "casual"}]
    host, gone, guest = play(seated(*api.online_game("Gone", "Guest", players=players)), 4)
    ok(gone.remove(3))
    return play([host, guest], 1)


def online_manual(api):
    seats = play(seated(*api.online_game("Guest", dice_source="manual", joker="free")), 3)
    seats[0].do("undo")
    return seats


def online_ended_early(api):
    seats = online_with_a_leaver(api)
    seats[0].do("finish")
    return seats


def abandoned(api):
    seats = play(seated(*api.online_game()), 1)
    ok(seats[0].remove(0))
    return seats


def rematch_of(game):
    return lambda api: play(rematch(game(api)), 1)


def rematched(api):
    seats = online_ended_early(api)
    rematch(seats)
    ok(seats[1].post("rematch"))
    return seats


BOTS = [{"bot": "perfect"}, "Ada", {"name": "Hal", "bot": "casual"}]
# With a seed or manual dice, two servers can also play these from the start.
REPEATABLE = {
    "mid_turn": mid_turn,
    "bots_forced_joker": begun(3, players=BOTS, seed="forced"),
    "bots_free_joker": begun(3, players=BOTS, seed="free", joker="free"),
    "simple": begun(9, ruleset="simple", seed="demo"),
    "one_roll": begun(1, ruleset="one_roll", players=["Ada", "Bo", "Cy"], seed="demo"),
    "manual_forced_joker": begun(3, dice_source="manual"),
    "manual_free_joker": begun(3, dice_source="manual", joker="free"),
    "manual_with_undo": manual_with_undo,
    "manual_ended_early": manual_ended_early,
    "online_manual": online_manual,
    "finished": begun(None, players=["Ada", {"bot": "perfect"}], seed="demo"),
}
GAMES = REPEATABLE | {
    "untouched": begun(0),
    "secret_seed": begun(3, players=["Ada", "Bo"]),
    "finished_one_roll": begun(None, ruleset="one_roll"),
    "lobby": lobby,
    "online_with_a_leaver": online_with_a_leaver,
    "online_ended_early": online_ended_early,
    "abandoned": abandoned,
    "rematched": rematched,
    "rematch": rematch_of(manual_ended_early),
    "online_rematch": rematch_of(lambda api: play(online_manual(api))),
}
