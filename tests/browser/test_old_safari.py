"""The client and the page without the features that came after Safari 15.4."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.mishaps import Once, lose_reply
from tests.support.serving import serving

ROOT = Path(__file__).parents[2]
REMOVE_NEWER_FEATURES = """
const remove = (owner, names) => names.split(" ").forEach((name) => delete owner[name]);
remove(AbortSignal, "any timeout");
remove(Array, "fromAsync");
remove(Array.prototype, "toReversed toSorted toSpliced with");
remove(Element.prototype, "checkVisibility");
remove(HTMLElement.prototype, "showPopover");
remove(HTMLFormElement.prototype, "requestSubmit");
remove(Iterator.prototype, "drop every filter find flatMap forEach map reduce some take toArray");
remove(Map, "groupBy");
remove(Navigator.prototype, "userActivation");
remove(Object, "groupBy");
remove(Promise, "try withResolvers");
remove(ReadableStream.prototype, "values");
delete ReadableStream.prototype[Symbol.asyncIterator];
remove(Response, "json");
remove(Response.prototype, "bytes");
remove(Set.prototype, "difference intersection isDisjointFrom isSubsetOf isSupersetOf union");
remove(String.prototype, "isWellFormed toWellFormed");
remove(Uint8Array.prototype, "toBase64 toHex");
remove(URL, "canParse parse");
remove(URLSearchParams.prototype, "size");
remove(window, "Iterator requestIdleCallback");
"""
# Class static blocks, lookbehinds and import attributes, which cannot be removed from a browser.
NEWER_SYNTAX = re.compile(r'\bstatic \{|\(\?<[=!]|" with \{')
# Container queries and units, colour functions, range queries, lh, nesting and alternative text.
NEWER_CSS = re.compile(
    r'@container|\dcq[whib]|color-mix|light-dark|\((width|height) [<>]|\dr?lh\b|^ +&|" / "',
    re.MULTILINE,
)


def test_the_guides_game_is_played_from_another_origin_through_failures(browser, server):
    guide = (ROOT / "docs/clients.md").read_text(encoding="utf-8")
    code = re.search(r"```js\nimport .*?\n(.*?)```", guide, re.DOTALL)[1]
    script = f"""async () => {{
        const {{ Yahtzee }} = await import("http://localhost:8000/web/client/index.js");
        {code}
        return [bo.game.id, await bo.verify(), typeof AbortSignal.any];
    }}""".replace("http://localhost:8000", str(server.base_url))
    loss = Once(lose_reply)
    rejection = Once(lambda route: route.fulfill(status=503))
    with serving() as elsewhere, browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(REMOVE_NEWER_FEATURES)
        page.goto(f"{elsewhere}/healthz")
        page.route("**/reroll", loss.handle)
        page.route("**/events?*", rejection.handle)
        game_id, *findings = page.evaluate(script)
    moves = server.get(f"/v1/games/{game_id}/moves").json()["moves"]
    assert (findings, loss.happened, rejection.happened) == ([True, "undefined"], True, True)
    assert [move["action"] for move in moves[2:]] == ["roll", "reroll", "score"] * 26


def test_the_page_plays_hints_verifies_and_runs_its_tools(new_tab, server):
    tab = new_tab()
    tab.page.add_init_script(REMOVE_NEWER_FEATURES)
    tab.open_game(server.new_game()).roll()
    tab.dice.first.click()
    tab.shows_held([True, False, False, False, False])
    tab.press("Hint")
    expect(tab.items("Best choices")).to_have_count(3)
    tab.options.first.click()
    tab.shows("scored")
    tab.confirm("End game")
    tab.shows("Verified.")
    tab.open("#tools").shows("4 of a kind")


@pytest.mark.parametrize(("pattern", "newer"), [("*.js", NEWER_SYNTAX), ("*.css", NEWER_CSS)])
def test_no_file_has_newer_syntax(pattern, newer):
    files = list((ROOT / "api/web").rglob(pattern))
    assert files
    assert [file.name for file in files if newer.search(file.read_text(encoding="utf-8"))] == []
