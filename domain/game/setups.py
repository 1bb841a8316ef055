"""Making a game's setup from what its creator asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.errors import InputError
from domain.game.state import Bot, DiceSource, Game, Player, Setup
from domain.rules.house_rules import HouseRules, JokerChoice, rules_for
from domain.rules.ruleset import Ruleset, RulesetName

DEFAULT_TURN_SECONDS = 120
MAX_TURN_SECONDS = 604_800


class Entrant(NamedTuple):
    name: str | None = None
    bot: Bot | None = None


def new_setup(
    server_seed: str,
    *,
    ruleset: RulesetName | None = None,
    joker: JokerChoice | None = None,
    house_rules: HouseRules | None = None,
    dice_source: DiceSource = "server",
    seed: str | None = None,
    players: Sequence[Entrant] = (Entrant(),),
    hints: bool = True,
    online: bool = False,
    turn_seconds: int | None = None,
) -> Setup:
    """Refuses a combination that makes no sense. `server_seed` serves if the caller gave none."""
    rules = rules_for(ruleset, joker, house_rules)
    if seed and dice_source == "manual":
        raise InputError("A seed is for server dice; these dice are entered by hand.", "seed")
    if seed and online:
        raise InputError("An online game takes no seed: the host would foresee the dice.", "seed")
    if turn_seconds and not online:
        raise InputError("Only an online game has a time limit on turns.", "turn_seconds")
    _check_bots(players, rules, dice_source)
    return Setup(
        rules=rules,
        seed=(seed or server_seed) if dice_source == "server" else None,
        seeded=seed is not None,
        hints=hints,
        turn_seconds=(turn_seconds or DEFAULT_TURN_SECONDS) if online else None,
        has_lobby=online,
        players=tuple(
            Player(name=name or f"{'Bot' if bot else 'Player'} {number}", bot=bot)
            for number, (name, bot) in enumerate(players, start=1)
        ),
    )


def rematch_setup(game: Game, server_seed: str) -> Setup:
    """The same settings and seats, with blank cards, fresh dice and no wait in the lobby."""
    return game.setup.replace(
        seed=game.setup.seed and server_seed,
        seeded=False,
        has_lobby=False,
        players=tuple(
            Player(name=player.name, bot=player.bot, party=player.party, has_left=player.has_left)
            for player in game.players
        ),
    )


def _check_bots(players: Sequence[Entrant], rules: Ruleset, dice_source: DiceSource) -> None:
    bot_seats = [seat for seat, entrant in enumerate(players) if entrant.bot]
    if not bot_seats:
        return
    first_bot = ("players", bot_seats[0], "bot")
    if not rules.has_coach:
        raise InputError(f"Bots do not play by the {rules.name} rules.", *first_bot)
    if dice_source == "manual":
        raise InputError("Bots need server dice; these dice are entered by hand.", *first_bot)
    if len(bot_seats) == len(players):
        raise InputError("A game needs at least one human player.", "players")
