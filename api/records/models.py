"""The present format, as models of its own. A change to a field here is a new format.

Moves and simulations keep the fields that answers show, since those can never change.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple, Self

from pydantic import Field

from api.records.house_rules import StoredHouseRules, restored_rules, stored_house_rules
from domain.frozen import Frozen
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


class StoredCard(Frozen):
    filled: Mapping[Category, int]
    yahtzee_bonus: int

    @classmethod
    def of(cls, card: Scorecard) -> Self:
        return cls(filled=card.filled, yahtzee_bonus=card.yahtzee_bonus)

    def restored(self) -> Scorecard:
        return Scorecard(filled=self.filled, yahtzee_bonus=self.yahtzee_bonus)


class StoredPlayer(Frozen):
    name: str
    bot: Bot | None
    party: int
    metadata: Mapping[str, str]
    has_left: bool
    card: StoredCard
    roll_types: Mapping[Category, int]

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(
            name=player.name,
            bot=player.bot,
            party=player.party,
            metadata=player.metadata,
            has_left=player.has_left,
            card=StoredCard.of(player.card),
            roll_types=player.roll_types,
        )

    def restored(self) -> Player:
        return Player(
            name=self.name,
            bot=self.bot,
            party=self.party,
            metadata=self.metadata,
            has_left=self.has_left,
            card=self.card.restored(),
            roll_types=self.roll_types,
        )


class StoredSetup(Frozen):
    ruleset: RulesetName
    joker: Joker | None
    house_rules: StoredHouseRules | None
    seed: str | None = Field(repr=False)
    seeded: bool
    hints: bool
    turn_seconds: int | None
    has_lobby: bool
    seats: int | None
    competitive: bool
    metadata: Mapping[str, str]
    throws: tuple[Dice, ...] = Field(repr=False)
    party_base: int
    created_at: datetime | None
    players: tuple[StoredPlayer, ...]

    @classmethod
    def of(cls, setup: Setup) -> Self:
        return cls(
            ruleset=setup.rules.name,
            joker=setup.rules.joker,
            house_rules=stored_house_rules(setup.rules),
            seed=setup.seed,
            seeded=setup.seeded,
            hints=setup.hints,
            turn_seconds=setup.turn_seconds,
            has_lobby=setup.has_lobby,
            seats=setup.seats,
            competitive=setup.competitive,
            metadata=setup.metadata,
            throws=setup.throws,
            party_base=setup.party_base,
            created_at=setup.created_at,
            players=tuple(map(StoredPlayer.of, setup.players)),
        )

    def restored(self) -> Setup:
        return Setup(
            rules=restored_rules(self.ruleset, self.joker, self.house_rules),
            seed=self.seed,
            seeded=self.seeded,
            hints=self.hints,
            turn_seconds=self.turn_seconds,
            has_lobby=self.has_lobby,
            seats=self.seats,
            competitive=self.competitive,
            metadata=self.metadata,
            throws=self.throws,
            party_base=self.party_base,
            created_at=self.created_at,
            players=tuple(player.restored() for player in self.players),
        )


class StoredTurn(Frozen):
    seat: int
    rolls_left: int
    dice: Dice | None
    thrown: Thrown | None

    @classmethod
    def of(cls, turn: Turn) -> Self:
        return cls(seat=turn.seat, rolls_left=turn.rolls_left, dice=turn.dice, thrown=turn.thrown)

    def restored(self) -> Turn:
        return Turn(seat=self.seat, rolls_left=self.rolls_left, dice=self.dice, thrown=self.thrown)


class StoredGame(Frozen):
    setup: StoredSetup
    players: tuple[StoredPlayer, ...]
    version: int
    round: int
    turn: StoredTurn | None
    end_reason: EndReason | None
    undoable: int | None
    next_game_id: str | None
    throws_used: int
    finished_at: datetime | None

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(
            setup=StoredSetup.of(game.setup),
            players=tuple(map(StoredPlayer.of, game.players)),
            version=game.version,
            round=game.round,
            turn=StoredTurn.of(game.turn) if game.turn else None,
            end_reason=game.end_reason,
            undoable=game.undoable,
            next_game_id=game.next_game_id,
            throws_used=game.throws_used,
            finished_at=game.finished_at,
        )

    def restored(self) -> Game:
        return Game(
            setup=self.setup.restored(),
            players=tuple(player.restored() for player in self.players),
            version=self.version,
            round=self.round,
            turn=self.turn.restored() if self.turn else None,
            end_reason=self.end_reason,
            undoable=self.undoable,
            next_game_id=self.next_game_id,
            throws_used=self.throws_used,
            finished_at=self.finished_at,
        )


class StoredGameRecord(Frozen):
    format: Literal[2]
    game: StoredGame
    secret: str | None = Field(repr=False)
    expires_at: int
    deadline: int | None
    creation_receipt: str | None
    receipts: Mapping[str, str]

    @classmethod
    def of(cls, record: GameRecord) -> Self:
        return cls(
            format=FORMAT,
            game=StoredGame.of(record.game),
            secret=record.secret,
            expires_at=record.expires_at,
            deadline=record.deadline,
            creation_receipt=record.creation_receipt,
            receipts=record.receipts,
        )

    def restored(self) -> GameRecord:
        return GameRecord(
            game=self.game.restored(),
            secret=self.secret,
            expires_at=self.expires_at,
            deadline=self.deadline,
            creation_receipt=self.creation_receipt,
            receipts=self.receipts,
        )


class StoredSimulation(Frozen):
    format: Literal[2]
    simulation: Simulation
