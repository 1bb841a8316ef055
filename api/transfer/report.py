"""What an export or import tells the operator, on standard error."""

import sys
import time
from collections import Counter

_REDRAW_SECONDS = 0.1


class Report:
    def __init__(self, *outcomes: str, show_progress: bool) -> None:
        self.counts = Counter(dict.fromkeys(outcomes, 0))
        self._show_progress = show_progress
        self._next_redraw = 0.0
        self._width = 0

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {outcome}" for outcome, count in self.counts.items())

    def progress(self, text: str) -> None:
        """Shows text that the next progress or message replaces."""
        if self._show_progress and time.monotonic() >= self._next_redraw:
            self._next_redraw = time.monotonic() + _REDRAW_SECONDS
            print(text.ljust(self._width), end="\r", file=sys.stderr, flush=True)
            self._width = len(text)

    def say(self, text: str) -> None:
        print(text.ljust(self._width), file=sys.stderr)
        self._width = 0
