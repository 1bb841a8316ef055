"""Computer players. They see what a human sees and move through the same rules."""

from domain import play
from domain.coach.advice import advise
from domain.coach.outlook import Outlook
from domain.coach.position import position_of
from domain.coach.solver import solution
from domain.game import Bot, Game
from domain.moves import Move


def needs_solution(bot: Bot) -> bool:
    """A perfect bot looks to the end of the game, a casual one only to the end of the turn."""
    return bot == "perfect"


def bot_move(game: Game) -> Move:
    """The next move of the bot on turn."""
    bot = game.bot_on_turn
    assert bot is not None
    position = position_of(game)
    if position.dice is None:
        return play.roll(game)
    outlook = solution(game.rules) if needs_solution(bot) else Outlook(game.rules)
    best = advise(position, outlook).choices[0]
    if best.action == "reroll":
        return play.reroll(game, reroll=best.reroll)
    return play.score(game, best.category)
