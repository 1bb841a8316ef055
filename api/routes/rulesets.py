"""What a client needs to draw a card."""

from api.http.responses import problems
from api.http.router import Router
from api.schemas import views
from domain.rules.categories import CATEGORIES, UPPER_FACE
from domain.rules.rulesets import DEFAULTS, VARIANTS, Ruleset

router = Router("/v1", "Rolls")


@router.get("/categories", response_description="The categories.", responses=problems())
async def list_categories() -> views.CategoryList:
    """List the categories.

    With their numbers, labels and how each is scored.
    """
    return views.CategoryList(
        categories=[
            views.CategoryInfo(
                category=box,
                number=box.number,
                label=box.label,
                section="upper" if box in UPPER_FACE else "lower",
                description=box.description,
            )
            for box in CATEGORIES
        ]
    )


@router.get("/rulesets", response_description="The rule sets.", responses=problems())
async def list_rulesets() -> views.RulesetList:
    """List the rule sets.

    With the boxes, rolls and bonuses of each.
    """
    return views.RulesetList(rulesets=[_info(rules) for rules in DEFAULTS.values()])


def _info(rules: Ruleset) -> views.RulesetInfo:
    return views.RulesetInfo(
        ruleset=rules.name,
        label=rules.name.replace("_", " ").capitalize(),
        description=rules.description,
        categories=list(rules.boxes),
        rolls_per_turn=rules.rolls_per_turn,
        max_rounds=rules.max_rounds,
        may_score=rules.may_score,
        may_pass=rules.may_pass,
        upper_bonus=rules.upper_bonus or None,
        upper_bonus_threshold=rules.upper_bonus_threshold or None,
        yahtzee_bonus=rules.yahtzee_bonus or None,
        jokers=[joker for name, joker in VARIANTS if name == rules.name and joker],
        has_coach=rules.has_coach,
    )
