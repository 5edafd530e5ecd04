"""Printing text that came from a file or a user."""

import io
import sys

from rich.console import Console

from assistant.engine.typed_text import TypedText


def console() -> Console:
    """Prints text as it is: no markup, no emoji codes and no wrapping, on a terminal of any encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def printable(text: str) -> str:
    """Spells out control characters, which a terminal would obey.

    Some terminals reorder right-to-left text, so names are isolated there, but not in a file or a pipe.
    """
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return TypedText().shown(text) if sys.stdout.isatty() else text
