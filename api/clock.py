"""Wall-clock time, which servers sharing a store must agree on."""

import time


def now_ms() -> int:
    return time.time_ns() // 1_000_000
