"""Running simulations and keeping their results."""

from api.errors import ServiceError
from api.records import codec
from api.service.creation_rate import CreationRate
from api.service.ids import could_be_id, new_id
from api.service.lifetimes import Lifetimes
from api.service.work_queue import WorkQueue
from api.stores.base import Store
from domain.tools.four_of_a_kind import Simulation, simulate

# So few trials take under a millisecond, and should not queue behind a million.
_RUN_IN_PLACE = 500


class Simulations:
    def __init__(
        self, store: Store, lifetimes: Lifetimes, rate: CreationRate, queue: WorkQueue
    ) -> None:
        self._store = store
        self._lifetimes = lifetimes
        self._rate = rate
        self._queue = queue

    async def run(self, seed: str, trials: int, client: str) -> Simulation:
        with self._rate.charge(client):
            if trials <= _RUN_IN_PLACE:
                result = simulate(seed, trials)
            else:
                result = await self._queue.run(simulate, seed, trials)
            simulation = Simulation(id=new_id(), **dict(result))
            record = codec.encode_simulation(simulation)
            await self._store.save_simulation(simulation.id, record, self._lifetimes.expiry())
        return simulation

    async def read(self, simulation_id: str) -> Simulation:
        if could_be_id(simulation_id) and (
            data := await self._store.load_simulation(simulation_id)
        ):
            return codec.decode_simulation(data)
        raise ServiceError("not_found", "There is no such simulation. It may have expired.")
