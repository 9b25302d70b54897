"""A network between a browser and a server on loopback, which counts bytes and can go dead."""

import socket
import threading
from contextlib import contextmanager, suppress


class Tunnel:
    def __init__(self, listener, port):
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.downloaded = 0
        self._listener, self._port = listener, port
        self._sockets, self._dead = [], set()

    def go_dead(self):
        """Every connection so far passes nothing more, and neither end is told."""
        self._dead.update(self._sockets)

    def serve(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection(("127.0.0.1", self._port))
                except ConnectionRefusedError:  # the server is restarting
                    near.close()
                    continue
                self._sockets += [near, far]
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def close(self):
        for end in (self._listener, *self._sockets):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _pass_on(self, source, sink, is_download):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            while data := source.recv(65536):
                if source not in self._dead:
                    self.downloaded += len(data) * is_download
                    sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)


@contextmanager
def tunnel_to(port):
    tunnel = Tunnel(socket.create_server(("127.0.0.1", 0)), port)
    threading.Thread(target=tunnel.serve, daemon=True).start()
    try:
        yield tunnel
    finally:
        tunnel.close()
