"""Creating games, once for each idempotency key however its requests overlap."""

import asyncio
from weakref import WeakValueDictionary

from api.clock import now, now_ms
from api.records.codec import GameRecord
from api.service import access
from api.service.coach import Coach
from api.service.creation_rate import CreationRate
from api.service.ids import new_id
from api.service.lifetimes import Lifetimes
from api.service.move_log import MoveLog
from api.service.receipts import CREATE_KEY_MS, KeyedRequest, Receipt
from api.service.repository import Repository
from api.service.snapshots import Loaded
from api.stores.base import Store
from domain.game.history import History
from domain.game.reducer import opening
from domain.game.state import CREATOR, Setup
from domain.game.validate import start_when_full


class Creator:
    def __init__(
        self,
        store: Store,
        repository: Repository,
        log: MoveLog,
        coach: Coach,
        lifetimes: Lifetimes,
        rate: CreationRate,
    ) -> None:
        self._store = store
        self._repository = repository
        self._log = log
        self._coach = coach
        self._lifetimes = lifetimes
        self._rate = rate
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(
        self, setup: Setup, keyed: KeyedRequest | None, client: str
    ) -> access.Admission:
        secret = access.new_secret() if setup.online else None
        if keyed is None:
            new = await self.store_new(setup, secret, client)
            return access.admit(new.snapshot, secret, CREATOR)
        async with self.lock_for(keyed.key):
            while True:
                claimant = await self._store.game_of_create_key(keyed.key)
                if claimant and (first := await self._first_answer(claimant, keyed)):
                    return first
                # The game is stored before it is claimed, so a crash between the two leaves only
                # a game that nobody knows of, which expires.
                new = await self.store_new(setup, secret, client, keyed)
                if await self._store.save_create_key(
                    keyed.key, new.id, claimant, now_ms() + CREATE_KEY_MS
                ):
                    return access.admit(new.snapshot, secret, CREATOR)
                await self._repository.delete(new)

    def lock_for(self, name: str) -> asyncio.Lock:
        """Queues copies of one creation, so that they don't each use up room and allowance.

        Between processes it is the store that picks one winner.
        """
        return self._locks.setdefault(name, asyncio.Lock())

    async def store_new(
        self,
        setup: Setup,
        secret: str | None,
        client: str,
        keyed: KeyedRequest | None = None,
        *,
        start_if_full: bool = True,
    ) -> Loaded:
        with self._rate.charge(client):
            created_at = now()
            history = History(opening(setup._replace(created_at=created_at)), created_at)
            if start_if_full:
                start_when_full(history)
            await self._coach.play_bots(history, client)
            snapshot = self._lifetimes.stamp(new_id(), history.game)
            record = GameRecord(
                game=snapshot.game,
                secret=secret,
                expires_at=snapshot.expires_at,
                deadline=snapshot.deadline,
                creation_receipt=snapshot.receipt(keyed.request, created=True) if keyed else None,
                receipts={},
            )
            saved = await self._repository.save(Loaded(snapshot.id, 0, record), history)
            assert saved, "128 random bits do not collide"
        return Loaded(snapshot.id, 1, record)

    async def _first_answer(self, game_id: str, keyed: KeyedRequest) -> access.Admission | None:
        loaded = await self._repository.find(game_id)
        if loaded is None or loaded.record.creation_receipt is None:
            return None
        receipt = Receipt.matching(loaded.record.creation_receipt, keyed)
        snapshot = await self._log.as_it_was(loaded, receipt)
        return access.admit(snapshot, loaded.record.secret, CREATOR)
