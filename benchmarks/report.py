"""How every benchmark states a figure against its bar."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """One figure. With neither bound it is context for the figures around it."""

    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)

    def __str__(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        bar = " and ".join(f"{word} {at:g}" for word, at in bounds.items() if at is not None)
        verdict = f"{'MISS' if self.missed else 'ok'}: {bar}" if bar else ""
        figure = f"{self.value:,.{2 if self.value < 1000 else 0}f} {self.unit}"
        return f"{self.name:<62} {figure:<16} {verdict:<20} {self.note}".rstrip()


def main(*measures: Callable[[], Iterable[Result]]) -> None:
    """Print each figure as it comes, and exit with 1 if any missed its bar."""
    missed = False
    for measure in measures:
        for result in measure():
            print(result, flush=True)
            missed |= result.missed
    raise SystemExit(missed)
