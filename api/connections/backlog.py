"""What a client has sent and the parser has not yet seen."""

import asyncio
from collections.abc import Callable

from uvicorn.protocols.http.flow_control import FlowControl

MAX_BACKLOG_BYTES = 2**16


class Backlog(FlowControl):
    """Turns uvicorn's pauses into pauses of the parser. The socket pauses only when this is full.

    uvicorn's own flow control resumes reading whenever the app asks for a body, however many
    requests are queued. It also pauses the socket at once, which hides a client's disconnection.
    """

    def __init__(self, transport: asyncio.Transport, parse: Callable[[], None]) -> None:
        super().__init__(transport)
        self.data = bytearray()
        self._socket = transport
        self._parse = parse
        self._full = False

    def pause_reading(self) -> None:
        self.read_paused = True

    def resume_reading(self) -> None:
        self.read_paused = False
        if self.data:
            self._parse()

    def regulate(self) -> None:
        """Pauses or resumes the socket. Call this when `data` has changed."""
        if self._full != (len(self.data) > MAX_BACKLOG_BYTES):
            self._full = not self._full
            if self._full:
                self._socket.pause_reading()
            else:
                self._socket.resume_reading()
