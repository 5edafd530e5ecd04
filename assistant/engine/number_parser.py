"""Parses numbers and lengths as people type them, such as 7,5 or 7 1/2 or 19 cm."""

import re
import unicodedata
from fractions import Fraction

from assistant.engine.text import CM_PER_INCH, LengthUnit

MAX_CHARACTERS = 24
MAX_INCHES = 1000

_INCHES_IN: dict[str, Fraction] = {
    **dict.fromkeys(('"', "in", "ins", "inch", "inches"), Fraction(1)),
    **dict.fromkeys(("'", "ft", "foot", "feet"), Fraction(12)),
    **{
        name: Fraction(millimetres, 10) / Fraction(str(CM_PER_INCH))
        for short, prefix, millimetres in (("mm", "milli", 1), ("cm", "centi", 10), ("m", "", 1000))
        for name in (short, *(prefix + word for word in ("metre", "metres", "meter", "meters")))
    },
}
_SIGNS = str.maketrans(
    dict.fromkeys("“”„", '"')
    | dict.fromkeys("\N{LEFT SINGLE QUOTATION MARK}’\N{PRIME}`", "'")
    | dict.fromkeys("–—−\N{HYPHEN}", "-")
    | dict.fromkeys("\N{FRACTION SLASH}\N{DIVISION SLASH}", "/")
)
_FRACTIONS_AND_POWERS = re.compile("[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+")
_FEET_FIRST = re.compile(r"([0-9]+) ?(?:'|ft\.?|foot|feet)[ -]*([0-9.,].*)")
_WITH_UNIT = re.compile(r"""([0-9 .,/-]*)(?:([a-z]+)\.?|(["']))?""")
_DECIMAL = re.compile(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([., ])[0-9]{3}(?:\1[0-9]{3})*")
_FRACTION = re.compile(r"(?:([0-9]+)[ -]+)?([0-9]+) ?/ ?([0-9]+)")
_NO_LENGTH = "That is not a length. Type one such as 7.5, 7 1/2 or 19 cm."
_NO_NUMBER = "That is not a number. Type one such as 7, 7.5 or 7 1/2."
_NO_WHOLE_NUMBER = "That is not a whole number. Type only its digits."


class BadNumber(ValueError):
    """Raised for typed text that cannot be read as a number. The message says why."""


def read_length(typed: str, unit: LengthUnit = "in") -> float:
    """Reads a typed length and returns it in inches. A number with no unit is taken to be in `unit`."""
    text = _normalize(typed, "length")
    if text.startswith("-"):
        raise BadNumber("A length cannot be negative.")
    if feet := _FEET_FIRST.fullmatch(text):
        length = 12 * int(feet[1]) + _read_with_unit(feet[2], "in")
    else:
        length = _read_with_unit(text, unit)
    if length > MAX_INCHES:
        raise BadNumber("That is longer than any table.")
    return float(length)


def read_number(typed: str) -> float:
    """Reads a number that has no unit, and may have a fraction."""
    sign, digits = _split_sign(typed)
    return float(sign * _read_fraction(digits, _NO_NUMBER))


def read_integer(typed: str) -> int:
    """Reads a whole number. A comma before three digits marks thousands, as it does in our messages."""
    sign, digits = _split_sign(typed)
    if thousands := _THOUSANDS.fullmatch(digits):
        if thousands[1] == ".":
            raise _ambiguity_error(digits, can_be_small=digits.endswith(".000"))
        return sign * _without_separators(digits)
    number = _read_fraction(digits, _NO_WHOLE_NUMBER)
    if number.denominator != 1:
        below = sign * number // 1
        raise BadNumber(f"{typed.strip()} is not a whole number. Type {below} or {below + 1}.")
    return sign * int(number)


def _normalize(typed: str, what: str) -> str:
    """Returns the text with ordinary digits, signs and spaces, and without invisible marks from pasting."""
    if len(typed) > MAX_CHARACTERS:
        raise BadNumber(f"A {what} has at most {MAX_CHARACTERS} characters.")
    # The space keeps 7½ from becoming 71/2, and 7² from becoming 72.
    text = unicodedata.normalize("NFKC", _FRACTIONS_AND_POWERS.sub(r" \g<0>", typed))
    text = "".join(str(unicodedata.decimal(c, c)) for c in text if unicodedata.category(c) != "Cf")
    text = " ".join(text.translate(_SIGNS).replace("''", '"').lower().split())
    if not text:
        raise BadNumber(f"Type a {what} first.")
    return text.removeprefix("+")


def _split_sign(typed: str) -> tuple[int, str]:
    text = _normalize(typed, "number")
    return -1 if text.startswith("-") else 1, text.removeprefix("-").strip()


def _read_with_unit(text: str, unit: str) -> Fraction:
    if not (found := _WITH_UNIT.fullmatch(text)) or not (digits := found[1].strip()):
        raise BadNumber(_NO_LENGTH)
    unit = found[2] or found[3] or unit
    if unit not in _INCHES_IN:
        raise BadNumber(f"“{unit}” is not a unit. Use in, ft, mm, cm or m.")
    scale = _INCHES_IN[unit]
    # Nobody measures a table in thousandths of a millimetre.
    if scale == _INCHES_IN["mm"] and _THOUSANDS.fullmatch(digits):
        return _without_separators(digits) * scale
    return _read_fraction(digits, _NO_LENGTH, scale) * scale


def _without_separators(digits: str) -> int:
    return int(re.sub("[., ]", "", digits))


def _ambiguity_error(digits: str, can_be_small: bool = True) -> BadNumber:
    """Makes the error for digits such as 1,000, which says how to type each of their two meanings."""
    mark, large = "comma" if "," in digits else "point", _without_separators(digits)
    if not can_be_small or len(digits) > len("999.000"):
        return BadNumber(f"The {mark} in {digits} could be a decimal one. Type {large} without it.")
    small = digits.replace(",", ".").rstrip("0").rstrip(".")
    return BadNumber(f"The {mark} in {digits} could mean two things. Type {large} or {small}.")


def _read_fraction(text: str, error_message: str, scale: Fraction = Fraction(1)) -> Fraction:
    """Reads a decimal or a fraction, or raises BadNumber. `scale` is the number of inches in its unit."""
    if thousands := _THOUSANDS.fullmatch(text):
        if thousands[1] == " ":
            return Fraction(_without_separators(text))
        # 7.125 is a decimal. So is 7.500, since 7500 would be far too much, but 1.000 may be a thousand.
        if thousands[1] == "," or (text.endswith("0") and _without_separators(text) * scale <= MAX_INCHES):
            raise _ambiguity_error(text)
    if _DECIMAL.fullmatch(text):
        return Fraction(text.replace(",", "."))
    if not (fraction := _FRACTION.fullmatch(text)):
        raise BadNumber(error_message)
    whole, above, below = fraction.groups()
    if not int(below):
        raise BadNumber("A fraction cannot have 0 below the line.")
    if int(above) >= int(below):
        splits = (at for at in range(1, len(above)) if 0 < int(above[at:]) < int(below))
        at = None if whole else next(splits, None)
        hint = f"For {above[:at]} and {above[at:]}/{below}, put a space after the {above[:at]}."
        raise BadNumber(f"{above}/{below} is not a fraction under 1. {hint if at else ''}".strip())
    return int(whole or 0) + Fraction(int(above), int(below))
