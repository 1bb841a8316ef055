"""Changing a game: load, authorise, judge, commit, and start over if another change came first."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from api.clock import now_ms
from api.errors import ServiceError
from api.service import access
from api.service.coach import Coach
from api.service.creation import Creator
from api.service.lifetimes import Lifetimes
from api.service.receipts import Receipt, RetryKey, with_receipt
from api.service.repository import Loaded, Repository, Snapshot
from domain.game import judge
from domain.game.history import History
from domain.game.legality import Change, GameAction, require, require_open
from domain.game.moves import Move
from domain.game.rights import require_right, require_right_to_remove
from domain.game.setups import rematch_setup
from domain.game.state import Game
from domain.rules import seeds


class Ask(NamedTuple):
    """Who asks for a change to which game, and on what terms."""

    game_id: str
    token: str | None
    retry: RetryKey | None
    check_version: Callable[[int], None]


class Rematch(NamedTuple):
    snapshot: Snapshot
    created: bool


@dataclass(slots=True)
class _Attempt:
    loaded: Loaded
    history: History
    party: int | None
    """None where no token is asked for."""
    receipt: Receipt | None
    """Set if this very request has succeeded before."""

    def authorise(self, action: GameAction | Literal["delete"]) -> None:
        if self.party is not None:
            require_right(self.history.game, self.party, action)


class Games:
    def __init__(
        self, repository: Repository, creator: Creator, coach: Coach, lifetimes: Lifetimes
    ) -> None:
        self._repository = repository
        self._creator = creator
        self._coach = coach
        self._lifetimes = lifetimes

    async def read(self, game_id: str) -> Snapshot:
        return (await self._repository.load(game_id)).snapshot

    async def play(self, ask: Ask, action: GameAction, judge: Callable[[Game], Move]) -> Snapshot:
        async def decide(attempt: _Attempt) -> Move:
            attempt.authorise(action)
            return judge(attempt.history.game)

        return (await self._change(ask, action, decide))[0]

    async def undo(self, ask: Ask) -> Snapshot:
        async def decide(attempt: _Attempt) -> Move:
            attempt.authorise("undo")
            await self._repository.restore_checkpoint(ask.game_id, attempt.history)
            return judge.undo(attempt.history.game, attempt.history.undo_checkpoint)

        return (await self._change(ask, "undo", decide))[0]

    async def join(self, ask: Ask, invite: str, name: str) -> access.Admission:
        async def decide(attempt: _Attempt) -> Move:
            assert attempt.loaded.record.secret is not None
            access.require_invite(attempt.loaded.record.secret, invite)
            return judge.join(attempt.history.game, name)

        snapshot, secret = await self._change(ask, "join", decide)
        return access.admit(snapshot, secret, party=snapshot.game.version)

    async def remove_player(self, ask: Ask, seat: int) -> Snapshot:
        async def decide(attempt: _Attempt) -> Move:
            game, deadline = attempt.history.game, attempt.loaded.record.deadline
            assert attempt.party is not None
            overdue = deadline is not None and now_ms() >= deadline
            if seat >= len(game.players):
                raise ServiceError("not_found", f"This game has no seat {seat}.")
            require_right_to_remove(game, attempt.party, seat, turn_overdue=overdue)
            if game.players[seat].has_left:
                raise ServiceError("not_found", f"The player in seat {seat} has already left.")
            return judge.leave(game, seat)

        return (await self._change(ask, "leave", decide))[0]

    async def rematch(self, ask: Ask, client: str) -> Rematch:
        async with self._creator.alone(ask.game_id):
            while (rematch := await self._try_rematch(ask, client)) is None:
                pass
            return rematch

    async def delete(self, ask: Ask) -> None:
        while True:
            attempt = await self._begin(ask, None)
            attempt.authorise("delete")
            if await self._repository.delete(attempt.loaded):
                return

    async def _change(
        self, ask: Ask, change: Change, decide: Callable[[_Attempt], Awaitable[Move]]
    ) -> tuple[Snapshot, str | None]:
        """The game as this request left it, and its secret."""
        while True:
            attempt = await self._begin(ask, change)
            secret = attempt.loaded.record.secret
            if attempt.receipt:
                return await self._repository.as_it_was(attempt.loaded, attempt.receipt), secret
            attempt.history.add(await decide(attempt))
            await self._coach.play_bots(attempt.history)
            if snapshot := await self._commit(attempt, ask.retry):
                return snapshot, secret

    async def _try_rematch(self, ask: Ask, client: str) -> Rematch | None:
        attempt = await self._begin(ask, "rematch")
        game, party, receipt = attempt.history.game, attempt.party, attempt.receipt
        if receipt:
            earlier = await self._repository.as_it_was(await self._next_game(game), receipt)
            return Rematch(earlier, receipt.created)
        attempt.authorise("rematch")
        require(game, "rematch")
        if game.next_game_id:
            again = (await self._next_game(game)).snapshot
            done = ask.retry is None or await self._commit(attempt, ask.retry, again)
            return Rematch(again, created=False) if done else None
        # The new game is stored first, so that no game ever names a rematch that was never made.
        setup = rematch_setup(game, seeds.new_seed())
        new = await self._creator.store_new(setup, attempt.loaded.record.secret, client)
        seat = 0 if party is None else game.seats_of(party)[0]
        attempt.history.add(judge.rematch(game, seat, new.id))
        if await self._commit(attempt, ask.retry, new.snapshot, created=True):
            return Rematch(new.snapshot, created=True)
        await self._repository.delete(new)
        return None

    async def _next_game(self, game: Game) -> Loaded:
        assert game.next_game_id is not None
        loaded = await self._repository.find(game.next_game_id)
        if loaded is None:
            raise ServiceError("not_found", "This game's rematch has expired or been deleted.")
        return loaded

    async def _begin(self, ask: Ask, change: Change | None) -> _Attempt:
        """Makes the checks that every change shares, in the order that the API promises."""
        loaded = await self._repository.load(ask.game_id)
        record, retry = loaded.record, ask.retry
        party = receipt = None
        if record.secret is not None and change != "join":
            party = access.party_of(record.secret, ask.token)
        if retry and (packed := record.receipts.get(retry.key)):
            receipt = Receipt.matching(packed, retry)
        else:
            ask.check_version(record.game.version)
            if change:
                require_open(record.game, change)
        return _Attempt(loaded, History(record.game), party, receipt)

    async def _commit(
        self,
        attempt: _Attempt,
        retry: RetryKey | None,
        answer: Snapshot | None = None,
        *,
        created: bool = False,
    ) -> Snapshot | None:
        """None if another change came first. `answer` is for a retry, if not the game itself."""
        (game_id, revision, record), history = attempt.loaded, attempt.history
        snapshot = attempt.loaded.snapshot
        if history.moves:
            snapshot = self._lifetimes.stamp(game_id, history.game, snapshot)
        receipts = record.receipts
        if retry:
            packed = (answer or snapshot).receipt(retry.request, created=created)
            receipts = with_receipt(receipts, retry.key, packed)
        changed = record.replace(
            game=snapshot.game,
            expires_at=snapshot.expires_at,
            deadline=snapshot.deadline,
            receipts=receipts,
        )
        saved = await self._repository.save(Loaded(game_id, revision, changed), history)
        return snapshot if saved else None
