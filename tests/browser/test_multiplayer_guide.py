"""The guide's JavaScript, run unchanged from a page on another origin."""

import re
from pathlib import Path

from tests.browser.mishaps import Once, lose_reply
from tests.support.serving import serving

GUIDE = Path(__file__).parents[2] / "docs/clients.md"
CHECKS = """
const seed = (await ended).revealed_seed;
const forged = log.with(3, { ...log[3], dice: log[3].dice.map((face) => (face % 6) + 1) });
return {
  id: ada.id, log, left, fair,
  forgedIsFair: await verify(bo.commitment, seed, forged),
  otherSeedIsFair: await verify(next.commitment, seed, log),
};
"""


def test_the_guide_plays_a_game_through_a_lost_response_and_a_rejected_stream(browser, server):
    code = "".join(re.findall(r"```js\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL))
    code = code.replace("http://localhost:8000", str(server.base_url))
    loss = Once(lose_reply)
    rejection = Once(lambda route: route.fulfill(status=503))
    with serving() as elsewhere, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{elsewhere}/healthz")
        page.route("**/reroll", loss.handle)
        page.route("**/events?*", rejection.handle)
        found = page.evaluate(f"async () => {{ {code} {CHECKS} }}")
    moves = server.get(f"/v1/games/{found['id']}/moves").json()["moves"]
    assert (loss.happened, rejection.happened) == (True, True)
    assert [move["action"] for move in moves[2:-1]] == ["roll", "reroll", "score"] * 26
    assert found["log"] in (moves, moves[:-1])  # The rematch's event may still be on its way.
    assert (found["fair"], found["forgedIsFair"], found["otherSeedIsFair"]) == (True, False, False)
    assert (found["left"]["host"], found["left"]["turn"]["seat"]) == (1, 1)
