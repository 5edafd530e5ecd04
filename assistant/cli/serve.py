"""`kaiju-table serve`."""

import errno
import gc
import logging
import re
import signal
import socket
import threading
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path

import click

from assistant.cli.fast_import import fast_imports
from assistant.cli.options import data_dir_option
from assistant.cli.terminal import printable
from assistant.web.addresses import EVERY_ADDRESS, join_link, local_url

DEFAULT_PORT = 8954


def _checked_key(_context: click.Context, _parameter: click.Parameter, key: str | None) -> str | None:
    if key is not None and not re.fullmatch(r"[!-~]{1,128}", key):
        raise click.BadParameter("use 1 to 128 ASCII letters, digits or punctuation marks, with no spaces.")
    return key


@click.command()
@click.option("--host", default=EVERY_ADDRESS, help="The address to listen on.  [default: all of them]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes a free one.",
)
@data_dir_option("Where the games are kept.", show_default=True)
@click.option("--key", callback=_checked_key, help="The table key for this run, in place of the kept one.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser on this computer.")
def serve(host: str, port: int, data_dir: Path, key: str | None, no_browser: bool) -> None:
    """Serve the table to browsers on this network."""
    with fast_imports():
        from waitress.server import create_server

        from assistant.cli.welcome import print_welcome
        from assistant.engine.objections import Refusal
        from assistant.games import GAMES
        from assistant.session import GameService
        from assistant.web.access_key import AccessKey
        from assistant.web.app import create_app
        from assistant.web.home import UPLOAD_LIMIT

    with ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        host, port = listener.getsockname()[:2]
        try:
            service = stack.enter_context(closing(GameService(data_dir, GAMES)))
            table_key = AccessKey(data_dir, key)
        except Refusal as refusal:
            raise click.ClickException(printable(refusal.message)) from refusal
        except OSError as error:
            raise click.ClickException(printable(f"{data_dir} cannot be used: {error.strerror}.")) from error
        # It warns whenever a request waits for a thread, which a page full of modules makes routine.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        app = create_app(service, table_key, host)
        stack.enter_context(closing(app.extensions["forecasts"]))
        server = create_server(
            app,
            sockets=[listener],
            threads=8,
            connection_limit=400,
            channel_timeout=30,
            max_request_body_size=UPLOAD_LIMIT,
        )
        gc.freeze()  # A full collection would otherwise walk all that was imported, and stall every device.
        service.backing_up.start()
        _stop_tidily_on_signals(stack)
        print_welcome(host, port, table_key.text, data_dir, service.database.damage)
        if not no_browser:
            # In a thread, because opening a browser can block until it is closed.
            link = join_link(local_url(host, port), table_key.text)
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.run()


def _stop_tidily_on_signals(stack: ExitStack) -> None:
    """Closing the terminal or shutting the computer down does what Ctrl+C does."""
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
            stack.callback(signal.signal, number, signal.SIG_DFL)


def _listen(host: str, port: int) -> socket.socket:
    """Bound here because waitress, on Windows, would not notice a port in use."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # TypeError is what a name that cannot be encoded raises.
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Is Kaiju Table running already? If not, try another --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error}"
        raise click.ClickException(printable(message)) from error
