"""Every rule set and house rule, written apart from the project's: it matches text and shapes."""

import random
import re
from functools import cache

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
KINDS = ("one_pair", "two_pairs", "three_of_a_kind", "four_of_a_kind")
STRAIGHTS = ("small_straight", "large_straight")
EVERY_BOX = (*UPPER, *KINDS, *STRAIGHTS, "full_house", "chance", "yahtzee")
BEST_FIRST = "yahtzee four_of_a_kind full_house three_of_a_kind large_straight small_straight"
BEST_FIRST += " two_pairs one_pair"

_YATZY = {
    **{box: {"pays": "matched_dice"} for box in KINDS},
    "small_straight": {"pays": 15, "run": "exact"},
    "large_straight": {"pays": 20, "run": "exact"},
    "full_house": {"pays": "all_dice"},
    "chance": {"pays": "all_dice"},
    "yahtzee": {"pays": 50},
}
_LOWER = {
    "yatzy": _YATZY,
    "official": {
        "three_of_a_kind": {"pays": "all_dice"},
        "four_of_a_kind": {"pays": "all_dice"},
        "full_house": {"pays": 25},
        "small_straight": {"pays": 30, "run": "any"},
        "large_straight": {"pays": 40, "run": "any"},
        "yahtzee": {"pays": 50},
        "chance": {"pays": "all_dice"},
    },
    "yacht": {
        "full_house": {"pays": "all_dice"},
        "four_of_a_kind": {"pays": "matched_dice"},
        "small_straight": {"pays": 30, "run": "exact"},
        "large_straight": {"pays": 30, "run": "exact"},
        "chance": {"pays": "all_dice"},
        "yahtzee": {"pays": 50},
    },
}
# On the dice in descending order. What a pattern captures is the matched dice.
_PATTERNS = {
    "one_pair": r"((.)\2)",
    "two_pairs": r"((.)\2).*?((?!\2)(.)\4)",
    "three_of_a_kind": r"((.)\2\2)",
    "four_of_a_kind": r"((.)\2\2\2)",
    "full_house": r"(.)\1\1(?!\1)(.)\2|(.)\3(?!\3)(.)\4\4",
    "yahtzee": r"(.)\1{4}",
    "chance": "",
    ("small_straight", "any"): "4+3+2+1|5+4+3+2|6+5+4+3",
    ("large_straight", "any"): "54321|65432",
    ("small_straight", "exact"): "54321",
    ("large_straight", "exact"): "65432",
}


class PlainRules:
    """Takes what a request would."""

    def __init__(self, ruleset="official", joker=None, house_rules=None):
        house, official = house_rules or {}, ruleset == "official"
        boxes = house.get("boxes") or (*UPPER, *_LOWER[ruleset])
        boxes = [box if isinstance(box, dict) else {"category": box} for box in boxes]
        known = {**_YATZY, **_LOWER[ruleset]}
        self.boxes = {box["category"]: known.get(box["category"], {}) | box for box in boxes}
        self.rolls = house.get("rolls_per_turn", 3)
        self.bonus = house.get("upper_bonus", {"official": 35, "yatzy": 50, "yacht": 0}[ruleset])
        self.threshold = house.get("upper_bonus_threshold", 63)
        self.extra = house.get("yahtzee_bonus", 100 * official)
        self.joker = joker or (
            "forced" if official and {*UPPER, "yahtzee"} <= {*self.boxes} else "none"
        )
        self.points = cache(self._points)

    def _points(self, box, roll, wild=False):
        if box in UPPER:
            return sum(face for face in roll if face == UPPER.index(box) + 1)
        rule, text = self.boxes[box], "".join(map(str, sorted(roll, reverse=True)))
        found = re.search(_PATTERNS[(box, rule["run"]) if box in STRAIGHTS else box], text)
        also = (wild and box in ("full_house", *STRAIGHTS)) or (
            rule.get("five_alike") and len(set(roll)) == 1
        )
        if not (found or also):
            return 0
        if rule["pays"] == "matched_dice":
            return sum(map(int, "".join(found.groups()[::2])))
        return sum(roll) if rule["pays"] == "all_dice" else rule["pays"]

    def roll_type(self, roll):
        shown = (box for box in BEST_FIRST.split() if box in self.boxes and self.points(box, roll))
        return next(shown, "chance")

    def options(self, open_boxes, roll, earns):
        """For each legal box in the card's order: its points, and any bonus for the Yahtzee."""
        extra = len(set(roll)) == 1 and "yahtzee" in self.boxes and "yahtzee" not in open_boxes
        own_box, legal = UPPER[roll[0] - 1], open_boxes
        if extra and self.joker == "forced":
            legal = legal & {own_box} or legal - set(UPPER) or legal
        wild = extra and self.joker != "none" and own_box not in open_boxes
        bonus = self.extra * (extra and earns)
        return {box: (self.points(box, roll, wild), bonus) for box in self.boxes if box in legal}


def random_rules(seed):
    """A request's rule fields. The seed picks the kind of card, so that each kind comes up."""
    rng = random.Random(seed)
    ruleset, joker = rng.choice(["official", "yatzy", "yacht"]), None
    names = rng.sample(EVERY_BOX, rng.randint(2, 6))
    match seed % 6:
        case 0:
            names = names[:1]
        case 1:
            names = rng.sample(EVERY_BOX[6:], rng.randint(2, 6))
        case 2:
            names = rng.sample(UPPER, rng.randint(2, 6))
        case 3 | 4:
            names = list(dict.fromkeys([*names[:4], *UPPER, "yahtzee"]))
            ruleset, joker = "official", rng.choice(["forced", "free", "none"])
    rng.shuffle(names)
    house = {"rolls_per_turn": seed % 5 + 1, "boxes": [_random_box(rng, name) for name in names]}
    if most := sum(5 * (UPPER.index(name) + 1) for name in names if name in UPPER):
        house["upper_bonus"] = rng.choice([0, 20, 1000])
        house["upper_bonus_threshold"] = rng.randint(max(most // 3, 1), most * 3 // 4)
    if ruleset == "official" and "yahtzee" in names:
        house["yahtzee_bonus"] = rng.choice([0, 50, 1000])
    return {"ruleset": ruleset, "joker": joker, "house_rules": house}


def _random_box(rng, name):
    choices = {"label": [f"Box {EVERY_BOX.index(name)}"]}
    if name not in (*UPPER, "chance"):
        choices["pays"] = [rng.randint(1, 60), "all_dice", *["matched_dice"] * (name in KINDS)]
    if name in STRAIGHTS:
        choices["run"] = ["any", "exact"]
    if name == "full_house":
        choices["five_alike"] = [True, False]
    changes = {key: rng.choice(each) for key, each in choices.items() if rng.random() < 0.6}
    return {"category": name, **changes} if changes else name
