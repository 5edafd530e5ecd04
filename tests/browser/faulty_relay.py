"""Relays traffic between a device and the server on loopback, and imitates the faults of bad Wi-Fi."""

import socket
import threading
from contextlib import suppress

_QUESTIONS = (b"/advice ", b"/path ")


class Relay:
    """A TCP relay that a device uses as its server. While `is_dark` is set, it silently drops requests."""

    def __init__(self, server):
        self._server_port, self.key, self.ask = server.port, server.key, server.ask
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.is_dark = False
        self._losing, self.has_lost = None, threading.Event()
        self._sockets = []
        threading.Thread(target=self._accept, daemon=True).start()

    def lose_the_next_reply(self, *, hangs_up=False, goes_dark=False):
        """Drops the reply to the next POST that could change something, and then sets `has_lost`."""
        self.has_lost.clear()
        self._losing = (hangs_up, goes_dark)

    def hang_up(self):
        """Closes every connection, as the server does with an idle one."""
        sockets, self._sockets = self._sockets, []
        _end(*sockets)

    def close(self):
        _end(self._listener)
        self.hang_up()

    def _accept(self):
        with suppress(OSError):
            while True:
                device, _ = self._listener.accept()
                try:
                    server = socket.create_connection(("127.0.0.1", self._server_port))
                except OSError:
                    _end(device)
                    continue
                self._sockets += [device, server]
                lost = []
                for carry in (self._carry_requests, self._carry_replies):
                    threading.Thread(target=carry, args=(device, server, lost), daemon=True).start()

    def _carry_requests(self, device, server, lost):
        with suppress(OSError):
            while data := device.recv(1 << 16):
                line = data.partition(b"\r\n")[0]
                if self.is_dark:
                    continue
                if self._losing and line.startswith(b"POST ") and not any(q in line for q in _QUESTIONS):
                    lost.append(self._losing)
                    self._losing = None
                server.sendall(data)
        _end(device, server)

    def _carry_replies(self, device, server, lost):
        is_dead = False
        with suppress(OSError):
            while data := server.recv(1 << 16):
                if lost:
                    hangs_up, self.is_dark = lost.pop()
                    is_dead = True
                    self.has_lost.set()
                    if hangs_up:
                        break
                if not is_dead:
                    device.sendall(data)
        _end(device, server)


def _end(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()
