"""Isolates the right-to-left names in a page, so that they do not reorder the English around them."""

import re
from html import unescape
from typing import Any

from jinja2 import Template
from markupsafe import escape

from assistant.engine.typed_text import DIRECTION_CONTROLS, TypedText, has_direction, isolated
from assistant.storage import GameListing
from assistant.storage.typed_texts import typed_texts

_PIECES = re.compile(
    r"<textarea\b.*?</textarea>|(?P<open><bdi\b[^>]*>)(?P<own>[^<]*)|(?P<tag><[^>]*>)|(?P<text>[^<]+)",
    re.DOTALL,
)
# The attributes that are read out or shown. A form's values are sent back, so they must stay as they are.
_SHOWN_ATTRIBUTES = re.compile(r'(\s(?:aria-label|title|alt|data-name|data-badge)=")([^"]*)')


class PageTemplate(Template):
    """A template that isolates the right-to-left names in its output."""

    def render(self, *args: Any, **kwargs: Any) -> str:
        html = super().render(*args, **kwargs)
        if has_direction(html):
            return _NameIsolator(TypedText(typed_texts(dict(*args, **kwargs), _names_in))).page(html)
        return html


def _names_in(value: object) -> list[str]:
    """Returns the typed names in a saved game, a file or the like. A game's own objects are passed over.

    A listed game has no state to search, but its line, such as "Turn 3 · Ann", sets names off with · or :.
    Words in lower case after a name, as in "Rex victory", are no part of it.
    """
    if isinstance(value, GameListing):
        return [value.name, *re.split("(?: [a-z]+)*(?: · |: |$)", value.stands)[1:]]
    name = getattr(value, "name", None) if not type(value).__module__.startswith("assistant.games.") else None
    return [name] if isinstance(name, str) else []


class _NameIsolator:
    def __init__(self, typed: TypedText) -> None:
        self._typed = typed

    def page(self, html: str) -> str:
        return _PIECES.sub(self._piece, html)

    def _piece(self, piece: re.Match[str]) -> str:
        if not has_direction(piece[0]):
            return piece[0]
        if piece["tag"]:
            return _SHOWN_ATTRIBUTES.sub(lambda found: found[1] + self._text(found[2]), piece[0])
        if piece["open"]:
            return piece["open"] + self._inside_bdi(piece["own"])
        return self._text(piece[0]) if piece["text"] else piece[0]

    def _text(self, html: str) -> str:
        return str(escape(self._typed.shown(unescape(html))))

    def _inside_bdi(self, html: str) -> str:
        """Isolates a <bdi>'s text as one name, unless it is a sentence with a known name in it.

        A browser takes its direction from the first letter, even an isolated one, hence the mark.
        """
        html = DIRECTION_CONTROLS.sub("", html)
        if self._typed.is_part_of(unescape(html)):
            return "\N{LEFT-TO-RIGHT MARK}" + self._text(html)
        return isolated(html)  # A script that copies the text leaves the tag behind.
