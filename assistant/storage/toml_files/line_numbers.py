"""The line on which each key and list member of a TOML text stands, which no parser reports."""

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
    """For a place that is not there, the line of the nearest that holds it. `text` must be sound TOML."""
    spelt = {place: tuple(map(_plain, place)) for place in places}
    wanted = {place[:depth] for place in spelt.values() for depth in range(1, len(place) + 1)}
    found: dict[KeyPath, int] = {}
    for place, line in _places(_tokens(text)):
        for depth in range(1, len(place) + 1):
            if place[:depth] not in wanted:
                break
            found.setdefault(place[:depth], line)
        if len(found) == len(wanted):
            break
    return {
        place: found[spelt[place][:depth]]
        for place in places
        for depth in range(len(place) + 1)
        if spelt[place][:depth] in found
    }


def _plain(step: str | int) -> str | int:
    """A fault under "Heavy Tank" is told under `heavy-tank`."""
    return normalize_word(step) if isinstance(step, str) else step


def _tokens(text: str) -> Iterator[Token]:
    line = 1
    for match in _TOKEN.finditer(text):
        if not match[0].startswith("#"):
            yield match[0], line
        line += match[0].count("\n")


def _places(tokens: Iterator[Token]) -> Iterator[tuple[KeyPath, int]]:
    table: KeyPath = ()
    latest: dict[KeyPath, int] = {}
    for token, line in tokens:
        if token == "[":
            header = _until("]", tokens)
            *parents, last = _key(header.removeprefix("["))
            table = ()
            for key in parents:
                table = (*table, key, latest[(*table, key)]) if (*table, key) in latest else (*table, key)
            table = (*table, last)
            if header.startswith("["):
                latest[table] = latest.get(table, -1) + 1
                table = (*table, latest[table])
            yield table, line
            _until("\n", tokens)
        elif token != "\n":
            yield from _value((*table, *_key(token + _until("=", tokens))), next(tokens), tokens)
            _until("\n", tokens)


def _value(place: KeyPath, first: Token, tokens: Iterator[Token]) -> Iterator[tuple[KeyPath, int]]:
    yield place, first[1]
    if first[0] not in ("[", "{"):
        return
    index, is_due = 0, True
    for token in tokens:
        if token[0] in ("]", "}"):
            return
        if token[0] == ",":
            index, is_due = index + 1, True
        elif is_due and token[0] != "\n":
            is_due = False
            if first[0] == "[":
                yield from _value((*place, index), token, tokens)
            else:
                yield from _value((*place, *_key(token[0] + _until("=", tokens))), next(tokens), tokens)


def _until(end: str, tokens: Iterator[Token]) -> str:
    return "".join(iter(lambda: next(tokens, (end, 0))[0], end))


def _key(text: str) -> list[str | int]:
    if "'" not in text and '"' not in text:
        return [_plain(part) for part in text.split(".")]
    parts, nested = [], tomllib.loads(f"{text} = 0")
    while nested:
        ((part, nested),) = nested.items()
        parts.append(_plain(part))
    return parts
