"""A stretch of network between clients and a server, which a test can break."""

import socket
from contextlib import suppress
from threading import Event, Thread


class Relay:
    """Clients dial it as they would the server. While it is `broken`, it hangs up on each at once."""

    def __init__(self, server):
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._ends, self._silenced = [], set()
        self.broken = False
        # While it is clear, nothing more is read from either end.
        self.flowing = Event()
        self.flowing.set()
        Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.flowing.set()
        for end in (self._listener, *self._ends):
            _hang_up(end)
            end.close()

    def cut(self):
        """Closes the connections of the moment."""
        for end in self._ends[:]:
            _hang_up(end)

    def fall_silent(self):
        """The connections of the moment carry nothing more, not even the news that one end has closed."""
        self._silenced.update(self._ends)

    def interject(self, data):
        """Sends it to the server, as if from the latest client."""
        self._ends[-1].sendall(data)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                with suppress(OSError):
                    if not self.broken:
                        self._connect(near)
                        continue
                near.close()

    def _connect(self, near):
        far = socket.create_connection(("127.0.0.1", self._server.port))
        self._ends += [near, far]
        for ends in ((near, far), (far, near)):
            ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and source not in self._silenced:
                sink.sendall(data)
                self.flowing.wait()
        if source not in self._silenced:
            _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
