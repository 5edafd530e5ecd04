"""Finds the line on which a key or a list item of a TOML text is, for error messages.

tomllib and tomlkit keep no positions, and tomlkit is ten times too slow to parse a large board again.
"""

import re
import tomllib
from collections.abc import Collection, Iterator

from assistant.engine.models import KeyPath
from assistant.engine.spelling import normalize_word

_TOKEN = re.compile(
    r"""
    \#[^\n]*
    | "{3} (?: [^"\\]++ | \\. | "(?!"") )*+ "{3,5}
    | '{3} .*? '{3,5}
    | " (?: [^"\\]++ | \\. )*+ "
    | ' [^']* '
    | [\[\]{},=\n]
    | [^\s\[\]{},=\#"']+
    """,
    re.VERBOSE | re.DOTALL,
)
Token = tuple[str, int]


def line_numbers(text: str, places: Collection[KeyPath]) -> dict[KeyPath, int]:
    """Finds each key path's line in valid TOML. A missing key gets the line of the table around it."""
    normalized = {place: tuple(map(_normalize_step, place)) for place in places}
    wanted = {place[:depth] for place in normalized.values() for depth in range(1, len(place) + 1)}
    found: dict[KeyPath, int] = {}
    for place, line in _scan_document(_tokens(text)):
        for depth in range(1, len(place) + 1):
            if place[:depth] not in wanted:
                break
            found.setdefault(place[:depth], line)
        if len(found) == len(wanted):
            break
    return {
        place: found[normalized[place][:depth]]
        for place in places
        for depth in range(len(place) + 1)
        if normalized[place][:depth] in found
    }


def _normalize_step(step: str | int) -> str | int:
    """Normalizes a key, since a fault under "Heavy Tank" is reported under `heavy-tank`."""
    return normalize_word(step) if isinstance(step, str) else step


def _tokens(text: str) -> Iterator[Token]:
    line = 1
    for match in _TOKEN.finditer(text):
        if not match[0].startswith("#"):
            yield match[0], line
        line += match[0].count("\n")


def _scan_document(tokens: Iterator[Token]) -> Iterator[tuple[KeyPath, int]]:
    """Yields the key path and line of every table, key and list member, in the order of the text."""
    table: KeyPath = ()
    latest: dict[KeyPath, int] = {}
    for token, line in tokens:
        if token == "[":
            header = _text_until("]", tokens)
            *parents, last = _split_key(header.removeprefix("["))
            table = ()
            for key in parents:
                table = (*table, key, latest[(*table, key)]) if (*table, key) in latest else (*table, key)
            table = (*table, last)
            if header.startswith("["):
                latest[table] = latest.get(table, -1) + 1
                table = (*table, latest[table])
            yield table, line
            _text_until("\n", tokens)
        elif token != "\n":
            keys = _split_key(token + _text_until("=", tokens))
            yield from _scan_value((*table, *keys), next(tokens), tokens)
            _text_until("\n", tokens)


def _scan_value(place: KeyPath, first: Token, tokens: Iterator[Token]) -> Iterator[tuple[KeyPath, int]]:
    yield place, first[1]
    if first[0] not in ("[", "{"):
        return
    index, expects_member = 0, True
    for token in tokens:
        if token[0] in ("]", "}"):
            return
        if token[0] == ",":
            index, expects_member = index + 1, True
        elif expects_member and token[0] != "\n":
            expects_member = False
            if first[0] == "[":
                yield from _scan_value((*place, index), token, tokens)
            else:
                keys = _split_key(token[0] + _text_until("=", tokens))
                yield from _scan_value((*place, *keys), next(tokens), tokens)


def _text_until(end: str, tokens: Iterator[Token]) -> str:
    return "".join(iter(lambda: next(tokens, (end, 0))[0], end))


def _split_key(text: str) -> list[str | int]:
    if "'" not in text and '"' not in text:
        return [_normalize_step(part) for part in text.split(".")]
    parts, nested = [], tomllib.loads(f"{text} = 0")
    while nested:
        ((part, nested),) = nested.items()
        parts.append(_normalize_step(part))
    return parts
