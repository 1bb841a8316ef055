"""The present format. A change to a field here is a new format.

Each part has its shape, and a function to and from the domain's value. Pydantic checks the shapes
when a record is read. They are typed dicts so that writing one, as every move does, checks nothing.
Moves and simulations keep the fields that answers show, since those can never change.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from api.records.house_rules import StoredHouseRules, restored_rules, stored_house_rules
from domain.game.state import Bot, EndReason, Game, Player, Setup, Turn
from domain.rules.categories import Category
from domain.rules.dice import Dice, Thrown
from domain.rules.ruleset import Joker, RulesetName
from domain.rules.scorecard import Scorecard
from domain.tools.four_of_a_kind import Simulation

FORMAT: Literal[2] = 2


class GameRecord(NamedTuple):
    """A game with all that the server keeps beside it."""

    game: Game
    secret: str | None
    """What an online game's tokens and invite are derived from."""
    expires_at: int
    deadline: int | None
    """When the present turn of an online game becomes overdue."""
    creation_receipt: str | None
    receipts: Mapping[str, str]
    """By the digest of their idempotency key, oldest first."""


class StoredCard(TypedDict):
    filled: Mapping[Category, int]
    yahtzee_bonus: int


def stored_card(card: Scorecard) -> StoredCard:
    return {
        "filled": card.filled,
        "yahtzee_bonus": card.yahtzee_bonus,
    }


def restored_card(stored: StoredCard) -> Scorecard:
    return Scorecard(
        filled=stored["filled"],
        yahtzee_bonus=stored["yahtzee_bonus"],
    )


class StoredPlayer(TypedDict):
    name: str
    bot: Bot | None
    party: int
    metadata: Mapping[str, str]
    has_left: bool
    card: StoredCard
    roll_types: Mapping[Category, int]


def stored_player(player: Player) -> StoredPlayer:
    return {
        "name": player.name,
        "bot": player.bot,
        "party": player.principal,
        "metadata": player.metadata,
        "has_left": player.has_left,
        "card": stored_card(player.card),
        "roll_types": player.roll_types,
    }


def restored_player(stored: StoredPlayer) -> Player:
    return Player(
        name=stored["name"],
        bot=stored["bot"],
        principal=stored["party"],
        metadata=stored["metadata"],
        has_left=stored["has_left"],
        card=restored_card(stored["card"]),
        roll_types=stored["roll_types"],
    )


class StoredSetup(TypedDict):
    ruleset: RulesetName
    joker: Joker | None
    house_rules: StoredHouseRules | None
    seed: str | None
    seeded: bool
    hints: bool
    turn_seconds: int | None
    has_lobby: bool
    seats: int | None
    competitive: bool
    metadata: Mapping[str, str]
    throws: tuple[Dice, ...]
    party_base: int
    created_at: datetime | None
    players: list[StoredPlayer]


def stored_setup(setup: Setup) -> StoredSetup:
    return {
        "ruleset": setup.rules.name,
        "joker": setup.rules.joker,
        "house_rules": stored_house_rules(setup.rules),
        "seed": setup.seed,
        "seeded": setup.seeded,
        "hints": setup.hints,
        "turn_seconds": setup.turn_seconds,
        "has_lobby": setup.has_lobby,
        "seats": setup.seats,
        "competitive": setup.competitive,
        "metadata": setup.metadata,
        "throws": setup.throws,
        "party_base": setup.principal_base,
        "created_at": setup.created_at,
        "players": list(map(stored_player, setup.players)),
    }


def restored_setup(stored: StoredSetup) -> Setup:
    return Setup(
        rules=restored_rules(stored["ruleset"], stored["joker"], stored["house_rules"]),
        seed=stored["seed"],
        seeded=stored["seeded"],
        hints=stored["hints"],
        turn_seconds=stored["turn_seconds"],
        has_lobby=stored["has_lobby"],
        seats=stored["seats"],
        competitive=stored["competitive"],
        metadata=stored["metadata"],
        throws=stored["throws"],
        principal_base=stored["party_base"],
        created_at=stored["created_at"],
        players=tuple(map(restored_player, stored["players"])),
    )


class StoredTurn(TypedDict):
    seat: int
    rolls_left: int
    dice: Dice | None
    thrown: Thrown | None


def stored_turn(turn: Turn) -> StoredTurn:
    return {
        "seat": turn.seat,
        "rolls_left": turn.rolls_left,
        "dice": turn.dice,
        "thrown": turn.thrown,
    }


def restored_turn(stored: StoredTurn) -> Turn:
    return Turn(
        seat=stored["seat"],
        rolls_left=stored["rolls_left"],
        dice=stored["dice"],
        thrown=stored["thrown"],
    )


class StoredGame(TypedDict):
    setup: StoredSetup
    players: list[StoredPlayer]
    version: int
    round: int
    turn: StoredTurn | None
    end_reason: EndReason | None
    undoable: int | None
    next_game_id: str | None
    throws_used: int
    finished_at: datetime | None


def stored_game(game: Game) -> StoredGame:
    return {
        "setup": stored_setup(game.setup),
        "players": list(map(stored_player, game.players)),
        "version": game.version,
        "round": game.round,
        "turn": stored_turn(game.turn) if game.turn else None,
        "end_reason": game.end_reason,
        "undoable": game.undoable,
        "next_game_id": game.next_game_id,
        "throws_used": game.throws_used,
        "finished_at": game.finished_at,
    }


def restored_game(stored: StoredGame) -> Game:
    return Game(
        setup=restored_setup(stored["setup"]),
        players=tuple(map(restored_player, stored["players"])),
        version=stored["version"],
        round=stored["round"],
        turn=restored_turn(stored["turn"]) if stored["turn"] else None,
        end_reason=stored["end_reason"],
        undoable=stored["undoable"],
        next_game_id=stored["next_game_id"],
        throws_used=stored["throws_used"],
        finished_at=stored["finished_at"],
    )


class StoredRecord(TypedDict):
    format: Literal[2]
    game: StoredGame
    secret: str | None
    expires_at: int
    deadline: int | None
    creation_receipt: str | None
    receipts: Mapping[str, str]


def stored_record(record: GameRecord) -> StoredRecord:
    return {
        "format": FORMAT,
        "game": stored_game(record.game),
        "secret": record.secret,
        "expires_at": record.expires_at,
        "deadline": record.deadline,
        "creation_receipt": record.creation_receipt,
        "receipts": record.receipts,
    }


def restored_record(stored: StoredRecord) -> GameRecord:
    return GameRecord(
        game=restored_game(stored["game"]),
        secret=stored["secret"],
        expires_at=stored["expires_at"],
        deadline=stored["deadline"],
        creation_receipt=stored["creation_receipt"],
        receipts=stored["receipts"],
    )


class StoredSimulation(TypedDict):
    format: Literal[2]
    simulation: Simulation
