"""Sorting and generating digits."""

from collections.abc import Sequence

from domain.frozen import Frozen
from domain.rules.seeds import draw
from domain.sorting import counting_sort

MAX_SORTED_DIGITS = 250_000
MAX_GENERATED_DIGITS = 1000


def sorted_text(digits: str) -> str:
    return " ".join(counting_sort(digits))


def generate(seed: str, count: int) -> list[int]:
    return [draw(seed, f"digit:{number}") % 10 for number in range(1, count + 1)]


class DigitStep(Frozen):
    """One digit, and the sorted string once it has been added."""

    count: int
    digit: int
    sorted_text: str


def sorting_steps(digits: Sequence[int]) -> list[DigitStep]:
    run = "".join(map(str, digits))
    return [
        DigitStep(count=count, digit=digit, sorted_text=sorted_text(run[:count]))
        for count, digit in enumerate(digits, start=1)
    ]
