"""A slow solver that shares nothing with the project: its own rules, plain recursion, no arrays."""

from collections import Counter
from functools import cache
from itertools import combinations, product

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
LOWER = (
    "three_of_a_kind",
    "four_of_a_kind",
    "full_house",
    "small_straight",
    "large_straight",
    "yahtzee",
    "chance",
)


@cache
def rolls_after(keep):
    throws = list(product(range(1, 7), repeat=5 - len(keep)))
    counts = Counter(tuple(sorted(keep + throw)) for throw in throws)
    return [(roll, count / len(throws)) for roll, count in counts.items()]


@cache
def rerolls(roll):
    return {keep for size in range(5) for keep in combinations(roll, size)}


@cache
def points(box, roll, wild):
    if box in UPPER:
        return sum(face for face in roll if face == UPPER.index(box) + 1)
    groups = sorted(Counter(roll).values())
    faces = "".join(map(str, sorted(set(roll))))
    return {
        "three_of_a_kind": sum(roll) * (groups[-1] >= 3),
        "four_of_a_kind": sum(roll) * (groups[-1] >= 4),
        "full_house": 25 * (wild or groups == [2, 3]),
        "small_straight": 30 * (wild or any(run in faces for run in ("1234", "2345", "3456"))),
        "large_straight": 40 * (wild or faces in ("12345", "23456")),
        "yahtzee": 50 * (groups == [5]),
        "chance": sum(roll),
    }[box]


class Turn:
    """The points still to come from one turn on or, if `alone`, from that turn only."""

    def __init__(self, joker, open_boxes, subtotal, has_fifty, alone=False):
        self.joker, self.open_boxes, self.alone = joker, open_boxes, alone
        self.subtotal, self.has_fifty = subtotal, has_fifty
        self.keep = cache(self._keep)
        self.best = cache(self._best)

    def choices(self, roll, rolls_left):
        """By box or by keep."""
        keeps = rerolls(roll) if rolls_left else ()
        return self._scores(roll) | {keep: self.keep(keep, rolls_left) for keep in keeps}

    def _best(self, roll, rolls_left):
        return max(self.choices(roll, rolls_left).values())

    def _keep(self, keep, rolls_left):
        return sum(chance * self.best(roll, rolls_left - 1) for roll, chance in rolls_after(keep))

    def _scores(self, roll):
        extra = len(set(roll)) == 1 and "yahtzee" not in self.open_boxes
        own_box = UPPER[roll[0] - 1]
        legal = self.open_boxes
        if extra and self.joker == "forced":
            legal = legal & {own_box} or legal & set(LOWER) or legal
        wild = extra and own_box not in self.open_boxes
        bonus = 100 * (extra and self.has_fifty)
        return {box: bonus + self._score(box, points(box, roll, wild)) for box in legal}

    def _score(self, box, scored):
        subtotal = self.subtotal + scored * (box in UPPER)
        gain = scored + 35 * (self.subtotal < 63 <= subtotal)
        if self.alone:
            return gain
        has_fifty = self.has_fifty or (box, scored) == ("yahtzee", 50)
        return gain + to_come(self.joker, self.open_boxes - {box}, min(subtotal, 63), has_fifty)


@cache
def to_come(joker, open_boxes, subtotal, has_fifty):
    return Turn(joker, open_boxes, subtotal, has_fifty).keep((), 3) if open_boxes else 0


def turn_on(scores, joker, alone=False):
    open_boxes = frozenset(box for box in UPPER + LOWER if scores.get(box) is None)
    subtotal = sum(scores.get(box) or 0 for box in UPPER)
    return Turn(joker, open_boxes, subtotal, scores.get("yahtzee") == 50, alone)
