"""The page in a second browser engine."""

from tests.browser.firefox import firefox


def test_a_whole_game_against_a_bot(server, tmp_path):
    rules = {"boxes": ["sixes", "yahtzee", "chance"]}
    game = server.new_game(house_rules=rules, players=["Ada", {"bot": "casual"}])
    with firefox(tmp_path) as window:
        window.open(f"{server.base_url}/#game={game.id}")
        for round_number in range(1, 4):
            window.find(".progress", f"Round {round_number} of 3 · 3 rolls left")
            window.click("button", "Roll")
            window.find(".progress", "2 rolls left")
            window.click(".hold")
            window.click("button", "Roll again")
            window.find(".progress", "1 roll left")
            window.click(".option")
        window.find(".progress", "Game over")
        window.find("tfoot", "".join(str(player["total"]) for player in game.read()["players"]))
        window.find("h3", "Costliest mistakes")
        window.find("p", "Verified.")
        window.find("li", "Bot 2 scored")
        assert window.errors == []
    rerolls = [move for move in game.moves() if (move["action"], move["seat"]) == ("reroll", 0)]
    assert [move["thrown"] for move in rerolls] == [[False, True, True, True, True]] * 3
