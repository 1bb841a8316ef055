"""The services of one app, wired to each other and to its store."""

from api.metrics import Metrics
from api.service.changes import Changes
from api.service.coach import Coach
from api.service.creation import Creator
from api.service.creation_rate import CreationRate
from api.service.games import Games
from api.service.lifetimes import Lifetimes
from api.service.move_log import MoveLog
from api.service.rematches import Rematches
from api.service.repository import Repository
from api.service.simulations import Simulations
from api.service.solutions import Solutions
from api.service.watching import EventFrame, Watching
from api.service.work_queue import WorkQueue
from api.settings import Settings
from api.stores.base import Store


class Services:
    def __init__(
        self, settings: Settings, store: Store, event_frame: EventFrame, room_for_streams: int
    ) -> None:
        self.metrics = Metrics()
        self.settings = settings
        self.store = store
        lifetimes = Lifetimes(settings.ttl_seconds)
        rate = CreationRate(settings.create_rate)
        self.repository = repository = Repository(store)
        # Apart, so that a solve or a simulation does not hold up advice, nor advice a bot's move.
        self._queues = [WorkQueue() for _ in range(4)]
        solves, simulations, questions, bots = self._queues
        self.log = log = MoveLog(store, questions)
        self.coach = Coach(log, Solutions(rate, solves), questions, bots)
        self.creator = Creator(store, repository, log, self.coach, lifetimes, rate)
        changes = Changes(repository, log, self.coach, lifetimes)
        self.games = Games(repository, log, changes)
        self.rematches = Rematches(repository, log, changes, self.creator)
        self.simulations = Simulations(store, lifetimes, rate, simulations)
        self.watching = Watching(store, repository, log, event_frame, room_for_streams)

    async def close(self) -> None:
        for queue in self._queues:
            queue.close()
        await self.store.close()
