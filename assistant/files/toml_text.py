"""TOML text to plain data, and back."""

import tomllib
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Array, Item, Trivia, Whitespace

from assistant.files.faults import MB, BadFile

SIZE_LIMIT = 5 * MB
_LINE = 100


def parse(content: bytes, file: str) -> tuple[str, dict[str, Any]]:
    """The text and its data. Raises BadFile."""
    if len(content) > SIZE_LIMIT:
        raise BadFile(file, f"is larger than the limit of {SIZE_LIMIT // MB} MB")
    try:
        text = content.decode("utf-8-sig")
        return text, tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFile(file, f"line {line}: is not UTF-8 text, so save it again as UTF-8") from error
    except ValueError as error:
        raise BadFile(file, f"is not TOML: {error}") from error
    except RecursionError as error:
        raise BadFile(file, "is nested too deeply") from error


def written(data: Mapping[str, Any]) -> bytes:
    """As a person would type it: 6 for 6.0, and long lists wrapped."""
    return tomlkit.dumps(_readable(data)).encode()


def _readable(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _readable(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list | tuple):
        members = [_readable(member) for member in value]
        is_tables = members and all(isinstance(member, dict) for member in members)
        return members if is_tables else _wrapped([tomlkit.item(member) for member in members])
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _wrapped(members: list[Item]) -> Array:
    """Built whole, because tomlkit's `append` goes over the entire array each time."""
    widths = [len(member.as_string()) + 2 for member in members]
    if sum(widths) <= _LINE:
        return Array([part for member in members for part in (Whitespace(", "), member)][1:], Trivia())
    parts: list[Item] = []
    room = 0
    for member, width in zip(members, widths, strict=True):
        parts += [Whitespace(" " if width <= room else "\n  "), member, Whitespace(",")]
        room = (room if width <= room else _LINE) - width
    return Array([*parts, Whitespace("\n")], Trivia())
