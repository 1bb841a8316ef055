"""What a client needs to draw a card."""

from typing import Annotated

from fastapi import Query

from api.http.response_docs import game_read, problems
from api.http.routing import Router
from api.routes.dependencies import Reader
from api.schemas.ruleset_views import CategoryInfo, CategoryList, RulesetInfo, RulesetList
from domain.rules.categories import CATEGORIES
from domain.rules.named_rulesets import OFFICIAL, ONE_ROLL, RULESETS, SIMPLE, SPARE_BOXES

router = Router("/v1", "Rolls")

# A generated client fails on an enum value that it does not know, so new ones need `all=true`.
All = Annotated[bool, Query(description="List every one. Later releases may add to this list.")]


@router.get(
    "/categories", response_description="The categories.", responses=problems("invalid_request")
)
async def list_categories(all: All = False) -> CategoryList:
    """List the categories.

    With the numbers, labels and points of `official`. With `all`, the categories that it lacks
    follow, from 14 on. Other cards number their boxes differently, so score by `category`, or read
    the `boxes` of the game's rule set.
    """
    boxes = {**SPARE_BOXES, **OFFICIAL.box}
    listed = enumerate(CATEGORIES if all else OFFICIAL.categories, start=1)
    return CategoryList(
        categories=[
            CategoryInfo.of(boxes[box], number, OFFICIAL.dice_count) for number, box in listed
        ]
    )


@router.get(
    "/rulesets", response_description="The rule sets.", responses=problems("invalid_request")
)
async def list_rulesets(all: All = False) -> RulesetList:
    """List the rule sets.

    With the boxes, rolls and bonuses of each. Without `all`, it lists only `official`, `simple`
    and `one_roll`.
    """
    listed = RULESETS.values() if all else (OFFICIAL, SIMPLE, ONE_ROLL)
    return RulesetList(rulesets=[RulesetInfo.of(rules) for rules in listed])


@router.get("/games/{id}/ruleset", response_description="The rule set.", responses=game_read())
async def get_game_ruleset(reader: Reader) -> RulesetInfo:
    """Read a game's rules.

    Its rule set, with any house rules applied. They never change during the game.
    """
    return RulesetInfo.of((await reader.read()).game.rules)
