"""Last touches to the text of a rendered page. Users' own text goes in a <bdi>, which is left alone."""

import re
from collections.abc import Callable
from typing import Any

from jinja2 import Template

from assistant.engine.words import in_unit
from assistant.web.units import unit

# Tags, and what people typed, are matched only to be passed over.
_PIECES = re.compile(r"<(bdi|textarea|title)\b.*?</\1>|<[^>]*>|(?P<text>[^<]+)", re.DOTALL)
# In a name, one of these would turn the rest of its sentence round. Hebrew and Arabic need none.
_DIRECTION_CONTROLS = re.compile(r"[\u202a-\u202e\u2066-\u2069]")


def _rewritten(html: str, rewrite: Callable[[str], str]) -> str:
    return _PIECES.sub(lambda piece: rewrite(piece[0]) if piece["text"] else piece[0], html)


class PageTemplate(Template):
    """Shows lengths in the device's unit, and keeps sentences running the right way."""

    def render(self, *args: Any, **kwargs: Any) -> str:
        html = super().render(*args, **kwargs)
        if _DIRECTION_CONTROLS.search(html):
            html = _rewritten(html, lambda text: _DIRECTION_CONTROLS.sub("", text))
        return html if unit() == "in" else _rewritten(html, lambda text: in_unit(text, "cm"))
