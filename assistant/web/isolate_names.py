"""Isolates the right-to-left names in a page, so that they do not reorder the English around them."""

import re
from html import unescape
from typing import Any

from jinja2 import Template
from markupsafe import escape

from assistant.engine.right_to_left import DIRECTION_CONTROLS, RightToLeftNames, has_direction, isolated
from assistant.storage import GameListing
from assistant.storage.find_player_text import player_texts_in
from assistant.web.context import service

_PIECES = re.compile(
    r"<textarea\b.*?</textarea>|(?P<bdi><bdi\b[^>]*>)(?P<content>[^<]*)|(?P<tag><[^>]*>)|(?P<text>[^<]+)",
    re.DOTALL,
)
# The attributes that are read out or shown. A form's values are sent back, so they must stay as they are.
_SHOWN_ATTRIBUTES = re.compile(r'(\s(?:aria-label|title|alt|data-name|data-badge)=")([^"]*)')


class PageTemplate(Template):
    """A template that isolates the right-to-left names in its output."""

    def render(self, *args: Any, **kwargs: Any) -> str:
        html = super().render(*args, **kwargs)
        if not has_direction(html):
            return html
        typed = RightToLeftNames(player_texts_in(dict(*args, **kwargs), _names_in))
        return _PIECES.sub(lambda piece: _isolate_in_piece(piece, typed), html)


def _names_in(value: object) -> list[str]:
    """Returns the typed names in a saved game, a file or the like. A game's own objects are passed over.

    A listed game's state is read only if its status line has right-to-left text, which is a name from it.
    """
    if isinstance(value, GameListing):
        return [value.name, *(service().names_in(value) if has_direction(value.status_line) else ())]
    name = getattr(value, "name", None) if not type(value).__module__.startswith("assistant.games.") else None
    return [name] if isinstance(name, str) else []


def _isolate_in_piece(piece: re.Match[str], typed: RightToLeftNames) -> str:
    """Isolates the names in one tag, <bdi> element or run of text."""

    def isolate(html: str) -> str:
        return str(escape(typed.shown(unescape(html))))

    if not has_direction(piece[0]):
        return piece[0]
    if piece["tag"]:
        return _SHOWN_ATTRIBUTES.sub(lambda found: found[1] + isolate(found[2]), piece[0])
    if not piece["bdi"]:
        return isolate(piece[0]) if piece["text"] else piece[0]
    content = DIRECTION_CONTROLS.sub("", piece["content"])
    if typed.is_part_of(unescape(content)):
        # This is a sentence. Without the mark, a browser would take its direction from a leading name.
        return piece["bdi"] + "\N{LEFT-TO-RIGHT MARK}" + isolate(content)
    return piece["bdi"] + isolated(content)  # A script that copies the text leaves the tag behind.
