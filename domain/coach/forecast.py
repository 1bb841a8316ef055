"""How a card or a game is likely to end, if everyone plays for points."""

from domain.coach.advice import advise
from domain.coach.distribution import Distribution, distribution
from domain.coach.goals import CHANCE_DECIMALS, beating
from domain.coach.position import Position, position_of_seat
from domain.errors import InputError
from domain.frozen import Frozen
from domain.game.state import Game


class TotalChance(Frozen):
    """One way to end."""

    total: int
    probability: float
    """Of exactly this total. It is not rounded, so that the rarest still add up."""


class Forecast(Frozen):
    """The final total when playing for points."""

    expected_total: float
    """As in advice. It never rests on a sample of games."""
    exact: bool
    """False if `totals` are sampled: with over six boxes open (three with saved rolls)."""
    totals: list[TotalChance]
    """In ascending order."""


class PlayerForecast(Frozen):
    """Where a player is heading."""

    seat: int
    expected_total: float
    """For a player who has left, and after the end, the total on the card."""
    win_chance: float
    """A tie counts as an equal share."""


class GameForecast(Frozen):
    """How a game is likely to end, if all play for points."""

    exact: bool
    """False if any card's final total is sampled, as in a position's forecast."""
    players: list[PlayerForecast]
    """One for each seat, in order."""


def forecast(position: Position) -> Forecast:
    totals, probabilities, exact = distribution(position)
    pairs = zip(totals.tolist(), probabilities.tolist(), strict=True)
    return Forecast(
        expected_total=advise(position).expected_total,
        exact=exact,
        totals=[TotalChance(total=total, probability=chance) for total, chance in pairs],
    )


def check_at(game: Game, at: int) -> None:
    if at > game.version:
        raise InputError(
            f"The game has no version {at}: it is at version {game.version}.",
            "at",
            code="out_of_range",
        )


def game_forecast(game: Game) -> GameForecast:
    positions, finals = _still_playing(game), _settled(game)
    finals |= {seat: distribution(position) for seat, position in positions.items()}
    players = []
    for seat, player in enumerate(game.players):
        others = [final for other, final in finals.items() if other != seat]
        chance = beating(others).expected(finals[seat]) if seat in finals else 0
        total = (
            advise(positions[seat]).expected_total
            if seat in positions
            else player.card.total(game.rules)
        )
        players.append(
            PlayerForecast(
                seat=seat, expected_total=total, win_chance=round(chance, CHANCE_DECIMALS)
            )
        )
    return GameForecast(exact=all(final.exact for final in finals.values()), players=players)


def _still_playing(game: Game) -> dict[int, Position]:
    if game.status == "finished":
        return {}
    seats = [seat for seat, player in enumerate(game.players) if not player.has_left]
    return {seat: position_of_seat(game, seat) for seat in seats}


def _settled(game: Game) -> dict[int, Distribution]:
    """The ranked players of a finished game."""
    return {
        seat: Distribution.certain(game.players[seat].card.total(game.rules))
        for seat, rank in enumerate(game.ranks)
        if rank
    }
