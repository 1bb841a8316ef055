"""Who may do what in an online game. A party is whoever holds one token."""

from typing import Literal

from domain.errors import RuleError
from domain.game.legality import GameAction
from domain.game.state import Game


def require_right(game: Game, party: int, action: GameAction | Literal["delete"]) -> None:
    seats = _remaining_seats(game, party)
    if action in ("roll", "reroll", "score", "pass"):
        seat = game.current_turn.seat
        if seat not in seats:
            raise RuleError("not_your_turn", f"It is {game.players[seat].name}'s turn.")
    elif action != "rematch" and game.host not in seats:
        raise RuleError("not_allowed", "Only the host may do that.")


def require_right_to_remove(game: Game, party: int, seat: int, *, turn_overdue: bool) -> None:
    seats = _remaining_seats(game, party)
    if seat in seats:
        return
    if game.turn is None:
        if game.host not in seats:
            raise RuleError("not_allowed", "Only the host may remove a player from the lobby.")
    elif not (game.turn.seat == seat and turn_overdue):
        raise RuleError(
            "not_allowed", "Another player can be removed only once their turn is overdue."
        )


def _remaining_seats(game: Game, party: int) -> list[int]:
    seats = game.seats_of(party)
    if not seats:
        raise RuleError("not_allowed", "You have left this game.")
    return seats
