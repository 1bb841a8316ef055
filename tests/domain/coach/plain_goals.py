"""The plain solver with the total in its state: final totals, and best play for a goal."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod

from tests.domain.coach.plain_solver import Turn, rolls_after, state_of
from tests.domain.plain_rules import UPPER


def total_of(card, rules):
    scores = {box: points for box, points in card["scores"].items() if points is not None}
    bonus = rules.bonus * (sum(scores.get(box, 0) for box in UPPER) >= rules.threshold)
    return sum(scores.values()) + bonus + card.get("yahtzee_bonus", 0)


def final_totals(card, rules, dice=(), rolls_left=0):
    """The chance of each, when the first of the best choices for points is always taken."""
    gains = _gains(rules, state_of(card["scores"], rules), dice, rolls_left)
    return {total_of(card, rules) + gain: chance for gain, chance in gains.items()}


@cache
def _gains(rules, state, dice=(), rolls_left=0):
    if not state[0]:
        return {0: 1}
    turn, endings, gains = Turn(rules, *state), Counter(), Counter()
    keeps = {dice: 1}
    for left in range(rolls_left if dice else rules.rolls - 1, -1, -1):
        rolls = Counter()
        for keep, chance in keeps.items():
            rolls.update({roll: chance * p for roll, p in rolls_after(keep)})
        keeps = Counter()
        for roll, chance in rolls.items():
            choices = turn.choices(roll, left)
            best = max(choices, key=lambda choice: round(choices[choice], 4))
            if isinstance(best, tuple):
                keeps[best] += chance
            else:
                endings[best, *rules.options(state[0], roll, state[2])[best]] += chance
    for ending, chance in endings.items():
        later = _gains(rules, turn.after(*ending[:2]))
        gains.update({turn.gain(*ending) + gain: chance * p for gain, p in later.items()})
    return gains


def share_of_the_win(opponents):
    """As a function of one's own total, by going through every way that the others can end."""
    ways = [
        (dict(Counter(t for t, _ in way)), prod(p for _, p in way))
        for way in product(*(o.items() for o in opponents))
    ]

    @cache
    def share(total):
        return sum(p / (1 + counts.get(total, 0)) for counts, p in ways if max(counts) <= total)

    return share


class GoalTurn(Turn):
    """Its choices are worth their chance of the goal, which is `payoff` of the final total."""

    def __init__(self, rules, state, total, payoff):
        super().__init__(rules, *state)
        self.total, self.payoff = total, payoff

    def _score(self, box, points, extra):
        total = self.total + self.gain(box, points, extra)
        return _chance(self.rules, self.after(box, points), total, self.payoff)


@cache
def _chance(rules, state, total, payoff):
    return (
        GoalTurn(rules, state, total, payoff).keep((), rules.rolls) if state[0] else payoff(total)
    )


def goal_turn_on(card, rules, payoff):
    return GoalTurn(rules, state_of(card["scores"], rules), total_of(card, rules), payoff)
