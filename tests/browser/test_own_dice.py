"""Real dice, and the card as a score pad."""

import pytest
from playwright.sync_api import expect

from tests.browser.mishaps import Once
from tests.support.client import ok


@pytest.fixture
def game(server):
    return server.new_game(players=["Ada", "Bo"], dice_source="manual")


def test_four_quick_taps_take_back_four_moves_and_say_which(phone, game):
    for category in ("ones", "ones", "twos", "twos", "threes"):
        game.do("score", category=category, dice="12345")
    game.do("finish")
    tab = phone.open_game(game)
    tab.button("Undo").click(click_count=4)
    tab.shows("Taken back: Ada scored 2 in Twos.")
    expect(tab.cells("Total")).to_have_text(["1", "1"])


def test_typed_dice_and_their_error_do_not_pass_to_the_next_player(tab, game):
    tab.tolerate(422)
    tab.open_game(game).field("The 5 dice you threw").fill("123")
    tab.press("Enter dice")
    expect(tab.error).to_have_count(1)
    game.do("score", category="chance", dice="12345")
    expect(tab.field("The 5 dice you threw")).to_have_value("")
    expect(tab.error).to_have_count(0)


def test_a_box_scores_the_dice_just_typed_and_not_the_old_ones(tab, game):
    tab.open_game(game).enter_dice("66612")
    for place in range(3):
        tab.dice.nth(place).click()
    tab.field("The 2 dice you threw").fill("6")
    expect(tab.options).to_have_count(0)
    tab.field("The 2 dice you threw").fill("65")
    tab.press("Score 24 in Sixes")
    expect(tab.cells("Sixes").first).to_have_text("24")


def test_final_dice_alone_waste_no_rolls(tab, game):
    tab.open_game(game).field("The 5 dice you threw").fill("66662")
    tab.press("Score 24 in Sixes")
    tab.confirm("End game")
    tab.shows("None: no rated choice could have been better.")


def test_a_review_that_finds_rolls_wasted_says_how_to_give_final_dice(tab, game):
    game.do("roll", dice="66662")
    game.do("score", category="sixes")
    game.do("finish")
    tab.open_game(game).shows("To give only a turn's final dice")


def test_the_keypad_takes_the_held_dice_too_and_undo_brings_back_the_holds(tab, game):
    tab.open_game(game)
    for face in "12131":
        tab.press(f"Add a {face}")
    tab.page.keyboard.press("Enter")
    tab.shows_dice([1, 2, 1, 3, 1])

    for place in (0, 2, 4):
        tab.dice.nth(place).click()
    for face in "11145":
        tab.press(f"Add a {face}")
    tab.page.keyboard.press("Enter")
    tab.shows_dice([1, 4, 1, 5, 1])

    tab.press("Undo")
    tab.shows_dice([1, 2, 1, 3, 1])
    tab.shows_held([True, False, True, False, True])


def test_typed_dice_are_offered_only_where_they_may_go(tab, server):
    def offers(faces, names, **settings):
        tab.open_game(server.new_game(dice_source="manual", **settings))
        tab.field("The 5 dice you threw").fill(faces)
        expect(tab.options).to_have_count(len(names))
        for name in names:
            expect(tab.button(name)).to_be_visible()

    offers("33333", ["Score 15 in Threes"], players=[{"scores": {"yahtzee": 50}}])
    doubled = {"house_rules": {"boxes": ["yahtzee", "double_yahtzee"]}}
    doubled["players"] = [{"scores": {"yahtzee": 50}}]
    offers("33333", ["Score 100 in Double Yahtzee"], **doubled)
    offers("33332", ["Score 0 in Double Yahtzee"], **doubled)
    offers("11345", ["Score 2 in Aces"], house_rules={"order": "down"})
    offers("22333", ["Score 25 in Full House"], ruleset="simple")
    tab.press("Pass")
    tab.shows("Player 1 passed")

    tab.tolerate(401)
    needs_key = {"status": 401, "json": {"code": "api_key_required", "detail": "No key."}}
    tab.page.route("**/classify", lambda route: route.fulfill(**needs_key))
    tab.field("The 5 dice you threw").fill("22333")
    tab.press("Score the typed dice in Full House")
    expect(tab.cells("Total")).to_have_text(["25"])


def test_points_are_written_and_corrected_and_a_player_renamed(tab, game):
    tab.tolerate(422)
    tab.open_game(game).press("Write in Sixes")
    tab.save("Points", "7")
    expect(tab.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("can only hold")
    tab.save("Points", "18")
    tab.press("Write in Yahtzee")
    tab.save("Points", "50")
    expect(tab.cells("Total")).to_have_text(["18", "50"])
    tab.press("Write in Aces")
    tab.save("Points", "2")
    tab.press("Write in Fives")
    tab.field("Yahtzee bonus, in all").fill("100")
    tab.save("Points", "25")
    tab.press("Rename Bo")
    tab.save("Name", "Cy")
    tab.shows("Cy scored 25 in Fives")
    expect(tab.button("Rename Cy")).to_be_focused()
    for old, new in [(100, 0), (0, 100)]:
        tab.press(f"Correct {old} in Yahtzee bonus for Cy")
        tab.save("Yahtzee bonus, in all", str(new))
        tab.shows(f"Cy now has a Yahtzee bonus of {new}.")

    tab.confirm("End game")
    expect(tab.items("Ranks")).to_have_text(["1Cy175", "2Ada20"])
    tab.shows("There are no choices to rate. Points without dice count as luck.")
    tab.press("Correct 18 in Sixes for Ada")
    tab.save("Points", "24")
    expect(tab.items("Ranks")).to_have_text(["1Cy175", "2Ada26"])


def test_points_move_to_another_box_and_saved_rolls_are_written(tab, server):
    rules = {"boxes": ["fours", "sixes"], "columns": [1, 1], "saved_rolls": True}
    game = server.new_game(dice_source="manual", house_rules=rules)
    tab.open_game(game).press("Write in Sixes, column 2")
    tab.field("Rolls saved after this turn").fill("2")
    tab.save("Points", "12")
    tab.press("Correct 12 in Sixes, column 2 for Player 1")
    tab.page.get_by_label("Belongs in").select_option("Fours, column 1")
    tab.press("Save")
    tab.shows("now has 12 in Fours, column 1, moved from Sixes, column 2.")
    tab.shows("Round 2 of 4 · 5 rolls left")
    expect(tab.cells("Sixes")).to_have_text(["+", "+"])


def test_cancel_stops_a_stalled_save_and_another_screens_points_are_not_replaced_unseen(tab, game):
    tab.open_game(game).page.route("**/scores/*", Once(lambda route: None).handle)
    tab.press("Write in Sixes")
    with tab.page.expect_request("**/scores/*"):
        tab.save("Points", "30")
    with tab.page.expect_event("requestfailed") as failure:
        tab.press("Cancel")
    assert failure.value.method == "PUT"
    tab.press("Write in Sixes")
    ok(game.write(0, "sixes", 18))
    expect(tab.page.locator("tfoot")).to_contain_text("18")
    tab.save("Points", "12")
    expect(tab.error).to_contain_text("Someone else has just written 18 here.")
    tab.press("Save")
    expect(tab.cells("Total")).to_have_text(["12", "0"])
    assert [move["points"] for move in game.moves()] == [18, 12]
    assert len(tab.asked_for("/scores/")) == 2
