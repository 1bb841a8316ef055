"""Computer players. They see what a human sees and move through the same rules."""

from domain.coach.advice import advise
from domain.coach.position import position_of
from domain.coach.solver import Solution, solution
from domain.coach.values import StateValues
from domain.game import judge
from domain.game.moves import Move
from domain.game.state import Bot, Game


def needs_solution(bot: Bot) -> bool:
    """A perfect bot looks to the end of the game, a casual one only to the end of the turn."""
    return bot == "perfect"


def bot_move(game: Game, solved: Solution | None = None) -> Move:
    """The next move of the bot on turn. Without `solved`, it may have to wait for the solve."""
    bot = game.bot_on_turn
    assert bot is not None
    position = position_of(game)
    if position.dice is None:
        return judge.roll(game)
    values = (solved or solution(game.rules)) if needs_solution(bot) else StateValues(game.rules)
    best = advise(position, values).choices[0]
    if best.action == "reroll":
        return judge.reroll(game, reroll=best.reroll)
    return judge.score(game, best.category)
