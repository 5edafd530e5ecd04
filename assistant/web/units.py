"""Inches or centimetres, as each device chooses. Games are kept in inches: only what is shown changes."""

import re
from typing import Any

from flask import Blueprint, has_request_context, redirect, request
from flask.typing import ResponseReturnValue
from jinja2 import Template

from assistant.engine.words import LengthUnit, in_unit, inches

blueprint = Blueprint("units", __name__)

_COOKIE = "kaiju_unit"
_A_YEAR = 365 * 86400
# Tags, and what people typed, are matched only to be passed over.
_PIECES = re.compile(r"<(bdi|textarea|title)\b.*?</\1>|<[^>]*>|(?P<text>[^<]+)", re.DOTALL)


@blueprint.app_template_global("length_unit")
def unit() -> LengthUnit:
    return "cm" if has_request_context() and request.cookies.get(_COOKIE) == "cm" else "in"


@blueprint.app_template_filter("inches")
def written(length: float) -> str:
    """Centimetres skip the rounding to a tenth of an inch, which would show 40 cm as 40.1."""
    return in_unit(f"{length:.3f}″", "cm") if unit() == "cm" else inches(length)


@blueprint.get("/unit/<any(in, cm):chosen>")
def choose(chosen: LengthUnit) -> ResponseReturnValue:
    response = redirect(f"/games/{game}" if (game := request.args.get("game", "")).isalnum() else "/", 303)
    response.set_cookie(_COOKIE, chosen, max_age=_A_YEAR, httponly=True, samesite="Lax")
    return response


class MeasuredTemplate(Template):
    """Shows the lengths in its text in the device's unit. Users' own text goes in a <bdi>."""

    def render(self, *args: Any, **kwargs: Any) -> str:
        html = super().render(*args, **kwargs)
        if unit() == "in":
            return html
        return _PIECES.sub(lambda piece: in_unit(piece[0], "cm") if piece["text"] else piece[0], html)
