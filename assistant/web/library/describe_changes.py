"""Puts the differences between two versions of a library item into words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel, KeyPath, first_characters
from assistant.engine.settings import Setting, value_in_words
from assistant.engine.text import capitalized, inches, join_text, say
from assistant.storage.library.merge import ABSENT, Difference

_MAX_CHARACTERS = 120


@dataclass(frozen=True, slots=True)
class FieldLabel:
    """The name that players see for a field, and whether its numbers are inches."""

    label: str
    is_length: bool = False


# Takes an item's data, and gives labels by key path. A field with no label is named by its keys.
FieldLabeller = Callable[[Any], Mapping[KeyPath, FieldLabel]]


def no_field_labels(_data: Any) -> Mapping[KeyPath, FieldLabel]:
    return {}


def setting_labels(settings: Iterable[Setting]) -> dict[KeyPath, FieldLabel]:
    return {setting.place: FieldLabel(setting.title, setting.is_length) for setting in settings}


@dataclass(frozen=True, slots=True)
class ValueText:
    """A field's value as text. `is_typed` marks text that a player wrote, which is shown exactly as it is."""

    text: str
    is_typed: bool = False


@dataclass(frozen=True, slots=True)
class DiffLine:
    """One field that differs between two versions, with its value in each."""

    label: str
    first: ValueText
    second: ValueText


def json_data(item: FrozenModel) -> dict[str, Any]:
    return item.model_dump(mode="json", by_alias=True)


def diff_lines(found: Iterable[Difference], data: Any, labeller: FieldLabeller) -> list[DiffLine]:
    """Describes each difference. The labels use the names in `data`, which is one of the two versions."""
    lines, labels = [], labeller(data)
    for each in found:
        depth = next((n for n in range(len(each.place), 0, -1) if each.place[:n] in labels), 0)
        field = labels.get(each.place[:depth], FieldLabel(""))
        label = ", ".join(filter(None, (field.label, *each.names[depth:])))
        first, second = (
            _value_text(each.place, value, field.is_length) for value in (each.first, each.second)
        )
        lines.append(DiffLine(capitalized(label), first, second))
    return lines


def _value_text(place: KeyPath, value: Any, is_length: bool) -> ValueText:
    if place == ("map",) and isinstance(value, str):
        rows = value.splitlines()
        return ValueText(f"{counted(len(rows), 'row')} of {len(rows[0].split())}")
    text = _summarize(value, is_length or place[-1] in ("at", "starts_at"))
    return ValueText(
        text if len(text) <= _MAX_CHARACTERS else first_characters(text, _MAX_CHARACTERS) + "…",
        isinstance(value, str),
    )


def _summarize(value: Any, is_length: bool) -> str:
    if value is ABSENT or value in (None, "", [], {}):
        return "none"
    if isinstance(value, int | float):
        return value_in_words(value, is_length) if is_length or isinstance(value, bool) else f"{value:g}"
    if isinstance(value, dict):
        return str(value.get("name") or value.get("odds") or value.get("kind") or "included")
    if isinstance(value, list) and isinstance(value[0], list):
        width, length = (round(max(axis) - min(axis), 2) for axis in zip(*value, strict=True))
        west, north = map(min, zip(*value, strict=True))
        place = say(", at {} {}", inches(west, 2), inches(north, 2)) if min(west, north) >= 0 else ""
        return say("{}, {} by {}{}", counted(len(value), "point"), inches(width, 2), inches(length, 2), place)
    if isinstance(value, list):
        return join_text(", ", (_summarize(member, is_length) for member in value))
    return str(value)
