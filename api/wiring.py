"""The services of one app, wired to its store."""

import logging

from api.metrics import Metrics
from api.schemas.rendering import event_message
from api.service.coach import Coach
from api.service.creation import Creator
from api.service.games import Games
from api.service.lifetimes import Lifetimes
from api.service.limits import CreationRate
from api.service.repository import Repository
from api.service.simulations import Simulations
from api.service.watching import Watching
from api.settings import Settings
from api.stores.base import Store
from api.stores.memory import MemoryStore
from api.stores.redis import RedisStore

log = logging.getLogger("yahtzee")


class Services:
    def __init__(self, settings: Settings) -> None:
        self.metrics = Metrics()
        self.store = store = _open_store(settings)
        lifetimes = Lifetimes(settings.ttl_seconds)
        rate = CreationRate(settings.create_rate)
        self.repository = repository = Repository(store)
        self.coach = Coach(repository)
        self.creator = Creator(store, repository, self.coach, lifetimes, rate)
        self.games = Games(repository, self.creator, self.coach, lifetimes)
        self.simulations = Simulations(store, lifetimes, rate)
        self.watching = Watching(store, repository, event_message)


def _open_store(settings: Settings) -> Store:
    if settings.in_memory:
        log.info("Games are kept in memory, and forgotten when the server stops.")
        return MemoryStore(settings.max_records)
    log.info("Games are kept in Redis.")
    return RedisStore(settings.store_url.get_secret_value())
