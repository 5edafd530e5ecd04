"""Shows and reads the text box in which a number or a length is typed.

The `number_box` macro in controls.html draws a `NumberBox`, and an ordinary form's view calls its `read`.
A script sends the text and its box as a `TypedNumber` in place of a number, for `parse_typed_numbers`.
"""

import math
from contextlib import suppress
from typing import Annotated, Any, Literal

from flask import Blueprint
from pydantic import Field

from assistant.engine.models import FrozenModel
from assistant.engine.number_parser import BadNumber, read_integer, read_length, read_number
from assistant.engine.objections import Refusal
from assistant.engine.text import CM_PER_INCH, LengthUnit, inches, say
from assistant.session import refuse_if_invalid
from assistant.web.json_body import read_body
from assistant.web.length_units import device_unit

blueprint = Blueprint("number_box", __name__)

BoxKind = Literal["whole", "number", "length", "whole_inches"]
BoundedNumber = Annotated[float, Field(ge=-1e9, le=1e9)]

# This is enough for any length typed in centimetres to be shown again as it was typed.
_STORED_PLACES = 6


def _snap_to_half_inch(length: float) -> float:
    """Rounds a length to the whole or half inch that is shown the same way, so that 17.8 cm means 7″."""
    nearest = round(length * 2) / 2
    is_as_shown = math.isclose(length * CM_PER_INCH, round(nearest * CM_PER_INCH, 1))
    return nearest if is_as_shown else round(length, _STORED_PLACES)


class NumberBox(FrozenModel):
    """A text box for a number. For a length, the limits and stored `value` are inches, whatever `unit` is.

    A length that `is_rough` was measured on the map, and is shown with fewer decimals.
    """

    least: BoundedNumber
    most: BoundedNumber
    kind: BoxKind = "whole"
    unit: LengthUnit = "in"
    value: BoundedNumber | None = None
    is_optional: bool = False
    is_rough: bool = False

    @property
    def is_length(self) -> bool:
        return self.kind in ("length", "whole_inches")

    @property
    def scale(self) -> float:
        """Gives centimetres per inch for a length that is shown in centimetres, and otherwise 1."""
        return CM_PER_INCH if self.is_length and self.unit == "cm" else 1

    @property
    def keyboard(self) -> str:
        """Gives the `inputmode`. A phone's number pads have no minus sign, slash, space or letters."""
        if self.is_length or self.least < 0:
            return "text"
        return "numeric" if self.kind == "whole" else "decimal"

    @property
    def script_attributes(self) -> dict[str, object]:
        """Gives the attributes that steppers.js needs, with numbers in the unit that is shown."""
        return {
            "data-box": self.model_dump_json(exclude_defaults=True),
            "data-least": round(self.least * self.scale, 3),
            "data-most": round(self.most * self.scale, 3),
            "data-grain": self.scale if self.kind in ("whole", "whole_inches") else None,
        }

    def shown_step(self, step: float) -> float:
        """Returns how much − and + change the shown number by: `step`, or round centimetres near it."""
        if self.scale == 1 or self.kind == "whole_inches":
            return step * self.scale
        return round(step * 5) / 2

    def text(self, number: float | str | None) -> str:
        """Writes a stored number as the box shows it. Text that was typed is shown as it is."""
        if number is None or isinstance(number, str):
            return number or ""
        places = 3 if not self.is_rough else 2 if self.scale == 1 else 1
        return f"{number * self.scale:z.{places}f}".rstrip("0").rstrip(".")

    def figure(self, typed: str) -> float:
        """Parses typed text, without checking the limits. Raises BadNumber."""
        if self.value is not None and typed.strip() == self.text(self.value):
            # The text is rounded, so reading it would change a number that nobody touched.
            number = self.value
        elif self.is_length:
            number = _snap_to_half_inch(read_length(typed, self.unit))
        else:
            number = read_integer(typed) if self.kind == "whole" else read_number(typed)
        return int(number) if number == int(number) else number

    def read(self, typed: str, label: str = "") -> float:
        """Parses and checks typed text, and returns an int if the number is whole. Raises Refusal."""
        try:
            return self._check_limits(self.figure(typed))
        except BadNumber as fault:
            raise Refusal("bad_number", (f"{label}: " if label else "") + fault.args[0]) from fault

    def _check_limits(self, number: float) -> float:
        if number != self.value and not self.least <= number <= self.most:
            what = "length" if self.is_length else "whole number" if self.kind == "whole" else "number"
            least, most = self._in_words(self.least), self._in_words(self.most)
            raise BadNumber(say("Type a {} from {} to {}.", what, least, most))
        if self.kind != "whole_inches":
            return number
        # Other pages show centimetres to a tenth, so 7.6 cm is three inches.
        if abs(number - round(number)) > (0 if self.scale == 1 else 0.05 / self.scale):
            below, above = self._in_words(math.floor(number)), self._in_words(math.ceil(number))
            raise BadNumber(say("This goes up by whole inches. Type {} or {}.", below, above))
        return round(number)

    def _in_words(self, number: float) -> str:
        if self.is_length:
            return (
                self.text(number) + "\N{NO-BREAK SPACE}cm"
                if self.unit == "cm"
                else inches(number, 2 if self.is_rough else 3)
            )
        return f"{int(number):,}" if self.kind == "whole" else self.text(number)


class TypedNumber(FrozenModel):
    """The text of a box as a script sends it. It is in the box's unit, which may not be the device's."""

    typed: str
    label: Annotated[str, Field(max_length=300)]
    box: NumberBox

    def read(self) -> float | None:
        """Returns the number, or None for an optional box that is empty. Raises Refusal."""
        if self.box.is_optional and not self.typed.strip():
            return None
        return self.box.read(self.typed, self.label)


def read_whole_number(typed: str, label: str, least: int, most: int) -> int:
    """Reads an ordinary form's whole-number box. Raises Refusal."""
    return int(NumberBox(least=least, most=most).read(typed, label))


def parse_typed_numbers(sent: Any) -> Any:
    """Replaces each `TypedNumber` in a script's data with its number. Raises Refusal."""
    if not isinstance(sent, dict):
        return sent
    if sent.keys() == TypedNumber.model_fields.keys():
        with refuse_if_invalid("bad_request"):
            return TypedNumber.model_validate(sent).read()
    return {key: parse_typed_numbers(inner) for key, inner in sent.items()}


@blueprint.app_template_global()
def box_for(
    least: float, most: float, kind: BoxKind = "whole", value: float | str | None = None, **more: bool
) -> NumberBox:
    """Makes a NumberBox in this device's unit. A string `value` is unparsed input, and is ignored."""
    stored = None if isinstance(value, str) else value
    unit = device_unit() if kind in ("length", "whole_inches") else "in"
    return NumberBox(least=least, most=most, kind=kind, unit=unit, value=stored, **more)


@blueprint.post("/number")
def parse_for_script() -> dict[str, Any]:
    """Parses a box's text for a script, so that numbers are parsed only on the server.

    `figure` and `text` are in the reply if it is valid, and `fault` if not. `shown` is the number in the
    box's unit, for − and + to start from, and is there even for a fraction in a whole-number box.
    """
    body = read_body(TypedNumber)
    box, reply = body.box, dict[str, Any]()
    try:
        number = body.read()
        reply |= {"figure": number, "text": box.text(number), "shown": (number or 0) * box.scale}
    except Refusal as refusal:
        reply["fault"] = refusal.message
        for kind in (box.kind, "number"):
            with suppress(BadNumber):
                number = box.model_copy(update={"kind": kind}).figure(body.typed)
                reply.setdefault("shown", number * box.scale)
    return reply
