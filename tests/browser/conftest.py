import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.client import Seat
from tests.support.programs import require

pytest.register_assert_rewrite("tests.browser.tab")

from tests.browser.tab import LAN_HOST, PHONE, Tab  # noqa: E402

TIMEOUT_MS = 20_000
# The first is the same engine without windows. Its main process takes half the CPU time.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--disable-gpu",
    "--no-proxy-server",
    # The first two are hidden pages that double the cost of each window. This flag replaces
    # Playwright's own, so the others are repeated from there.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,"
    "PaintHolding,PreconnectToSearch",
    # Gives the loopback server a name that, like a LAN address, is not a secure context.
    # No other name resolves, so nothing leaves this machine.
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


# Playwright keeps an event loop running in this thread while it is open, which would break the
# asyncio tests elsewhere. So it must not outlive this package.
@pytest.fixture(scope="package")
def browser():
    chromium = require(*CHROMIUMS)
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def server(memory_api):
    return memory_api


def open_context(browser, **options):
    context = browser.new_context(**{"reduced_motion": "reduce", **options})
    context.set_default_timeout(TIMEOUT_MS)
    return context


@pytest.fixture
def new_tab(browser, server):
    """Gives a tab in a browser of its own, or `beside` another. Each must end without errors."""
    tabs, own_contexts = [], []

    def new_tab(*, beside=None, url=None, **options):
        if not beside:
            own_contexts.append(open_context(browser, **options))
        context = beside.page.context if beside else own_contexts[-1]
        tabs.append(Tab(context.new_page(), url or str(server.base_url)))
        return tabs[-1]

    yield new_tab
    unexpected_errors = [error for tab in tabs for error in tab.unexpected_errors()]
    for closable in [tab.page for tab in tabs] + own_contexts:
        closable.close()
    assert unexpected_errors == []


@pytest.fixture(scope="package")
def kept_tabs():
    return {}


@pytest.fixture
def kept_tab(kept_tabs, browser, server):
    """Loading the page costs 1.5 CPU-seconds, so tests pass a few loaded tabs on to each other.

    A test that closes its tab or changes it for good, as with a script or a clock, uses `new_tab`.
    """
    lent = []

    def kept_tab(name, **options):
        if name not in kept_tabs:
            kept_tabs[name] = Tab(open_context(browser, **options).new_page(), str(server.base_url))
        lent.append(name)
        return kept_tabs[name]

    yield kept_tab
    # A tab that fails here is not passed on.
    tabs = {name: kept_tabs.pop(name) for name in lent}
    unexpected_errors = [error for tab in tabs.values() for error in tab.unexpected_errors()]
    for name, tab in tabs.items():
        tab.reset()
        kept_tabs[name] = tab
    assert unexpected_errors == []


@pytest.fixture
def tab(kept_tab):
    return kept_tab("tab")


@pytest.fixture
def phone(kept_tab):
    """It shares no storage with `tab`, so it also serves as a second player's browser."""
    return kept_tab("phone", **PHONE)


@pytest.fixture
def shown(server):
    """The game that a tab shows, as the API has it."""
    return lambda tab: Seat(server, {"id": tab.game_id})
