"""Judging a request: each function returns the move it leads to, or raises a `RuleError`."""

from typing import Literal, TypedDict

from domain.errors import InputError, RuleError, pointing_to
from domain.game.history import Checkpoint, History
from domain.game.legality import MUST_ROLL_FIRST, NO_ROLLS_LEFT, NOTHING_TO_REROLL, require
from domain.game.moves import (
    FinishMove,
    JoinMove,
    LeaveMove,
    PassMove,
    RematchMove,
    RenameMove,
    RerollMove,
    RollMove,
    ScoreMove,
    StartMove,
    UndoMove,
    WriteMove,
)
from domain.game.state import Game, Metadata
from domain.rules.categories import Category
from domain.rules.dice import ALL_THROWN, Dice, Faces, Thrown, in_order, show, throw, thrown_to_keep
from domain.rules.possible_cards import check_points, check_yahtzee_bonus
from domain.rules.scorecard import require_on_card


class _Place(TypedDict):
    number: int
    seat: int
    round: int


def roll(game: Game, dice: Dice | None = None) -> RollMove:
    require(game, "roll")
    return RollMove(**_on_turn(game), dice=_next_throw(game, dice), thrown=ALL_THROWN)


def check_reroll_form(
    reroll: Thrown | None = None, keep_faces: Faces | None = None, dice: Dice | None = None
) -> None:
    if reroll is not None and keep_faces is not None:
        raise InputError(
            "Give either reroll or keep_faces, not both.", "keep_faces", code="conflict"
        )
    if reroll is None and keep_faces is None and dice is None:
        raise InputError(
            "Say which dice to throw with reroll, or which to keep with keep_faces; "
            "with hand-entered dice, give the dice now showing.",
            code="required",
        )


def reroll(
    game: Game,
    *,
    reroll: Thrown | None = None,
    keep_faces: Faces | None = None,
    dice: Dice | None = None,
) -> RerollMove:
    """Takes arguments that `check_reroll_form` accepts."""
    require(game, "reroll")
    new = _next_throw(game, dice)
    old = _showing(game)
    thrown = reroll if keep_faces is None else thrown_to_keep(old, keep_faces)
    if thrown is not None:
        if not any(thrown):
            raise RuleError(*NOTHING_TO_REROLL)
        new = tuple([n if goes else o for o, n, goes in zip(old, new, thrown, strict=True)])
        if dice is not None and dice != new:
            raise RuleError(
                "faces_not_held",
                f"Kept dice stay in place, and of equal faces the leftmost are kept, "
                f"so {show(old)} cannot become {show(dice)}.",
            )
    return RerollMove(**_on_turn(game), dice=new, thrown=thrown)


def score(game: Game, category: Category, dice: Dice | None = None) -> ScoreMove:
    require(game, "score")
    turn = game.current_turn
    final = _showing(game) if dice is None else _next_throw(game, dice)
    if not turn.rolls_left and in_order(final) != in_order(_showing(game)):
        raise RuleError(*NO_ROLLS_LEFT)
    option = game.players[turn.seat].card.option(game.rules, final, category)
    return ScoreMove(**_on_turn(game), dice=final, **vars(option))


def pass_turn(game: Game) -> PassMove:
    require(game, "pass")
    return PassMove(**_on_turn(game), dice=_showing(game))


def finish(game: Game) -> FinishMove:
    require(game, "finish")
    return FinishMove(**_on_turn(game))


def undo(game: Game, checkpoint: Checkpoint | None) -> UndoMove:
    """`checkpoint` is the one taken before move `game.undoable`, if there is such a move."""
    require(game, "undo")
    assert checkpoint is not None
    assert game.undoable is not None
    return UndoMove(
        number=game.version + 1,
        seat=checkpoint.seat,
        round=checkpoint.round,
        undone=game.undoable,
    )


def join(game: Game, name: str, metadata: Metadata | None = None) -> JoinMove:
    require(game, "join")
    assert game.free_seat is not None
    return JoinMove(**_by(game, game.free_seat), name=name, metadata=metadata or {})


def start(game: Game) -> StartMove:
    require(game, "start")
    assert game.host is not None
    return StartMove(**_by(game, game.host))


def start_when_full(history: History) -> None:
    if history.game.status == "waiting" and history.game.is_full:
        history.add(start(history.game))


def leave(game: Game, seat: int, removed_by: int | None = None) -> LeaveMove:
    """Takes the seat of a player who has not left."""
    require(game, "leave")
    return LeaveMove(**_by(game, seat), removed_by=removed_by)


def rename(game: Game, seat: int, name: str) -> RenameMove:
    require(game, "rename")
    return RenameMove(**_by(game, seat), name=name)


def kind_of_write(game: Game, seat: int, category: Category) -> Literal["fill", "correct"]:
    is_filled = seat < len(game.players) and category in game.players[seat].card.filled
    return "correct" if is_filled else "fill"


def write(
    game: Game, seat: int, category: Category, points: int, yahtzee_bonus: int | None = None
) -> WriteMove:
    """Takes the seat on turn, or a filled box. Raises `InputError` for an impossible card."""
    require(game, kind_of_write(game, seat, category))
    require_on_card(game.rules, category)
    card = game.players[seat].card
    bonus = card.yahtzee_bonus if yahtzee_bonus is None else yahtzee_bonus
    with pointing_to("points"):
        check_points(game.rules, category, points)
    try:
        check_yahtzee_bonus(game.rules, card.written(category, points, bonus))
    except InputError as error:
        if yahtzee_bonus is not None:
            raise
        detail = f"{error.detail} The card has {bonus}, so give its new yahtzee_bonus too."
        raise InputError(detail, *error.path, code=error.code) from None
    previous = card.filled.get(category)
    return WriteMove(
        **_by(game, seat), category=category, points=points, previous=previous, yahtzee_bonus=bonus
    )


def rematch(game: Game, seat: int, next_game_id: str) -> RematchMove:
    require(game, "rematch")
    return RematchMove(**_by(game, seat), next_game_id=next_game_id)


def _by(game: Game, seat: int) -> _Place:
    return {"number": game.version + 1, "seat": seat, "round": game.round}


def _on_turn(game: Game) -> _Place:
    return _by(game, game.current_turn.seat)


def _showing(game: Game) -> Dice:
    dice = game.current_turn.dice
    if dice is None:
        raise RuleError(*MUST_ROLL_FIRST)
    return dice


def _next_throw(game: Game, entered: Dice | None) -> Dice:
    seed = game.setup.seed
    if seed is None:
        if entered is None:
            raise RuleError("dice_required", "This game's dice are entered by hand: send dice.")
        return entered
    if entered is not None:
        raise RuleError("dice_not_accepted", "The server throws this game's dice: send none.")
    if game.throws_used < len(game.setup.throws):
        return game.setup.throws[game.throws_used]
    turn = game.current_turn
    return throw(seed, turn.seat, game.round, game.rules.rolls_per_turn - turn.rolls_left + 1)
