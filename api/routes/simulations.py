"""The four-of-a-kind simulation."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from api.http import describing as spec
from api.http.answers import answer
from api.http.call import Call
from api.http.routing import new_router
from api.schemas.requests import SimulationRequest
from domain.rules import seeds
from domain.tools.four_of_a_kind import Simulation

router = new_router("/v1/simulations", "Simulations")

_FOUR_OF_A_KIND = "four-of-a-kind"


@router.post(
    f"/{_FOUR_OF_A_KIND}",
    **spec.operation(
        Simulation,
        "The result.",
        *spec.BODY,
        *spec.CREATING,
        "busy",
        status=201,
        headers=spec.LOCATION,
    ),
)
async def simulate_four_of_a_kind(call: Call, body: SimulationRequest) -> Response:
    """Roll until four of a kind.

    One trial throws four dice until all are alike. A throw's kind is the size of its largest group,
    so two pairs are 2 of a kind. Every throw is really made.
    """
    seed = body.seed or seeds.new_seed()
    simulation = await call.services.simulations.run(seed, body.trials or 1, call.address)
    return answer(simulation, 201, {"location": call.path_to(f"/v1/simulations/{simulation.id}")})


@router.get(
    "/{id}",
    **spec.operation(Simulation, "The result.", *spec.FINDING, parameters=[spec.SIMULATION_ID]),
)
async def get_simulation(call: Call) -> Response:
    """Read a simulation again.

    A result is kept as long as an idle game. The memory store keeps only the latest 1,000.
    """
    if call.id == _FOUR_OF_A_KIND:
        raise HTTPException(405)  # As in OpenAPI, a fixed path hides a template.
    return answer(await call.services.simulations.read(call.id))
