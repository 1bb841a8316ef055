"""The chance of each final total when playing for points: exact in the endgame, else sampled."""

from typing import NamedTuple

import numpy as np

from domain.coach.bounded_cache import BoundedCache
from domain.coach.box_scores import packed, unpacked
from domain.coach.keeps import KEEPS, ROW, Indices, Values, chances_after_throw
from domain.coach.policy import TurnPolicy, batches
from domain.coach.position import Position
from domain.coach.self_play import self_play
from domain.coach.solver import solution
from domain.rules.dice import in_order

# By the Dvoretzky-Kiefer-Wolfowitz inequality, fewer than one such sample in 7,000 is off by 0.02
# in the chance of reaching any total.
SAMPLED_GAMES = 12_000

_STATES_AT_ONCE = 24  # Each has a choice for all 252 rolls, so few fit the CPU's cache.
_CACHE_BYTES = 16 * 2**20
_BYTES_A_KEY = 2048


class Distribution(NamedTuple):
    totals: Indices
    """Ascending."""
    probabilities: Values
    exact: bool

    @classmethod
    def certain(cls, total: int) -> "Distribution":
        return cls(np.array([total]), np.ones(1), exact=True)


_gains: BoundedCache[object, Distribution] = BoundedCache(_CACHE_BYTES)


def distribution(position: Position) -> Distribution:
    """The same each time. Cards that differ only in their totals share the work."""
    rules, card, dice, rolls_left = position
    *state, total = solution(rules).box_scores.states(card)[:, 0].tolist()
    key = (rules.essentials, rules.categories, *state, in_order(dice or ()), rolls_left)
    if (gains := _gains.get(key)) is None:
        found = _exact(position) if position.is_endgame else _sampled(position)
        gains = found._replace(totals=found.totals - total)
        _gains.put(key, gains, 2 * gains.totals.nbytes + _BYTES_A_KEY)
    return gains._replace(totals=gains.totals + total)


def _sampled(position: Position) -> Distribution:
    totals, counts = np.unique(self_play(position, SAMPLED_GAMES, "forecast"), return_counts=True)
    return Distribution(totals, counts / SAMPLED_GAMES, exact=False)


def _exact(position: Position) -> Distribution:
    rules, card, dice, _ = position
    solved = solution(rules)
    states = solved.box_scores.states(card)
    chances: Values = np.ones(1)
    held = ROW[in_order(dice or ())]
    throws = position.throws_left
    for _ in range(len(rules.boxes) - len(card.filled)):
        reached, weights = [], []
        for distinct, members, columns in batches(states, _STATES_AT_ONCE):
            endings = _endings(TurnPolicy(rules, solved, distinct), held, throws)[:, columns]
            rows, places = endings.nonzero()
            reached.append(packed(solved.box_scores.after(states[:, members[places]], rows)))
            weights.append(endings[rows, places] * chances[members[places]])
        keys, chances = _summed(np.concatenate(reached), np.concatenate(weights))
        states = unpacked(keys)
        held, throws = ROW[()], rules.rolls_per_turn
    return Distribution(*_summed(solved.final_totals(states), chances), exact=True)


def _endings(policy: TurnPolicy, held: int, throws: int) -> Values:
    """For each of the policy's states, the chance that its turn ends with each box score."""
    score_rows, width = policy.after_score.shape
    chances: Values = np.zeros((len(KEEPS), width))
    chances[held] = 1
    for rolls_left in reversed(range(throws)):
        of_rolls = chances_after_throw(chances)
        rolls, columns = of_rolls.nonzero()
        chosen = (
            policy.keeps(columns, rolls, rolls_left)
            if rolls_left
            else policy.scores(columns, rolls)
        )
        height = len(KEEPS) if rolls_left else score_rows
        chances = _added_up(chosen * width + columns, of_rolls[rolls, columns], height * width)
        chances = chances.reshape(height, width)
    return chances


def _summed(keys: Indices, weights: Values) -> tuple[Indices, Values]:
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, _added_up(places, weights, len(distinct))


def _added_up(places: Indices, weights: Values, length: int) -> Values:
    return np.bincount(places, weights, length).astype(np.float64, copy=False)
