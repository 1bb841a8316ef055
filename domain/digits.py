"""Sorting and generating digits. The sort counts; it never compares."""

from collections.abc import Sequence

from domain.frozen import Frozen
from domain.seeds import draw

MAX_SORTED_DIGITS = 250_000
MAX_GENERATED_DIGITS = 1000


def counting_sort(digits: str) -> str:
    """Put an unbroken run of the characters 0-9 in ascending order."""
    return "".join(digit * digits.count(digit) for digit in "0123456789")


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
