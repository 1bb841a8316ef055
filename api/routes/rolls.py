"""Rolls outside any game, and what a client needs to draw a card."""

from starlette.responses import Response

from api.http import describing as spec
from api.http.answers import answer
from api.http.call import Call
from api.http.routing import new_router
from api.schemas import views
from api.schemas.requests import ClassifyRollRequest, CreateRollRequest, ScoreRollRequest
from domain.rules import seeds
from domain.rules.categories import CATEGORIES, UPPER_FACE
from domain.rules.dice import throw
from domain.rules.rulesets import DEFAULTS, VARIANTS, Ruleset
from domain.tools.rolls import CategoryScore, ClassifiedRoll, category_score, classified

router = new_router("/v1", "Rolls")


@router.post("/rolls", **spec.operation(ClassifiedRoll, "The dice, classified.", *spec.BODY))
async def create_roll(call: Call, body: CreateRollRequest) -> Response:
    """Roll five dice.

    Nothing is stored.
    """
    return answer(classified(throw(body.seed or seeds.new_seed(), seat=0, round=1, roll=1)))


@router.post(
    "/rolls/classify", **spec.operation(ClassifiedRoll, "The dice, classified.", *spec.BODY)
)
async def classify_roll(call: Call, body: ClassifyRollRequest) -> Response:
    """Classify five dice.

    Puts them in order, names their roll type and scores them in all thirteen boxes.
    """
    return answer(classified(body.dice))


@router.post("/rolls/score", **spec.operation(CategoryScore, "The box's points.", *spec.BODY))
async def score_roll(call: Call, body: ScoreRollRequest) -> Response:
    """Score five dice in one box.

    Dice that do not qualify score 0. No joker applies.
    """
    return answer(category_score(body.dice, body.category))


@router.get("/categories", **spec.operation(views.CategoryList, "The categories."))
async def list_categories(call: Call) -> Response:
    """List the categories.

    With their numbers, labels and how each is scored.
    """
    view: views.CategoryList = {
        "categories": [
            {
                "category": box,
                "number": box.number,
                "label": box.label,
                "section": "upper" if box in UPPER_FACE else "lower",
                "description": box.description,
            }
            for box in CATEGORIES
        ]
    }
    return answer(view)


@router.get("/rulesets", **spec.operation(views.RulesetList, "The rule sets."))
async def list_rulesets(call: Call) -> Response:
    """List the rule sets.

    With the boxes, rolls and bonuses of each.
    """
    view: views.RulesetList = {"rulesets": [_info(rules) for rules in DEFAULTS.values()]}
    return answer(view)


def _info(rules: Ruleset) -> views.RulesetInfo:
    return {
        "ruleset": rules.name,
        "label": rules.name.replace("_", " ").capitalize(),
        "description": rules.description,
        "categories": list(rules.boxes),
        "rolls_per_turn": rules.rolls_per_turn,
        "max_rounds": rules.max_rounds,
        "may_score": rules.may_score,
        "may_pass": rules.may_pass,
        "upper_bonus": rules.upper_bonus or None,
        "upper_bonus_threshold": rules.upper_bonus_threshold or None,
        "yahtzee_bonus": rules.yahtzee_bonus or None,
        "jokers": [joker for name, joker in VARIANTS if name == rules.name and joker],
        "has_coach": rules.has_coach,
    }
