"""Sending an answer's head and body together. uvicorn's two writes cost a tenth of a move more."""

import asyncio


class AnswerWriter:
    """Stands in for the transport of one request. The head of a stream is not held back."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head = b""
        self._has_begun = False

    def write(self, data: bytes) -> None:
        if not self._has_begun and b"\r\ncontent-length: " in data:
            self._head = data
        else:
            self._transport.write(self._head + data)
            self._head = b""
        self._has_begun = True

    def flush(self) -> None:
        """For an answer with no body after all, as to HEAD."""
        if self._head:
            self.write(b"")

    def close(self) -> None:
        self.flush()
        self._transport.close()

    def is_closing(self) -> bool:
        return self._transport.is_closing()
