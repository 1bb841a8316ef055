"""A slow solver that shares nothing with the project: its own rules, plain recursion, no arrays."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from tests.domain.plain_rules import UPPER, PlainRules

OFFICIAL = {joker: PlainRules(joker=joker) for joker in ("forced", "free")}


@cache
def rolls_after(keep):
    throws = list(product(range(1, 7), repeat=5 - len(keep)))
    counts = Counter(tuple(sorted(keep + throw)) for throw in throws)
    return [(roll, count / len(throws)) for roll, count in counts.items()]


@cache
def rerolls(roll):
    return list(dict.fromkeys(k for size in range(4, -1, -1) for k in combinations(roll, size)))


class Turn:
    """The points still to come from one turn on or, if `alone`, from that turn only."""

    def __init__(self, rules, open_boxes, subtotal, earns, alone=False):
        self.rules, self.open_boxes, self.alone = rules, open_boxes, alone
        self.subtotal, self.earns = subtotal, earns
        self.keep = cache(self._keep)
        self.best = cache(self._best)
        self.scores = cache(self._scores)

    def choices(self, roll, rolls_left):
        """By box or by keep, in the order in which the coach breaks ties."""
        keeps = rerolls(roll) if rolls_left else ()
        return self.scores(roll) | {keep: self.keep(keep, rolls_left) for keep in keeps}

    def after(self, box, points):
        """The open boxes, upper subtotal and right to Yahtzee bonuses after this score."""
        subtotal = min(self.subtotal + points * (box in UPPER), self.rules.threshold)
        return self.open_boxes - {box}, subtotal, self.earns or (box == "yahtzee" and points > 0)

    def gain(self, box, points, extra):
        won = self.subtotal < self.rules.threshold <= self.after(box, points)[1]
        return points + extra + self.rules.bonus * won

    def _best(self, roll, rolls_left):
        return max(self.choices(roll, rolls_left).values())

    def _keep(self, keep, rolls_left):
        return sum(chance * self.best(roll, rolls_left - 1) for roll, chance in rolls_after(keep))

    def _scores(self, roll):
        options = self.rules.options(self.open_boxes, roll, self.earns)
        return {box: self._score(box, *option) for box, option in options.items()}

    def _score(self, box, points, extra):
        later = 0 if self.alone else to_come(self.rules, *self.after(box, points))
        return self.gain(box, points, extra) + later


@cache
def to_come(rules, open_boxes, subtotal, earns):
    return Turn(rules, open_boxes, subtotal, earns).keep((), rules.rolls) if open_boxes else 0


def state_of(scores, rules):
    open_boxes = frozenset(box for box in rules.boxes if scores.get(box) is None)
    subtotal = min(sum(scores.get(box) or 0 for box in UPPER), rules.threshold)
    return open_boxes, subtotal, bool(scores.get("yahtzee"))


def turn_on(scores, rules, alone=False):
    """`rules` may also be the joker rule of an official game."""
    rules = OFFICIAL.get(rules, rules)
    return Turn(rules, *state_of(scores, rules), alone)
