"""Lengths as people type them."""

import re
import unicodedata

from assistant.engine.words import CM_PER_INCH, LengthUnit

MOST_CHARACTERS = 24
MOST_INCHES = 1000

_INCHES_IN = {
    **dict.fromkeys(('"', "in", "ins", "inch", "inches"), 1.0),
    **dict.fromkeys(("'", "ft", "foot", "feet"), 12.0),
    **{
        name: centimetres / CM_PER_INCH
        for short, prefix, centimetres in (("mm", "milli", 0.1), ("cm", "centi", 1), ("m", "", 100))
        for name in (short, *(prefix + word for word in ("metre", "metres", "meter", "meters")))
    },
}
_SIGNS = str.maketrans(
    dict.fromkeys("“”„", '"')
    | dict.fromkeys("\N{LEFT SINGLE QUOTATION MARK}’\N{PRIME}`", "'")
    | dict.fromkeys("–—−\N{HYPHEN}", "-")
    | dict.fromkeys("\N{FRACTION SLASH}\N{DIVISION SLASH}", "/")
)
_SMALL_FIGURES = re.compile("[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+")
_FEET_FIRST = re.compile(r"([0-9]+) ?(?:'|ft\.?|foot|feet)[ -]*([0-9.,].*)")
_WITH_UNIT = re.compile(r"""([0-9 .,/-]*)(?:([a-z]+)\.?|(["']))?""")
_DECIMAL = re.compile(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_FRACTION = re.compile(r"(?:([0-9]+)[ -]+)?([0-9]+) ?/ ?([0-9]+)")
_NO_LENGTH = "That is not a length. Type one such as 7.5, 7 1/2 or 19 cm."


class BadLength(ValueError):
    """Its message names the cause."""


def read_length(typed: str, unit: LengthUnit = "in") -> float:
    """In inches. A bare number is in `unit`."""
    if len(typed) > MOST_CHARACTERS:
        raise BadLength(f"A length has at most {MOST_CHARACTERS} characters.")
    text = _plain(typed)
    if not text:
        raise BadLength("Type a length first.")
    if text.startswith("-"):
        raise BadLength("A length cannot be negative.")
    if feet := _FEET_FIRST.fullmatch(text):
        length = 12 * int(feet[1]) + _with_unit(feet[2], "in")
    else:
        length = _with_unit(text, unit)
    if length > MOST_INCHES:
        raise BadLength("That is longer than any table.")
    return length


def _plain(typed: str) -> str:
    """The space keeps 7½ from becoming 71/2, and 7² from becoming 72."""
    text = unicodedata.normalize("NFKC", _SMALL_FIGURES.sub(r" \g<0>", typed))
    return " ".join(text.translate(_SIGNS).replace("''", '"').lower().split())


def _with_unit(text: str, unit: str) -> float:
    if not (found := _WITH_UNIT.fullmatch(text)):
        raise BadLength(_NO_LENGTH)
    number, unit = _number(found[1].strip()), found[2] or found[3] or unit
    if unit not in _INCHES_IN:
        raise BadLength(f"“{unit}” is not a unit. Use in, ft, mm, cm or m.")
    return number * _INCHES_IN[unit]


def _number(text: str) -> float:
    if _THOUSANDS.fullmatch(text):
        large, small = text.replace(",", ""), text.replace(",", ".")
        raise BadLength(f"The comma in {text} could mean two things. Type {large} or {small}.")
    if _DECIMAL.fullmatch(text):
        return float(text.replace(",", "."))
    if not (fraction := _FRACTION.fullmatch(text)):
        raise BadLength(_NO_LENGTH)
    whole, above, below = fraction.groups()
    if not int(below):
        raise BadLength("A fraction cannot have 0 below the line.")
    if int(above) >= int(below):
        splits = (at for at in range(1, len(above)) if 0 < int(above[at:]) < int(below))
        at = None if whole else next(splits, None)
        hint = f"For {above[:at]} and {above[at:]}/{below}, put a space after the {above[:at]}."
        raise BadLength(f"{above}/{below} is not a fraction under 1. {hint if at else ''}".strip())
    return int(whole or 0) + int(above) / int(below)
