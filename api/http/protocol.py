"""uvicorn's fast HTTP parser, with the gaps closed that would reach users."""

import httptools
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from api.errors import ServiceError
from api.http.problems import problem_response

MAX_HEAD_BYTES = 2**16


class HttpProtocol(HttpToolsProtocol):
    _head_bytes: int | None = None
    """How much has come of a request's head, while it is incomplete."""
    _offers_upgrade = False

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data:
            try:
                self.parser.feed_data(data)
                break
            except httptools.HttpParserError:
                self.send_400_response("The request is not valid HTTP.")
                return
            except httptools.HttpParserUpgrade as upgrade:
                data = self._declining_upgrade() + data[upgrade.args[0] :]
        if self._head_bytes is not None:
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES:
                self.send_400_response(f"The URL and headers are over {MAX_HEAD_BYTES:,} bytes.")

    def on_message_begin(self) -> None:
        self._head_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._offers_upgrade = self.parser.should_upgrade() and b"upgrade" in dict(self.headers)
        if not self._offers_upgrade:
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self._offers_upgrade:
            super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        response = problem_response(ServiceError("malformed_request", msg), {"connection": "close"})
        head = b"".join(b"%b: %b\r\n" % header for header in response.raw_headers)
        self.transport.write(STATUS_LINE[400] + head + b"\r\n" + response.body)
        self.transport.close()

    def shutdown(self) -> None:
        if self.transport.get_write_buffer_size():
            self.transport.abort()  # A client that has stopped reading must not delay the stop.
        else:
            super().shutdown()

    def _declining_upgrade(self) -> bytes:
        """The request's head without its offer, to be parsed again by a new parser.

        `curl --http2` and Java's client offer HTTP/2 in plain requests. The parser takes the body
        of such a request for the new protocol, and would pass it on as empty.
        """
        if not self._offers_upgrade:
            return b""
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        self.parser = httptools.HttpRequestParser(self)
        headers = b"".join(b"%b: %b\r\n" % pair for pair in self.headers if pair[0] != b"upgrade")
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, headers)
