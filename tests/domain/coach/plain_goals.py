"""The plain solver with the total in its state: final totals, and best play for a goal."""

from collections import Counter, defaultdict
from functools import cache, lru_cache
from itertools import product
from math import prod

from tests.domain.coach.plain_solver import Turn, is_cell, rolls_after, state_of, turn_from


def final_totals(card, rules, dice=(), rolls_left=0, *, saved=0, yahtzee_bonus=0):
    """The chance of each, when the first of the best choices for points is always taken."""
    throws = rolls_left + 1 if dice else rules.rolls + saved
    gains = _gains(rules, state_of(card, rules), dice, throws)
    return {rules.total(card, yahtzee_bonus) + gain: chance for gain, chance in gains.items()}


@cache
def _gains(rules, state, dice, throws):
    if len(state.filled) == len(rules.cells):
        return {0: 1}
    turn, endings, gains = turn_from(rules, state), Counter(), defaultdict(float)
    keeps = {dice: 1}
    for left in reversed(range(throws)):
        rolls = defaultdict(float)
        for keep, chance in keeps.items():
            for roll, p in rolls_after(keep, rules.dice):
                rolls[roll] += chance * p
        keeps = Counter()
        for roll, chance in rolls.items():
            choices = turn.choices(roll, left)
            best = max(choices, key=lambda choice: round(choices[choice], 4))
            if is_cell(best):
                endings[best, *turn.options(roll, left)[best], left * rules.saves] += chance
            else:
                keeps[best] += chance
    for (cell, points, extra, saved), chance in endings.items():
        now = turn.gain(cell, points, extra)
        for gain, p in _gains(rules, turn.after(cell, points), (), rules.rolls + saved).items():
            gains[now + gain] += chance * p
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
        super().__init__(rules, state)
        self.total, self.payoff = total, payoff

    def _score(self, cell, points, extra, saved):
        after, total = self.after(cell, points), self.total + self.gain(cell, points, extra)
        if len(after.filled) == len(self.rules.cells):
            return self.payoff(total)
        return _goal_turn(self.rules, after, total, self.payoff).start(saved)


_goal_turn = lru_cache(500)(GoalTurn)


def goal_turn_on(card, rules, payoff, yahtzee_bonus=0):
    return GoalTurn(rules, state_of(card, rules), rules.total(card, yahtzee_bonus), payoff)
