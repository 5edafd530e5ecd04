"""Prints text that came from a file or a user safely on a terminal."""

import io
import sys

from rich.console import Console

from assistant.engine.right_to_left import RightToLeftNames


def console() -> Console:
    """Makes a console that prints text with no markup, emoji codes or wrapping, in any encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def printable(text: str) -> str:
    """Spells out control characters, which a terminal would obey.

    Some terminals reorder right-to-left text, so names are isolated there, but not in a file or a pipe.
    """
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return RightToLeftNames().shown(text) if sys.stdout.isatty() else text
