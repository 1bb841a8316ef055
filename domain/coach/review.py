"""A finished game, split for each player into what the dice gave and what the choices cost."""

from collections.abc import Iterable

from domain.coach.advice import Advice, Choice, advise
from domain.coach.policy import DECIMALS
from domain.coach.position import Position, position_of
from domain.frozen import Frozen
from domain.game.history import History
from domain.game.moves import Move, RerollMove, RollMove, ScoreMove, WriteMove
from domain.game.reducer import opening
from domain.game.state import Game, Setup
from domain.rules.categories import Category
from domain.rules.dice import Dice, Thrown, in_order, kept_faces
from domain.rules.scorecard import Scorecard

_TurnMove = RollMove | RerollMove | ScoreMove | WriteMove


class Decision(Frozen):
    """One reroll or score, beside the best there was."""

    move: int
    """The move's number in the log."""
    round: int
    """The round it was made in."""
    dice: Dice
    """The dice that the player was looking at."""
    chosen: Choice
    """What the player did."""
    best: Choice
    """The best choice; the same as `chosen` if none was better."""
    loss: float
    """The expected points given up."""


class PlayerReview(Frozen):
    """For a full card, total = par + luck - loss. Otherwise that is the total still expected."""

    seat: int
    """The player's index in the game's `players`."""
    total: int
    """The points on the card, bonuses included."""
    par: float
    """The expected total before the first roll."""
    luck: float
    """The sum of what each throw, and each written score, did to the expected total."""
    loss: float
    """The sum of the decisions' losses."""
    decisions: list[Decision]
    """In the order made, without undone moves and rerolls whose keep is unknown."""


class Review(Frozen):
    """How each player's total came about."""

    players: list[PlayerReview]
    """One for each seat, in order."""


def review(setup: Setup, moves: Iterable[Move]) -> Review:
    """Takes the whole log of a finished game."""
    history = History(opening(setup))
    standing: dict[int, tuple[Position, _TurnMove]] = {}
    for move in moves:
        if isinstance(move, _TurnMove):
            standing[move.number] = _position_of_seat(history.game, move.seat), move
        elif move.action == "undo":
            standing.pop(move.undone, None)
        history.add(move)
    game = history.game
    return Review(
        players=[
            _review_seat(game, seat, [step for step in standing.values() if step[1].seat == seat])
            for seat in range(len(game.players))
        ]
    )


def _review_seat(game: Game, seat: int, steps: list[tuple[Position, _TurnMove]]) -> PlayerReview:
    rules, starters = game.rules, game.setup.players
    first_card = starters[seat].card if seat < len(starters) else Scorecard()
    advice = advise(Position.between_turns(rules, first_card))
    par = expected = advice.expected_total
    luck = 0.0
    decisions = []
    for position, move in steps:
        dice = position.dice
        if move.action == "reroll" and dice and move.thrown:
            decisions.append(_decision(move, dice, advice, _as_reroll(advice, dice, move.thrown)))
            expected = decisions[-1].chosen.expected_total
        if by_luck := _after_luck(position, move):
            dice, advice = by_luck.dice, advise(by_luck)
            luck += advice.expected_total - expected
            expected = advice.expected_total
        if move.action == "score" and dice:
            decisions.append(_decision(move, dice, advice, _as_score(advice, move.category)))
            expected = decisions[-1].chosen.expected_total
    return PlayerReview(
        seat=seat,
        total=game.players[seat].card.total(rules),
        par=par,
        luck=round(luck, DECIMALS),
        loss=round(sum(decision.loss for decision in decisions), DECIMALS),
        decisions=decisions,
    )


def _position_of_seat(game: Game, seat: int) -> Position:
    if game.turn and game.turn.seat == seat:
        return position_of(game)
    return Position.between_turns(game.rules, game.players[seat].card)


def _after_luck(position: Position, move: _TurnMove) -> Position | None:
    """Where the move puts the player through no known choice: by new dice, or by written points."""
    if move.action == "write":
        card = position.card.written(move.category, move.points, move.yahtzee_bonus)
        ends_turn = move.previous is None
        return (
            Position.between_turns(position.rules, card)
            if ends_turn
            else position._replace(card=card)
        )
    if move.action != "score":
        return position._replace(dice=move.dice, rolls_left=position.rolls_left - 1)
    if position.dice and in_order(position.dice) == in_order(move.dice):
        return None
    # A score that brings its own dice does not say how many rolls they took: take it as all.
    return position._replace(dice=move.dice, rolls_left=0)


def _as_reroll(advice: Advice, dice: Dice, thrown: Thrown) -> Choice:
    keep = in_order(kept_faces(dice, thrown))
    choice = next(c for c in advice.choices if c.action == "reroll" and c.keep_faces == keep)
    return choice.replace(reroll=thrown)


def _as_score(advice: Advice, category: Category) -> Choice:
    return next(c for c in advice.choices if c.action == "score" and c.category is category)


def _decision(move: _TurnMove, dice: Dice, advice: Advice, chosen: Choice) -> Decision:
    return Decision(
        move=move.number,
        round=move.round,
        dice=dice,
        chosen=chosen,
        best=advice.choices[0] if chosen.loss else chosen,
        loss=chosen.loss,
    )
