"""Text that knows which of its numbers are lengths, so that each device can show them in its own unit."""

import re
from collections.abc import Iterable
from typing import Literal, Self

LengthUnit = Literal["in", "cm"]
CM_PER_INCH = 2.54

# Where a length starts and ends in a text, and its exact value in inches.
LengthSpan = tuple[int, int, float]

_NUMBER = r"\d{1,6}(?:\.\d{1,6})?"
_WRITTEN_LENGTH = re.compile(rf"(?<![\d.])(?:({_NUMBER})(?:–| × ))?(({_NUMBER})″)")


class Text(str):
    """A string that is written in inches, and remembers its `lengths`.

    `+`, `say` and `join_text` keep them. An f-string or any other method of str gives a plain string.
    """

    lengths: tuple[LengthSpan, ...]

    def __new__(cls, text: str = "", lengths: Iterable[LengthSpan] = ()) -> Self:
        made = super().__new__(cls, text)
        made.lengths = tuple(lengths)
        return made

    def __add__(self, other: str) -> str:
        return join_text("", (self, other))

    def __radd__(self, other: str) -> str:
        return join_text("", (other, self))


def inches(length: float, places: int = 1) -> Text:
    """Writes a length, such as 2.4″. Centimetres are worked out from the value before it is rounded."""
    written = f"{round(length, places):zg}″"
    return Text(written, [(0, len(written), round(length, 5))])


def join_text(separator: str, parts: Iterable[str]) -> str:
    """Does what `separator.join(parts)` does, and keeps the lengths."""
    parts, at = list(parts), 0
    lengths: list[LengthSpan] = []
    for part in parts:
        if isinstance(part, Text):
            lengths += ((start + at, end + at, length) for start, end, length in part.lengths)
        at += len(part) + len(separator)
    return Text(separator.join(parts), lengths) if lengths else separator.join(parts)


def say(sentence: str, *values: object) -> str:
    """Puts a value in the place of each {} of a fixed sentence, and keeps the lengths."""
    first, *rest = sentence.split("{}")
    parts = [first]
    for value, words in zip(values, rest, strict=True):
        parts += (value if isinstance(value, str) else str(value), words)
    return join_text("", parts)


def lengths_in(text: str) -> tuple[LengthSpan, ...]:
    return text.lengths if isinstance(text, Text) else ()


def mark_lengths(text: str) -> Text:
    """Reads the lengths, such as 4″, 3–4″ or 48 × 36″, that are written out in a stored text."""
    lengths: list[LengthSpan] = []
    for found in _WRITTEN_LENGTH.finditer(text):
        if found[1]:
            lengths.append((*found.span(1), float(found[1])))
        lengths.append((*found.span(2), float(found[3])))
    return Text(text, lengths)


def mark_known_lengths(text: str, known: Iterable[float]) -> str:
    """Marks the lengths in a text that a player may have typed, if every one is among the `known`.

    A length just after another number, as in "48 by 12″", is not, since only half of it would be converted.
    """
    written, words = {inches(length, places=2) for length in known}, text.split()
    for at, word in enumerate(words):
        follows_number = any(before[-1].isdigit() for before in words[max(at - 2, 0) : at])
        if "″" in word and (follows_number or word.rstrip(".,;:") not in written):
            return text
    return mark_lengths(text)


def in_unit(text: str, unit: LengthUnit) -> str:
    """Gives a plain string, with the text's lengths in that unit."""
    parts, at = [], 0
    for start, end, length in lengths_in(text) if unit == "cm" else ():
        if not at <= start < end <= len(text):  # A save file can claim anything.
            continue
        mark = "\N{NO-BREAK SPACE}cm" if text[end - 1 : end] == "″" else ""
        parts += [text[at:start], f"{round(length * CM_PER_INCH, 1):zg}{mark}"]
        at = end
    return "".join([*parts, str(text[at:])])


def capitalized(text: str) -> str:
    """Gives a text a capital first letter, and leaves the rest of it and its lengths as they are."""
    changed = text[:1].upper() + text[1:]
    return Text(changed, lengths) if (lengths := lengths_in(text)) else changed
