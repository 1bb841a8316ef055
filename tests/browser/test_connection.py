"""What the page does when the network or the server lets it down."""

import pytest
from playwright.sync_api import expect

from tests.browser.mishaps import Once, lose_reply
from tests.support.proxy import LossyProxy

BUSY = {"code": "busy", "detail": "The server is busy.", "errors": None}


@pytest.fixture
def cable(server):
    with LossyProxy(server.base_url) as proxy:
        yield proxy


def test_a_dropped_connection_is_made_again_and_no_move_is_missed_or_doubled(
    cable, new_tab, server
):
    game = server.new_game()
    game.play_turn()
    tab = new_tab(url=f"http://127.0.0.1:{cable.port}").open_game(game)
    tab.tolerate("net::ERR_")
    log = tab.region("Latest moves").get_by_role("listitem")
    expect(log).to_have_count(1)

    cable.unplug()
    tab.shows("Connection lost")
    game.play_turn()
    cable.plugged_in = True
    tab.shows("Round 3")
    expect(log).to_contain_text(["Twos", "Aces"])
    expect(log).to_have_count(2)
    expect(tab.page.get_by_text("Connection lost")).to_be_hidden()


def test_a_refused_stream_is_tried_again_until_the_game_is_gone(tab, server):
    tab.tolerate(503, 404)
    game = server.new_game()
    tab.page.route("**/events?*", lambda route: route.fulfill(status=503, json=BUSY))
    tab.open_game(game)
    tab.shows("Connection lost")
    game.do("roll")
    tab.page.unroute("**/events?*")
    tab.shows("2 rolls left")

    game.send("DELETE")
    tab.shows("This game has expired or been deleted.")
    tab.page.reload()
    expect(tab.heading("The game did not open")).to_be_visible()
    tab.page.get_by_role("link", name="Play a solo game").click()
    expect(tab.button("Roll")).to_be_enabled()


def test_a_lost_reply_is_asked_for_again_with_the_same_key(tab, server):
    tab.tolerate("ERR_CONNECTION_RESET")
    game = server.new_game()
    game.do("roll")
    tab.open_game(game).page.route("**/reroll", Once(lose_reply).handle)
    with tab.page.expect_response("**/reroll") as second_reply:
        tab.press("Roll again")
    tab.shows("1 roll left")

    assert second_reply.value.status == 200
    first, second = (r.headers["idempotency-key"] for r in tab.requests if "/reroll" in r.url)
    assert first == second
    assert game.read()["version"] == 2


def test_slow_work_shows_and_a_move_on_a_stale_game_is_not_applied(tab, server):
    tab.tolerate(412)
    game = server.new_game()
    game.do("roll")
    held_up = []
    tab.open_game(game).page.route("**/reroll", lambda route: held_up.append(route))
    tab.press("Roll again")
    expect(tab.button("Roll again")).to_have_attribute("aria-busy", "true")
    game.do("reroll", keep_faces=[])
    tab.shows("1 roll left")

    held_up.pop().continue_()
    expect(tab.refusal).to_contain_text("The game had moved on.")
    expect(tab.page.locator("[aria-busy]")).to_have_count(0)
    assert game.read()["version"] == 2


def test_a_long_wait_is_reported_and_not_sat_out(tab, server):
    tab.tolerate(503)
    refusal = {"status": 503, "json": BUSY, "headers": {"Retry-After": "60"}}
    tab.open_game(server.new_game()).page.route("**/roll", lambda route: route.fulfill(**refusal))
    tab.press("Roll")
    expect(tab.refusal).to_contain_text(BUSY["detail"])
    assert sum(request.url.endswith("/roll") for request in tab.requests) == 1


def test_a_hidden_tab_gives_up_its_stream_and_catches_up_when_shown(tab, server):
    def set_hidden(hidden):
        tab.page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    game = server.new_game()
    game.play_turn()
    tab.open_game(game).shows("scored")
    with tab.page.expect_event("requestfailed", lambda request: "/events" in request.url):
        set_hidden(True)
    game.do("roll")
    with tab.page.expect_request("**/events?after=2"):
        set_hidden(False)
    tab.shows("2 rolls left")
