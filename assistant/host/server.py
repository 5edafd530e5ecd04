"""Serves the app over HTTP from a computer."""

import gc
import logging
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack
from wsgiref.types import WSGIApplication

from waitress.server import create_server


def listen(address: str, port: int) -> socket.socket:
    """Opens the server's socket. Waitress could do so itself, but on Windows it misses a port in use."""
    return socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)


def prepare_server(app: WSGIApplication, listener: socket.socket, body_limit: int) -> Callable[[], None]:
    """Returns a function that answers requests on the socket until Ctrl+C is pressed."""
    # Waitress warns whenever a request waits for a thread, which a page with many scripts makes routine.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    limits = {"connection_limit": 400, "channel_timeout": 30, "max_request_body_size": body_limit}
    server = create_server(app, None, sockets=[listener], threads=8, **limits)  # type: ignore[arg-type]
    gc.freeze()  # A full collection would otherwise walk all that was imported, and stall every device.
    return server.run


def stop_tidily_on_signals(stack: ExitStack) -> None:
    """Makes closing the terminal, or shutting the computer down, do what Ctrl+C does."""
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
            stack.callback(signal.signal, number, signal.SIG_DFL)


def open_browser(link: str) -> None:
    """Opens the link from a thread, because the call can block until the browser is closed."""
    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
