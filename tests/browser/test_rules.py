"""What each set of rules shows, and how New game offers them."""

import re

from playwright.sync_api import expect


def test_simple_ends_with_the_roll_types_and_says_why_a_roll_cannot_be_scored(tab, server):
    tab.tolerate(409)
    tab.open_game(server.new_game(ruleset="simple", throws=["44444", "22333", "12256", "11356"]))
    for _ in range(2):
        tab.roll()
        tab.press("Pass")
    tab.play_turn()
    tab.press("Roll")
    tab.shows("This roll is Chance. That box is filled, and no other may take it.")
    tab.press("Why not Yahtzee?")
    expect(tab.error).to_contain_text("not legal for this roll")
    tab.confirm("End game")
    expect(tab.heading("16 points")).to_be_visible()
    expect(tab.items("Roll types")).to_have_text(["Yahtzee1", "Full House1", "Chance2"])


def test_one_roll_shows_the_dice_in_order_and_names_an_illegal_box(tab, server):
    tab.tolerate(409)
    tab.open_game(server.new_game(ruleset="one_roll", throws=["42611"])).roll()
    tab.shows_dice([1, 1, 2, 4, 6])
    tab.press("Why not Yahtzee?")
    expect(tab.error).to_contain_text("The Yahtzee category is not legal for this roll")
    tab.press("Score 14 in Chance")
    expect(tab.heading("14 points")).to_be_visible()
    expect(tab.error).to_have_count(0)


def test_an_extra_yahtzee_is_explained_and_hinted_with_its_bonus(tab, server):
    game = server.new_game(players=[{"scores": {"yahtzee": 50, "threes": 9}}], throws=["33333"])
    tab.open_game(game).roll()
    tab.shows("An extra Yahtzee! It earns a bonus of 100. It is a joker")
    tab.press("Hint")
    best = tab.items("Best choices").first
    expect(best).to_contain_text("Score 40 in Large Straight, with a bonus of 100")
    expect(tab.items("Odds")).to_have_count(0)


def test_a_roll_is_not_named_after_a_filled_box(tab, server):
    game = server.new_game(players=[{"scores": {"full_house": 25}}], throws=["22333"])
    tab.open_game(game).roll()
    expect(tab.region("Dice").locator(".prompt")).to_have_text(
        "Hold and roll again, or pick a box."
    )


def test_house_rules_reach_the_card_and_the_odds(tab, shown):
    tab.open().press("New game")
    tab.page.get_by_text("More rules").click()
    tab.page.get_by_role("radio", name="Yacht Yahtzee").check()
    tab.field("Rolls a turn").fill("4")
    tab.page.get_by_text("Boxes, their names").click()
    for box in shown(tab).client.new_game(ruleset="yacht").read("ruleset")["boxes"][:-1]:
        tab.field(f"Play {box['label']}").uncheck()
    tab.field("Name of Yacht").fill("<b>Five</b>")
    tab.field("Points for Yacht").fill("75")
    tab.create_game()
    tab.shows("Round 1 of 1 · 4 rolls left")
    expect(tab.card.get_by_role("rowheader").first).to_contain_text(re.compile("^<b>Five</b>.*75"))
    tab.press("Hint")
    expect(tab.items("Odds")).to_have_text(["<b>Five</b>10.1%"])


def test_new_game_offers_no_bots_where_none_can_play_and_no_thirteenth_player(tab, shown):
    tab.open().page.get_by_role("button", name="Take on a bot").click()
    kind = tab.field("Who plays as player 2")
    tab.page.get_by_role("radio", name="Your own").check()
    expect(kind).to_be_hidden()
    tab.page.get_by_role("radio", name="Virtual").check()
    kind.select_option("Champion bot")
    tab.page.get_by_role("radio", name="Simple").check()
    expect(kind).to_be_hidden()
    for _ in range(10):
        tab.press("Add player")
    expect(tab.button("Add player")).to_be_disabled()
    tab.create_game()
    assert [player["bot"] for player in shown(tab).read()["players"]] == [None] * 12


def test_cancel_stops_a_slow_create(tab):
    tab.open().roll()
    first = tab.game_id
    tab.page.route("**/v1/games", lambda route: None)
    tab.press("New game")
    with tab.page.expect_request("**/v1/games"):
        tab.press("Create game")
    with tab.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        tab.press("Cancel")
    tab.page.unroute("**/v1/games")
    tab.press("New game")
    tab.create_game()
    assert tab.game_id != first
    assert sum(request.url.endswith("/v1/games") for request in tab.requests) == 3
