"""Best play for a goal: the solver's induction, with the chance of success at the end.

Here the total matters, so a table covers only the states that one card can still reach.
"""

from collections.abc import Iterator

import numpy as np

from domain.coach.bounded_cache import BoundedCache
from domain.coach.box_scores import packed, unpacked
from domain.coach.goals import Payoff
from domain.coach.keeps import BATCH, Indices, Values, turn_values
from domain.coach.values import StateValues
from domain.rules.ruleset import Ruleset
from domain.rules.scorecard import Scorecard

_CACHE_BYTES = 32 * 2**20
_BYTES_BESIDE_THE_TABLE = 2**16


class Endgame:
    def __init__(self, rules: Ruleset, card: Scorecard, payoff: Payoff) -> None:
        values = StateValues(rules)
        self._box_scores = values.box_scores
        self._highest_total = max(payoff.high, 0)
        levels = [self._keys(self._box_scores.states(card))]
        for _ in range(len(rules.boxes) - len(card.filled)):
            reached = [_distinct(self._successors(states)[2]) for states in _batches(levels[-1])]
            levels.append(_distinct(np.concatenate(reached)))
        self._states = np.sort(np.concatenate(levels))
        self._chances = payoff.of(values.final_totals(unpacked(self._states)))
        for level in reversed(levels[:-1]):
            for states in _batches(level):
                final = self._box_scores.roll_values(states[0], self.score_values(states))
                places = self._states.searchsorted(packed(states))
                self._chances[places] = turn_values(final, rules.rolls_per_turn)

    @property
    def size(self) -> int:
        return self._states.nbytes + self._chances.nbytes + _BYTES_BESIDE_THE_TABLE

    def chance(self, card: Scorecard) -> float | None:
        """Between turns. None for a card that this table does not cover."""
        [key] = self._keys(self._box_scores.states(card))
        place = min(self._states.searchsorted(key), len(self._states) - 1)
        return float(self._chances[place]) if self._states[place] == key else None

    def score_values(self, states: Indices) -> Values:
        """The chance after each box score; minus infinity where it is not legal."""
        rows, columns, keys = self._successors(states)
        after = np.full((self._box_scores.effects.shape[1], states.shape[1]), -np.inf)
        after[rows, columns] = self._chances.take(self._states.searchsorted(keys))
        return after

    def _successors(self, states: Indices) -> tuple[Indices, Indices, Indices]:
        """Each box score that is open to each state, and the state that it leads to."""
        rows, columns = divmod(
            np.flatnonzero(self._box_scores.open_rows(states[0])), states.shape[1]
        )
        return rows, columns, self._keys(self._box_scores.after(states.take(columns, axis=1), rows))

    def _keys(self, states: Indices) -> Indices:
        """Totals beyond the highest that matters count as one."""
        return packed(np.vstack([states[:3], np.minimum(states[3], self._highest_total)]))


_tables: BoundedCache[tuple[object, object], Endgame] = BoundedCache(_CACHE_BYTES)


def endgame(rules: Ruleset, card: Scorecard, payoff: Payoff) -> Endgame:
    """A table from an earlier turn if one covers the card, or else a new one."""
    goal = payoff.low, payoff.chances.tobytes(), rules.essentials
    table = _tables.find(lambda key, table: key[0] == goal and table.chance(card) is not None)
    if table is None:
        table = Endgame(rules, card, payoff)
        _tables.put((goal, id(table)), table, table.size + payoff.chances.nbytes)
    return table


def _batches(keys: Indices) -> Iterator[Indices]:
    return (unpacked(keys[start : start + BATCH]) for start in range(0, len(keys), BATCH))


def _distinct(keys: Indices) -> Indices:
    """In ascending order. Asking for the counts has NumPy sort, five times as fast as it hashes."""
    return np.unique(keys, return_counts=True)[0]
