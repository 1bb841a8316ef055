"""A game with the moves that led to it, which is what undo and replay need."""

from collections.abc import Iterable

from domain.frozen import Frozen
from domain.game.moves import Move
from domain.game.reducer import apply, opening, seated, without_leavers
from domain.game.state import Game, Player, Setup, Turn

_UNDOABLE = frozenset({"roll", "reroll", "score", "pass", "finish"})


class Checkpoint(Frozen):
    """All that a turn's move can change, as it stood before. With it, undo needs no replay."""

    round: int
    turn: Turn
    player: Player
    undoable: int | None


class History:
    """Starts from any state of a game and collects the moves made from there."""

    __slots__ = ("checkpoints", "game", "moves")

    def __init__(self, game: Game) -> None:
        self.game = game
        self.moves: list[Move] = []
        self.checkpoints: dict[int, Checkpoint] = {}

    @property
    def undo_checkpoint(self) -> Checkpoint | None:
        return None if self.game.undoable is None else self.checkpoints[self.game.undoable]

    def add(self, move: Move) -> None:
        game = self.game
        if move.action == "undo":
            self.game = _rewound(game, move.number, self.checkpoints.pop(move.undone))
        elif game.setup.dice_source == "manual" and move.action in _UNDOABLE:
            self.checkpoints[move.number] = Checkpoint(
                round=game.round,
                turn=game.current_turn,
                player=game.players[move.seat],
                undoable=game.undoable,
            )
            self.game = apply(game, move).replace(undoable=move.number)
        else:
            self.game = apply(game, move)
        self.moves.append(move)


def replay(setup: Setup, moves: Iterable[Move]) -> Game:
    history = History(opening(setup))
    for move in moves:
        history.add(move)
    return history.game


def _rewound(game: Game, version: int, checkpoint: Checkpoint) -> Game:
    seat = checkpoint.turn.seat
    # Leaving is never taken back, even with an earlier move of the player who left.
    player = checkpoint.player.replace(has_left=game.players[seat].has_left)
    return without_leavers(
        seated(game, version, seat, player).replace(
            round=checkpoint.round,
            turn=checkpoint.turn,
            undoable=checkpoint.undoable,
            end_reason=None,
        )
    )
