"""Reading a game, and each kind of change to it."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from api.service import access
from api.service.changes import Attempt, ChangeRequest, Changes, caller_of
from api.service.move_log import MoveLog
from api.service.repository import Repository
from api.service.snapshots import Snapshot
from domain.coach.bots import autoplay_move
from domain.errors import pointing_to
from domain.game import validate
from domain.game.legality import GameAction, require_open
from domain.game.moves import Move
from domain.game.rights import Permissions, permissions, seat_of
from domain.parsing.categories import category_named, common_category
from domain.rules.categories import Category


class Standing(NamedTuple):
    """What a caller is in a game. Seats and invite are None unless it is online."""

    version: int
    seats: list[int] | None
    invite: str | None
    permissions: Permissions


class Games:
    def __init__(self, repository: Repository, log: MoveLog, changes: Changes) -> None:
        self._repository = repository
        self._log = log
        self._changes = changes

    async def read(self, game_id: str) -> Snapshot:
        return (await self._repository.load(game_id)).snapshot

    async def find(self, game_ids: Sequence[str]) -> dict[str, Snapshot | None]:
        """One at a time, so that a long list does not take all the store's connections."""
        found = {
            game_id: await self._repository.find(game_id) for game_id in dict.fromkeys(game_ids)
        }
        return {game_id: loaded.snapshot if loaded else None for game_id, loaded in found.items()}

    async def standing(self, game_id: str, token: str | None) -> Standing:
        record = (await self._repository.load(game_id)).record
        caller = caller_of(record, token)
        seats = None if caller.principal is None else record.game.seats_of(caller.principal)
        invite = access.invite_for(record.secret) if record.secret and seats else None
        return Standing(record.game.version, seats, invite, permissions(record.game, caller))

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
        """`make_move` is a function of `validate`, and takes the game and the body's `fields`."""

        async def decide(attempt: Attempt) -> None:
            attempt.history.add(make_move(attempt.authorised(action), **fields))

        return (await self._changes.make(request, decide, fields))[0]

    async def undo(self, request: ChangeRequest) -> Snapshot:
        async def decide(attempt: Attempt) -> None:
            game = attempt.authorised("undo")
            await self._log.restore_checkpoint(request.game_id, attempt.history)
            attempt.history.add(validate.undo(game, attempt.history.undo_checkpoint))

        return (await self._changes.make(request, decide, {}))[0]

    async def join(self, request: ChangeRequest, invite: str, **player: Any) -> access.Admission:
        async def decide(attempt: Attempt) -> None:
            game, secret = attempt.history.game, attempt.loaded.record.secret
            require_open(game, "join")
            assert secret is not None
            access.require_invite(secret, invite)
            attempt.history.add(validate.join(game, **player))
            validate.start_when_full(attempt.history)

        fields = {"invite": invite, **player}
        snapshot, secret = await self._changes.make(request, decide, fields, needs_token=False)
        newest = max(each.principal for each in snapshot.game.players)
        return access.admit(snapshot, secret, newest)

    async def remove_player(self, request: ChangeRequest, seat: int) -> Snapshot:
        async def decide(attempt: Attempt) -> None:
            game = attempt.authorised("leave", seat)
            assert attempt.caller.principal is not None
            is_own = seat in game.seats_of(attempt.caller.principal)
            attempt.history.add(
                validate.leave(game, seat, None if is_own else seat_of(game, attempt.caller))
            )

        return (await self._changes.make(request, decide, {}))[0]

    async def autoplay(self, request: ChangeRequest, seat: int) -> Snapshot:
        async def decide(attempt: Attempt) -> None:
            history = attempt.history
            history.add(autoplay_move(attempt.authorised("autoplay", seat)))
            while history.moves[-1].action in ("roll", "reroll"):
                await asyncio.sleep(0)  # As between a bot's moves.
                history.add(autoplay_move(history.game))

        return (await self._changes.make(request, decide, {}))[0]

    async def rename(self, request: ChangeRequest, seat: int, name: str) -> Snapshot:
        async def decide(attempt: Attempt) -> None:
            attempt.history.add(validate.rename(attempt.authorised("rename", seat), seat, name))

        return (await self._changes.make(request, decide, {"name": name}))[0]

    async def write(
        self, request: ChangeRequest, seat: int, category: Category, **fields: int
    ) -> Snapshot:
        async def decide(attempt: Attempt) -> None:
            kind = validate.kind_of_write(attempt.history.game, seat, category)
            game = attempt.authorised(kind, seat)
            move = validate.write(game, seat, category, **fields)
            # A repeated PUT must not become a move, which would use up the next undo.
            bonus = game.players[seat].card.yahtzee_bonus
            if (move.points, move.yahtzee_bonus) != (move.previous, bonus):
                attempt.history.add(move)

        return (await self._changes.make(request, decide, fields))[0]

    async def delete(self, request: ChangeRequest) -> None:
        while True:
            attempt = await self._changes.begin(request, {})
            attempt.authorised("delete")
            if await self._repository.delete(attempt.loaded):
                return
