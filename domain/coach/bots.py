"""Computer players. They see what a human sees and move through the same rules."""

from domain.coach.advice import Advice, advise, advise_for
from domain.coach.goals import Goal, goal_in
from domain.coach.position import position_of
from domain.coach.solver import Solution
from domain.coach.values import StateValues
from domain.game import validate
from domain.game.moves import Move
from domain.game.state import Bot, Game


def needs_solution(bot: Bot) -> bool:
    """A casual bot looks only to the end of the turn, and the others to the end of the game."""
    return bot != "casual"


def bot_goal(game: Game) -> Goal | None:
    """What the bot on turn plays for. Before the endgame, advice to win is advice for points."""
    position = position_of(game)
    to_win = game.bot_on_turn == "champion" and position.dice and position.is_endgame
    return goal_in(game, "win") if to_win else None


def bot_move(game: Game, solved: Solution | None = None) -> Move:
    """The next move of the bot on turn. It is heavy work with a goal, or unless `is_cheap`."""
    bot, position = game.bot_on_turn, position_of(game)
    assert bot is not None
    if position.dice is None:
        return validate.roll(game)
    if goal := bot_goal(game):
        return advised_move(game, advise_for(position, goal))
    values = solved if needs_solution(bot) else StateValues(game.rules)
    return advised_move(game, advise(position, values))


def autoplay_move(game: Game) -> Move:
    """For the human on turn: as the casual bot would, or else the best option or a pass."""
    position = position_of(game)
    move: Move
    if position.dice is None:
        move = validate.roll(game)
    elif game.rules.has_coach:
        move = advised_move(game, advise(position, StateValues(game.rules)))
    elif game.options:
        move = validate.score(game, max(game.options, key=lambda o: o.points + o.bonus).category)
    else:
        move = validate.pass_turn(game)
    return move.replace(auto=True)


def advised_move(game: Game, advice: Advice) -> Move:
    best = advice.choices[0]
    if best.action == "reroll":
        return validate.reroll(game, reroll=best.reroll)
    return validate.score(game, best.category, column=best.column)
