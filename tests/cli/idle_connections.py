"""A device that has gone to sleep without closing its connections."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from tests.cli.server import Server


@contextmanager
def asleep(server: Server, game: str) -> Iterator[None]:
    """A browser's six connections: three idle, two stopped in mid-request, and one with a page unread."""
    head = f"HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {server.key}\r\n"
    poll = f"GET /games/{game}/revision {head}\r\n"
    tap = f"POST /games/{game}/screen {head}Content-Length: 200\r\n\r\n{{"
    with ExitStack() as stack:
        for sent in (poll, poll, poll, poll[:30], tap, f"GET /games/{game} {head}\r\n"):
            connection = stack.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.connect(("127.0.0.1", server.port))
            connection.sendall(sent.encode())
        yield
