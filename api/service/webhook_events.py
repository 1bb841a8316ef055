"""Which changes to a game are webhook events. Each event is a task, saved with its change."""

from collections.abc import Callable, Collection

from api.clock import now_ms
from api.records.codec import GameRecord
from api.service.ids import new_id
from api.service.repository import whose_turn
from api.settings import WebhookType
from api.stores.base import Task
from domain.game.state import Game

WebhookBody = Callable[[WebhookType, GameRecord], bytes]


def event_tasks(
    wanted: Collection[WebhookType],
    render: WebhookBody,
    before: GameRecord | None,
    after: GameRecord,
) -> list[Task]:
    """An event's type names its queue, and its task's id is the `webhook-id`."""
    event_type = _event_type(before and before.game, after.game)
    if event_type is None or event_type not in wanted:
        return []
    return [Task(event_type, f"msg_{new_id()}", after.id, now_ms(), render(event_type, after))]


def _event_type(before: Game | None, after: Game) -> WebhookType | None:
    if after.end_reason:
        # A correction after the end can change the winner, so it is a new result.
        is_new = before is None or _result(before) != _result(after)
        return "game.finished" if is_new else None
    if after.setup.online and after.turn:
        is_new = before is None or whose_turn(before) != whose_turn(after)
        return "turn.started" if is_new else None
    return None


def _result(game: Game) -> object:
    return game.end_reason, [player.card for player in game.players]
