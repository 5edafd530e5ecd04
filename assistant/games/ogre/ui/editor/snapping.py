"""Turns what a finger or a keyboard gives the scenario editor into tidy lengths."""

from pydantic import JsonValue

from assistant.engine.objections import Refusal
from assistant.engine.text import CM_PER_INCH, inches, say
from assistant.geometry.plane import Point
from assistant.web.length_units import device_unit
from assistant.web.number_box import parse_typed_numbers


def snap_step() -> float:
    """Gives the step that shapes snap to: half an inch, or a centimetre on a device that shows those."""
    return 1 / CM_PER_INCH if device_unit() == "cm" else 0.5


def snapped(point: Point, step: float) -> Point:
    return (round(point[0] / step) * step, round(point[1] / step) * step)


def typed_length(value: JsonValue, least: float, most: float) -> float:
    length = parse_typed_numbers(value)
    if not isinstance(length, int | float) or not least <= length <= most:
        message = say("That should be a length from {} to {}.", inches(least, 2), inches(most, 2))
        raise Refusal("bad_length", message)
    return length
