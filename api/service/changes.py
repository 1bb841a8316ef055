"""What every change goes through: load, check, decide, commit; and again if another came first."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from api.clock import now, now_ms
from api.records.codec import GameRecord
from api.service import access
from api.service.coach import Coach
from api.service.lifetimes import Lifetimes
from api.service.move_log import MoveLog
from api.service.receipts import IdempotencyKey, KeyedRequest, Receipt, with_receipt
from api.service.repository import Repository
from api.service.snapshots import Loaded, Snapshot
from domain.game.history import History
from domain.game.legality import Change
from domain.game.rights import Caller, authorise
from domain.game.state import Game


class ChangeRequest(NamedTuple):
    """Who asks for a change to which game, and on what terms."""

    game_id: str
    client: str
    token: str | None
    key: IdempotencyKey | None
    check_version: Callable[[int], None]


@dataclass(slots=True)
class Attempt:
    """One try at a change. The moves that it makes are added to `history`."""

    loaded: Loaded
    history: History
    caller: Caller
    keyed: KeyedRequest | None
    receipt: Receipt | None
    """Set if this very request has succeeded before."""

    def authorised(self, change: Change, seat: int | None = None) -> Game:
        authorise(self.history.game, self.caller, change, seat)
        return self.history.game


def caller_of(record: GameRecord, token: str | None) -> Caller:
    if record.secret is None:
        return Caller()
    overdue = record.deadline is not None and now_ms() >= record.deadline
    return Caller(access.principal_of(record.secret, token), overdue)


class Changes:
    def __init__(
        self, repository: Repository, log: MoveLog, coach: Coach, lifetimes: Lifetimes
    ) -> None:
        self._repository = repository
        self._log = log
        self._coach = coach
        self._lifetimes = lifetimes

    async def make(
        self,
        request: ChangeRequest,
        decide: Callable[[Attempt], Awaitable[None]],
        fields: Mapping[str, object],
        *,
        needs_token: bool = True,
    ) -> tuple[Snapshot, str | None]:
        """The game as this request left it, and its secret. `fields` are the body's."""
        while True:
            attempt = await self.begin(request, fields, needs_token=needs_token)
            secret = attempt.loaded.record.secret
            if attempt.receipt:
                return await self._log.as_it_was(attempt.loaded, attempt.receipt), secret
            await decide(attempt)
            await self._coach.play_bots(attempt.history, request.client)
            if snapshot := await self.commit(attempt):
                return snapshot, secret

    async def begin(
        self, request: ChangeRequest, fields: Mapping[str, object], *, needs_token: bool = True
    ) -> Attempt:
        """Makes the checks that every change shares, in the order that the API promises."""
        loaded = await self._repository.load(request.game_id)
        record, receipt = loaded.record, None
        caller = caller_of(record, request.token) if needs_token else Caller()
        keyed = request.key.with_body(fields) if request.key else None
        if keyed and (packed := record.receipts.get(keyed.key)):
            receipt = Receipt.matching(packed, keyed)
        else:
            request.check_version(record.game.version)
        return Attempt(loaded, History(record.game, now()), caller, keyed, receipt)

    async def commit(
        self,
        attempt: Attempt,
        answer: Snapshot | None = None,
        *,
        created: bool = False,
    ) -> Snapshot | None:
        """None if another change came first. `answer` is what a retry gets, if not this game."""
        (game_id, revision, record), history = attempt.loaded, attempt.history
        snapshot = attempt.loaded.snapshot
        if history.moves:
            snapshot = self._lifetimes.stamp(game_id, history.game, snapshot)
        receipts = record.receipts
        if keyed := attempt.keyed:
            packed = (answer or snapshot).receipt(keyed.request, created=created)
            receipts = with_receipt(receipts, keyed.key, packed)
        changed = record._replace(
            game=snapshot.game,
            expires_at=snapshot.expires_at,
            deadline=snapshot.deadline,
            receipts=receipts,
        )
        saved = await self._repository.save(Loaded(game_id, revision, changed), history)
        return snapshot if saved else None
