"""Sorting and generating digits."""

from starlette.responses import Response

from api.http import describing as spec
from api.http.answers import answer
from api.http.call import Call
from api.http.routing import new_router
from api.schemas import views
from api.schemas.requests import GenerateDigitsRequest, SortDigitsRequest
from domain.rules import seeds
from domain.tools import digits

router = new_router("/v1/digits", "Digits")


@router.post("/sort", **spec.operation(views.SortedDigits, "The digits in order.", *spec.BODY))
async def sort_digits(call: Call, body: SortDigitsRequest) -> Response:
    """Sort digits.

    Text such as `10 2 33` is refused, since it could mean numbers or digits.
    """
    return answer(
        views.SortedDigits(sorted_text=digits.sorted_text(body.digits), count=len(body.digits))
    )


@router.post("/generate", **spec.operation(views.GeneratedDigits, "Each step.", *spec.BODY))
async def generate_digits(call: Call, body: GenerateDigitsRequest) -> Response:
    """Generate digits.

    Shows the sorted string after each new digit.
    """
    steps = digits.sorting_steps(digits.generate(body.seed or seeds.new_seed(), body.count))
    last = steps[-1].sorted_text if steps else ""
    return answer(views.GeneratedDigits(steps=steps, sorted_text=last))
