"""What a client needs to draw a card."""

from typing import Annotated

from fastapi import Query

from api.http.response_docs import game_read, problems
from api.http.routing import Router
from api.routes.dependencies import Reader
from api.schemas.ruleset_views import CategoryInfo, CategoryList, RulesetInfo, RulesetList
from domain.rules.categories import CATEGORIES
from domain.rules.named_rulesets import OFFICIAL, ONE_ROLL, RULESETS, SIMPLE, YATZY

router = Router("/v1", "Rolls")

# A generated client fails on an enum value that it does not know, so new ones need `all=true`.
All = Annotated[bool, Query(description="List every one. Later releases may add to this list.")]


@router.get(
    "/categories", response_description="The categories.", responses=problems("invalid_request")
)
async def list_categories(all: All = False) -> CategoryList:
    """List the categories.

    As `official` numbers, labels and scores them. With `all`, `one_pair` and `two_pairs` follow as
    14 and 15, as on an `official` card that house rules have added them to. Other cards, such as
    `yatzy`, have other numbers: score by `category`, or read their rule set's `boxes`.
    """
    boxes = {**YATZY.box, **OFFICIAL.box}
    listed = enumerate(CATEGORIES if all else OFFICIAL.categories, start=1)
    return CategoryList(categories=[CategoryInfo.of(boxes[box], number) for number, box in listed])


@router.get(
    "/rulesets", response_description="The rule sets.", responses=problems("invalid_request")
)
async def list_rulesets(all: All = False) -> RulesetList:
    """List the rule sets.

    With the boxes, rolls and bonuses of each. `yatzy` and `yacht` are listed only with `all`.
    """
    listed = RULESETS.values() if all else (OFFICIAL, SIMPLE, ONE_ROLL)
    return RulesetList(rulesets=[RulesetInfo.of(rules) for rules in listed])


@router.get("/games/{id}/ruleset", response_description="The rule set.", responses=game_read())
async def get_game_ruleset(reader: Reader) -> RulesetInfo:
    """Read a game's rules.

    Its rule set, with any house rules applied. They never change during the game.
    """
    return RulesetInfo.of((await reader.read()).game.rules)
