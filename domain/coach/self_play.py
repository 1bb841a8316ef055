"""Many solo games side by side, a turn at a time, all played for points."""

import numpy as np

from domain.coach.keeps import ROW, Indices, thrown
from domain.coach.policy import TurnPolicy, batches
from domain.coach.position import Position
from domain.coach.solver import solution
from domain.rules.dice import DICE_COUNT, SIDES, in_order
from domain.rules.seeds import draw

_GAMES_AT_ONCE = 100_000  # More would share more states, but take more than some 30 MB.


class DiceStream:
    """Dice from a seed. NumPy keeps a bit generator's raw stream the same across versions."""

    def __init__(self, seed: str) -> None:
        self._generator = np.random.SFC64(draw(seed, "self-play"))

    def draw(self, games: int) -> Indices:
        """Five faces from 0 to 5 for each game, as `thrown` takes them."""
        number = (self._generator.random_raw(games) % SIDES**DICE_COUNT).astype(np.intp)
        return np.array(np.unravel_index(number, (SIDES,) * DICE_COUNT))


def self_play(position: Position, games: int, seed: str) -> Indices:
    """The final total of each game that is played on from the position."""
    stream = DiceStream(seed)
    sizes = [min(_GAMES_AT_ONCE, games - start) for start in range(0, games, _GAMES_AT_ONCE)]
    return np.concatenate([_play(position, size, stream) for size in sizes])


def _play(position: Position, games: int, stream: DiceStream) -> Indices:
    rules, card, dice, _ = position
    solved = solution(rules)
    states = solved.box_scores.states(card).repeat(games, axis=1)
    held = np.full(games, ROW[in_order(dice or ())])
    throws = position.throws_left
    for _ in range(len(rules.boxes) - len(card.filled)):
        drawn = [stream.draw(games) for _ in range(throws)]
        rows = np.empty(games, np.intp)
        for distinct, members, columns in batches(states):
            # Single precision is twice as fast, and errs only between choices that all but tie.
            policy = TurnPolicy(rules, solved, distinct, np.float32)
            keeps = held[members]
            for rolls_left in reversed(range(throws)):
                rolls = thrown(keeps, drawn[rolls_left].take(members, axis=1))
                keeps = policy.keeps(columns, rolls, rolls_left)
            rows[members] = policy.scores(columns, keeps)
        states = solved.box_scores.after(states, rows)
        held, throws = np.full(games, ROW[()]), rules.rolls_per_turn
    return solved.final_totals(states)
