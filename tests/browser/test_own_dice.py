"""Real dice, and the card as a score pad."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE


@pytest.fixture
def game(server):
    return server.new_game(players=["Ada", "Bo"], dice_source="manual")


def test_four_quick_taps_take_back_four_moves_and_say_which(new_tab, game):
    for category in ("ones", "ones", "twos", "twos", "threes"):
        game.do("score", category=category, dice="12345")
    game.do("finish")
    tab = new_tab(**PHONE).open_game(game)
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
    tab.field("The 2 dice you threw").fill("65")
    expect(tab.options).to_have_count(0)
    tab.press("Score the typed dice in Sixes")
    expect(tab.cells("Sixes").first).to_have_text("24")


def test_final_dice_alone_waste_no_rolls(tab, game):
    tab.open_game(game).field("The 5 dice you threw").fill("66662")
    tab.press("Score the typed dice in Sixes")
    tab.confirm("End game")
    tab.shows("None: no choice could have been better.")


def test_a_review_that_finds_rolls_wasted_says_how_to_give_final_dice(tab, game):
    game.do("roll", dice="66662")
    game.do("score", category="sixes")
    game.do("finish")
    tab.open_game(game).shows("To give only a turn's final dice")


def test_enter_after_five_keypad_faces_sends_them(tab, game):
    tab.open_game(game)
    for face in "123455":
        tab.press(f"Add a {face}")
    tab.page.keyboard.press("Enter")
    tab.shows_dice([1, 2, 3, 4, 5])


def test_points_are_written_and_corrected_and_a_player_renamed(tab, game):
    def save(label, value):
        tab.page.get_by_role("dialog").get_by_label(label, exact=True).fill(value)
        tab.press("Save")

    tab.tolerate(422)
    tab.open_game(game).press("Write in Sixes")
    save("Points", "7")
    expect(tab.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("can only hold")
    save("Points", "18")
    tab.press("Write in Yahtzee")
    save("Points", "50")
    expect(tab.cells("Total")).to_have_text(["18", "50"])
    tab.press("Write in Aces")
    save("Points", "2")
    tab.press("Write in Fives")
    tab.field("Yahtzee bonus, in all").fill("100")
    save("Points", "25")
    tab.press("Rename Bo")
    save("Name", "Cy")
    tab.shows("Cy scored 25 in Fives")

    tab.confirm("End game")
    expect(tab.items("Ranks")).to_have_text(["1Cy175", "2Ada20"])
    tab.press("Correct 18 in Sixes for Ada")
    save("Points", "24")
    expect(tab.items("Ranks")).to_have_text(["1Cy175", "2Ada26"])
