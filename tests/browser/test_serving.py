"""The Content-Security-Policy, calls from other origins, and Swagger UI."""

import mimetypes

import pytest
from playwright.sync_api import Error, expect
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Mount, Route

from api import create_app
from tests.browser.tab import Tab
from tests.support.serving import serving

FOREIGN_CLIENT = """async api => {
    const created = await fetch(`${api}/v1/games`, { method: "POST" });
    const game = new URL(created.headers.get("Location"), api);
    const stream = new EventSource(`${game}/events`);
    const nextEvent = () => new Promise((resolve, reject) => {
        stream.onmessage = resolve;
        stream.onerror = reject;
    });
    await nextEvent();
    const headers = {
        "If-Match": created.headers.get("ETag"),
        "Idempotency-Key": crypto.randomUUID(),
    };
    const roll = fetch(`${game}/roll`, { method: "POST", headers });
    const [event, rolled] = await Promise.all([nextEvent(), roll]);
    stream.close();
    return {
        etags: [created.headers.get("ETag"), rolled.headers.get("ETag")],
        event: [event.lastEventId, JSON.parse(event.data).moves[0].action],
    };
}"""


def test_a_page_on_another_origin_reads_etags_and_the_stream(browser, server):
    blank = Starlette(routes=[Route("/", HTMLResponse("<title>Another site</title>"))])
    with serving(blank) as elsewhere, browser.new_page() as page:
        page.goto(elsewhere)
        seen = page.evaluate(FOREIGN_CLIENT, str(server.base_url).rstrip("/"))
    assert seen == {"etags": ['"0"', '"1"'], "event": ["1", "roll"]}


def test_swagger_ui_tries_out_a_route_and_sends_the_token_given_to_authorize(new_tab, server):
    page = new_tab().open("docs").page
    operation = page.locator("#operations-Games-createGame")
    operation.get_by_text("/v1/games", exact=True).click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    response = operation.locator(".live-responses-table tbody")
    expect(response.locator(".response-col_status")).to_have_text("201")
    expect(response).to_contain_text('"status": "playing"')

    [host] = server.online_game()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.get_by_label("auth-bearer-value").first.fill(host.token)
    page.get_by_role("button", name="Apply credentials").first.click()
    page.locator(".modal-ux .btn-done").first.click()
    operation = page.locator("#operations-Games-rollDice")
    operation.get_by_text("Roll the dice").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_placeholder("id", exact=True).fill(host.id)
    with page.expect_response("**/roll") as rolled:
        operation.get_by_role("button", name="Execute").click()
    assert (rolled.value.status, host.read()["turn"]["rolls_left"]) == (200, 2)


def test_the_page_works_under_a_path_prefix_and_without_storage(new_tab):
    app = Starlette(routes=[Mount("/dice", create_app(store_url="memory://"))])
    with serving(app) as url:
        tab = new_tab(url=f"{url}/dice")
        tab.page.add_init_script(
            """for (const area of ["localStorage", "sessionStorage"]) {
                Object.defineProperty(window, area, { get() { throw new Error("Blocked"); } });
            }"""
        )
        assert tab.host("Ada").startswith(f"{url}/dice/#game=")
        tab.confirm("Start game", "Start anyway")
        tab.play_turn()
        tab.shows("Ada scored")
        tab.page.close()


def test_modules_are_javascript_whatever_the_system_says(server, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("app.js")[0] == "text/plain"
    assert server.get("/web/app.js").headers["content-type"].startswith("text/javascript")


def test_the_policy_forbids_markup_from_strings_and_the_tests_would_notice(browser, server):
    with browser.new_page() as page:
        tab = Tab(page, str(server.base_url)).open()
        expect(tab.card).to_be_visible()
        with page.expect_console_message(), pytest.raises(Error, match="TrustedHTML"):
            page.evaluate("document.body.innerHTML = '<b>markup</b>'")
        assert "TrustedHTML" in tab.unexpected_errors()[0]
