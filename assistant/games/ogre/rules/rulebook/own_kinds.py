"""Gives a kind of unit that players add its id, and the names that it has until they choose others."""

from collections.abc import Iterator, Mapping
from typing import Any

from assistant.engine.spelling import split_words
from assistant.engine.text import capitalized

MAX_OWN_KINDS = 100
MAX_ID_LENGTH = 40


def kind_id_for(typed: str) -> str:
    """Makes an id from a name or a key, such as "rail-gun" from "Rail Gun"."""
    return "-".join(split_words(typed))


def copy_of(units: Mapping[str, Mapping[str, Any]], original: str, typed: str) -> dict[str, Any]:
    """Copies a kind's figures, with names made from the key that was `typed` for the copy.

    The copy's `like` is always a shipped kind, so that a copy of a copy does not depend on the first.
    """
    figures = units[original]
    name = capitalized(typed.replace("-", " ").replace("_", " ").strip())
    taken = {kind["prefix"] for kind in units.values() if isinstance(kind, Mapping) and "prefix" in kind}
    free = (prefix for prefix in _prefixes(name) if prefix not in taken)
    prefix = figures["prefix"] if figures["treads"] else next(free, figures["prefix"])
    return {**figures, "like": figures["like"] or original, "name": name, "word": name[:24], "prefix": prefix}


def _prefixes(name: str) -> Iterator[str]:
    """Yields letters for a kind's labels, the most natural first, such as RG, RA and RI for "Rail gun"."""
    words = [letters for word in split_words(name) if (letters := "".join(filter(str.isalpha, word)).upper())]
    if words[1:]:
        yield "".join(word[0] for word in words[:3])
    letters = "".join(words)
    yield from (letters[0] + other for other in letters[1:])
