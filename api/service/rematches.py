"""Making a game's one rematch, however many ask for it at once."""

from typing import NamedTuple

from api.errors import ServiceError
from api.service.changes import ChangeRequest, Changes
from api.service.creation import Creator
from api.service.move_log import MoveLog
from api.service.repository import Repository
from api.service.snapshots import Loaded, Snapshot
from domain.game import validate
from domain.game.rights import seat_of
from domain.game.setups import rematch_setup
from domain.game.state import Game
from domain.rules import seeds


class Rematch(NamedTuple):
    snapshot: Snapshot
    created: bool


class Rematches:
    def __init__(
        self, repository: Repository, log: MoveLog, changes: Changes, creator: Creator
    ) -> None:
        self._repository = repository
        self._log = log
        self._changes = changes
        self._creator = creator

    async def make(self, request: ChangeRequest, **options: bool) -> Rematch:
        """`options` are those of `rematch_setup`."""
        async with self._creator.lock_for(request.game_id):
            while (rematch := await self._try(request, options)) is None:
                pass
            return rematch

    async def _try(self, request: ChangeRequest, options: dict[str, bool]) -> Rematch | None:
        attempt = await self._changes.begin(request, options)
        if receipt := attempt.receipt:
            earlier = await self._log.as_it_was(
                await self._next_game(attempt.history.game), receipt
            )
            return Rematch(earlier, receipt.created)
        game = attempt.authorised("rematch")
        if game.next_game_id:
            again = (await self._next_game(game)).snapshot
            done = attempt.keyed is None or await self._changes.commit(attempt, again)
            return Rematch(again, created=False) if done else None
        # The new game is stored first, so that no game ever names a rematch that was never made.
        # A damaged game would refuse to name it, and leave it behind.
        await self._log.require_whole(attempt.loaded.snapshot)
        setup = rematch_setup(game, seeds.new_seed(), **options)
        secret = attempt.loaded.record.secret
        new = await self._creator.store_new(setup, secret, request.client, start_if_full=False)
        attempt.history.add(validate.rematch(game, seat_of(game, attempt.caller), new.id))
        if await self._changes.commit(attempt, new.snapshot, created=True):
            return Rematch(new.snapshot, created=True)
        await self._repository.delete(new)
        return None

    async def _next_game(self, game: Game) -> Loaded:
        assert game.next_game_id is not None
        loaded = await self._repository.find(game.next_game_id)
        if loaded is None:
            raise ServiceError("not_found", "This game's rematch has expired or been deleted.")
        return loaded
