"""Puts the differences between two versions of a library thing into words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel, KeyPath
from assistant.engine.settings import Setting
from assistant.engine.text import inches, say
from assistant.storage.library.merge import ABSENT, Difference

_LONGEST = 120


@dataclass(frozen=True, slots=True)
class FieldLabel:
    """What players call a place in a thing, and whether its numbers are inches."""

    label: str
    is_length: bool = False


# Given a thing's data, the terms for its places. Any other place is named by its keys.
FieldLabeller = Callable[[Any], Mapping[KeyPath, FieldLabel]]


def no_field_labels(_data: Any) -> Mapping[KeyPath, FieldLabel]:
    return {}


def setting_labels(settings: Iterable[Setting]) -> dict[KeyPath, FieldLabel]:
    return {setting.place: FieldLabel(setting.title, setting.is_length) for setting in settings}


@dataclass(frozen=True, slots=True)
class ValueText:
    """`is_typed` is true of text that a player wrote, which is shown exactly as it is."""

    text: str
    is_typed: bool = False


@dataclass(frozen=True, slots=True)
class DiffLine:
    label: str
    first: ValueText
    second: ValueText


def json_data(thing: FrozenModel) -> dict[str, Any]:
    return thing.model_dump(mode="json", by_alias=True)


def diff_lines(found: Iterable[Difference], data: Any, wording: FieldLabeller) -> list[DiffLine]:
    """`data` is the version whose names are used."""
    lines, terms = [], wording(data)
    for each in found:
        depth = next((n for n in range(len(each.place), 0, -1) if each.place[:n] in terms), 0)
        term = terms.get(each.place[:depth], FieldLabel(""))
        label = ", ".join(filter(None, (term.label, *each.names[depth:])))
        first, second = (_words(each.place, value, term.is_length) for value in (each.first, each.second))
        lines.append(DiffLine(label[:1].upper() + label[1:], first, second))
    return lines


def _words(place: KeyPath, value: Any, is_length: bool) -> ValueText:
    if place == ("map",) and isinstance(value, str):
        rows = value.splitlines()
        return ValueText(f"{counted(len(rows), 'row')} of {len(rows[0].split())}")
    text = _text(value, is_length or place[-1] in ("at", "starts_at"))
    return ValueText(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…", isinstance(value, str))


def _text(value: Any, is_length: bool) -> str:
    if value is ABSENT or value in (None, "", [], {}):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return inches(value, 3) if is_length else f"{value:g}"
    if isinstance(value, dict):
        return str(value.get("name") or value.get("odds") or value.get("kind") or "included")
    if isinstance(value, list) and isinstance(value[0], list):
        width, length = (round(max(axis) - min(axis), 2) for axis in zip(*value, strict=True))
        west, north = map(min, zip(*value, strict=True))
        place = say(", at {} {}", inches(west, 2), inches(north, 2)) if min(west, north) >= 0 else ""
        return say("{}, {} by {}{}", counted(len(value), "point"), inches(width, 2), inches(length, 2), place)
    if isinstance(value, list):
        return ", ".join(_text(member, is_length) for member in value)
    return str(value)
