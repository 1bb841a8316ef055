"""Finding a server's worker processes. Needs Linux."""

from contextlib import suppress
from pathlib import Path

from tests.support.processes import Process


def children(server: Process) -> list[int]:
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # Any process may end at any time.
            if int(stat.read_text().rpartition(")")[2].split()[1]) == server.child.pid:
                found.append(int(stat.parent.name))
    return found
