"""A TCP proxy in front of a server, which fails as a network can."""

import socket
import threading
from contextlib import suppress


class LossyProxy:
    """`lose(request)` is asked about each request. If true, it is served but the reply is lost.

    A loss cuts the connection, unless `silently` is set. `freeze` silences all that are now open.
    `unplug` cuts them, and any new ones until `plugged_in` is set again.
    """

    def __init__(self, target):
        self.lose = lambda request: False
        self.silently = False
        self.lost = 0
        self.plugged_in = True
        self.target = target
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open, self._doomed, self._frozen = set(), set(), set()
        self.port = self._listener.getsockname()[1]
        self.redis_url = f"redis://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener, *self._open)
        self._listener.close()

    def freeze(self):
        self._frozen |= self._open

    def unplug(self):
        self.plugged_in = False
        _hang_up(*self._open)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        self._open.add(client)
        if not self.plugged_in:
            _hang_up(client)
        address = ("127.0.0.1", self.target.port)
        with suppress(OSError), client, socket.create_connection(address) as server:
            replies = threading.Thread(
                target=self._pass_replies, args=[server, client], daemon=True
            )
            replies.start()
            with suppress(OSError):
                while (request := client.recv(65536)) and self.plugged_in:
                    if self.lose(request):
                        self._doomed.add(client)
                    server.sendall(request)
            _hang_up(server)
            replies.join()
        self._open.discard(client)

    def _pass_replies(self, server, client):
        with suppress(OSError):
            while reply := server.recv(65536):
                if client in self._doomed:
                    self.lost += 1
                    if not self.silently:
                        break
                elif client not in self._frozen:
                    client.sendall(reply)
        _hang_up(client)


def _hang_up(*sockets):
    for link in sockets:
        with suppress(OSError):
            link.shutdown(socket.SHUT_RDWR)
