"""Inches or centimetres, as each device chooses. Games are kept in inches: only what is shown changes."""

from flask import Blueprint, has_request_context, redirect, request
from flask.typing import ResponseReturnValue

from assistant.engine.words import LengthUnit, in_unit, inches

blueprint = Blueprint("units", __name__)

_COOKIE = "kaiju_unit"
_A_YEAR = 365 * 86400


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
