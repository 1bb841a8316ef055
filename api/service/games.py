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
from api.service.move_log import MoveLog
from api.service.receipts import IdempotencyKey, KeyedRequest, Receipt, with_receipt
from api.service.repository import Repository
from api.service.snapshots import Loaded, Snapshot
from domain.game import judge
from domain.game.history import History
from domain.game.legality import Change, GameAction, require, require_open
from domain.game.moves import Move
from domain.game.rights import require_right, require_right_to_remove
from domain.game.setups import rematch_setup
from domain.game.state import Game
from domain.parsing.categories import category_named, common_category
from domain.parsing.text import pointing_to
from domain.rules import seeds
from domain.rules.categories import Category


class ChangeRequest(NamedTuple):
    """Who asks for a change to which game, and on what terms."""

    game_id: str
    client: str
    token: str | None
    key: IdempotencyKey | None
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
    keyed: KeyedRequest | None
    receipt: Receipt | None
    """Set if this very request has succeeded before."""

    def authorise(self, action: GameAction | Literal["delete"]) -> None:
        if self.party is not None:
            require_right(self.history.game, self.party, action)


class Games:
    def __init__(
        self,
        repository: Repository,
        log: MoveLog,
        creator: Creator,
        coach: Coach,
        lifetimes: Lifetimes,
    ) -> None:
        self._repository = repository
        self._log = log
        self._creator = creator
        self._coach = coach
        self._lifetimes = lifetimes

    async def read(self, game_id: str) -> Snapshot:
        return (await self._repository.load(game_id)).snapshot

    async def category_named(self, game_id: str, name: str) -> Category:
        """Reads the game only for a number or a label, which its card must explain."""
        if category := common_category(name):
            return category
        rules = (await self.read(game_id)).game.rules
        with pointing_to("category"):
            return category_named(rules, name)

    async def play(
        self,
        request: ChangeRequest,
        action: GameAction,
        make_move: Callable[..., Move],
        **fields: object,
    ) -> Snapshot:
        """`make_move` is a function of `judge`, and takes the game and the body's `fields`."""

        async def decide(attempt: _Attempt) -> Move:
            attempt.authorise(action)
            return make_move(attempt.history.game, **fields)

        return (await self._change(request, action, decide, **fields))[0]

    async def undo(self, request: ChangeRequest) -> Snapshot:
        async def decide(attempt: _Attempt) -> Move:
            attempt.authorise("undo")
            await self._log.restore_checkpoint(request.game_id, attempt.history)
            return judge.undo(attempt.history.game, attempt.history.undo_checkpoint)

        return (await self._change(request, "undo", decide))[0]

    async def join(self, request: ChangeRequest, invite: str, name: str) -> access.Admission:
        async def decide(attempt: _Attempt) -> Move:
            assert attempt.loaded.record.secret is not None
            access.require_invite(attempt.loaded.record.secret, invite)
            return judge.join(attempt.history.game, name)

        snapshot, secret = await self._change(request, "join", decide, invite=invite, name=name)
        return access.admit(snapshot, secret, party=snapshot.game.version)

    async def remove_player(self, request: ChangeRequest, seat: int) -> Snapshot:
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

        return (await self._change(request, "leave", decide))[0]

    async def rematch(self, request: ChangeRequest) -> Rematch:
        async with self._creator.lock_for(request.game_id):
            while (rematch := await self._try_rematch(request)) is None:
                pass
            return rematch

    async def delete(self, request: ChangeRequest) -> None:
        while True:
            attempt = await self._begin(request, None)
            attempt.authorise("delete")
            if await self._repository.delete(attempt.loaded):
                return

    async def _change(
        self,
        request: ChangeRequest,
        change: Change,
        decide: Callable[[_Attempt], Awaitable[Move]],
        **fields: object,
    ) -> tuple[Snapshot, str | None]:
        """The game as this request left it, and its secret."""
        while True:
            attempt = await self._begin(request, change, **fields)
            secret = attempt.loaded.record.secret
            if attempt.receipt:
                return await self._log.as_it_was(attempt.loaded, attempt.receipt), secret
            attempt.history.add(await decide(attempt))
            await self._coach.play_bots(attempt.history, request.client)
            if snapshot := await self._commit(attempt):
                return snapshot, secret

    async def _try_rematch(self, request: ChangeRequest) -> Rematch | None:
        attempt = await self._begin(request, "rematch")
        game, party, receipt = attempt.history.game, attempt.party, attempt.receipt
        if receipt:
            earlier = await self._log.as_it_was(await self._next_game(game), receipt)
            return Rematch(earlier, receipt.created)
        attempt.authorise("rematch")
        require(game, "rematch")
        if game.next_game_id:
            again = (await self._next_game(game)).snapshot
            done = attempt.keyed is None or await self._commit(attempt, again)
            return Rematch(again, created=False) if done else None
        # The new game is stored first, so that no game ever names a rematch that was never made.
        setup = rematch_setup(game, seeds.new_seed())
        new = await self._creator.store_new(setup, attempt.loaded.record.secret, request.client)
        seat = 0 if party is None else game.seats_of(party)[0]
        attempt.history.add(judge.rematch(game, seat, new.id))
        if await self._commit(attempt, new.snapshot, created=True):
            return Rematch(new.snapshot, created=True)
        await self._repository.delete(new)
        return None

    async def _next_game(self, game: Game) -> Loaded:
        assert game.next_game_id is not None
        loaded = await self._repository.find(game.next_game_id)
        if loaded is None:
            raise ServiceError("not_found", "This game's rematch has expired or been deleted.")
        return loaded

    async def _begin(
        self, request: ChangeRequest, change: Change | None, **fields: object
    ) -> _Attempt:
        """Makes the checks that every change shares, in the order that the API promises."""
        loaded = await self._repository.load(request.game_id)
        record = loaded.record
        keyed = request.key.with_body(fields) if request.key else None
        party = receipt = None
        if record.secret is not None and change != "join":
            party = access.party_of(record.secret, request.token)
        if keyed and (packed := record.receipts.get(keyed.key)):
            receipt = Receipt.matching(packed, keyed)
        else:
            request.check_version(record.game.version)
            if change:
                require_open(record.game, change)
        return _Attempt(loaded, History(record.game), party, keyed, receipt)

    async def _commit(
        self,
        attempt: _Attempt,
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
