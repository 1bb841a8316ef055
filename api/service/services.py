"""The services of one app, wired to each other and to its store."""

from api.metrics import Metrics
from api.service.coach import Coach
from api.service.creation import Creator
from api.service.games import Games
from api.service.move_log import MoveLog
from api.service.rate_limit import RateLimit
from api.service.repository import Repository
from api.service.scheduler import Scheduler
from api.service.simulations import Simulations
from api.service.solutions import Solutions
from api.service.watching import EventFrame, Watching
from api.settings import Settings
from api.stores.base import Store


class Services:
    def __init__(
        self, settings: Settings, store: Store, event_frame: EventFrame, room_for_streams: int
    ) -> None:
        self.metrics = Metrics()
        self.settings = settings
        self.store = store
        rate_limit = RateLimit(settings.create_rate)
        self._scheduler = scheduler = Scheduler()
        self.repository = repository = Repository(store, settings.ttl_seconds)
        self.log = log = MoveLog(store, scheduler)
        self.coach = Coach(log, Solutions(rate_limit, scheduler), scheduler)
        self.games = Games(repository, log, self.coach)
        self.creator = Creator(store, repository, log, self.games, self.coach, rate_limit)
        self.simulations = Simulations(store, settings.ttl_seconds, rate_limit, scheduler)
        self.watching = Watching(store, repository, log, event_frame, room_for_streams)

    async def close(self) -> None:
        self._scheduler.close()
        await self.store.close()
