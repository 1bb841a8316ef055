"""A TCP proxy in front of Redis that can lose its replies."""

import socket
import threading
from contextlib import suppress


class LossyProxy:
    """`lose(request)` is asked about each request. If true, Redis runs it but the reply is lost.

    A loss cuts the connection, unless `silently` is set. `freeze` silences all that are now open.
    """

    def __init__(self, redis):
        self.lose = lambda request: False
        self.silently = False
        self.lost = 0
        self.redis = redis
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open, self._doomed, self._frozen = set(), set(), set()
        self.url = f"redis://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener, *self._open)
        self._listener.close()

    def freeze(self):
        self._frozen |= self._open

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        self._open.add(client)
        target = ("127.0.0.1", self.redis.port)
        with suppress(OSError), client, socket.create_connection(target) as redis:
            replies = threading.Thread(target=self._pass_replies, args=[redis, client], daemon=True)
            replies.start()
            with suppress(OSError):
                while request := client.recv(65536):
                    if self.lose(request):
                        self._doomed.add(client)
                    redis.sendall(request)
            _hang_up(redis)
            replies.join()
        self._open.discard(client)

    def _pass_replies(self, redis, client):
        with suppress(OSError):
            while reply := redis.recv(65536):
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
