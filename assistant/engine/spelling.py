"""Matches a word as someone typed it to the word that they meant."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache


def split_words(word: str) -> list[str]:
    """Returns the runs of letters and digits in a word, in small letters."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", word).casefold())


def normalize_word(word: str) -> str:
    """Returns the same text for "In Play", "in-play" and "in_play"."""
    return "".join(split_words(word)) or word


def match_spelling(typed: str, words: Collection[str]) -> str:
    """Returns the one word that differs from `typed` only in case, spaces or punctuation, or else `typed`."""
    if not words or typed in words:
        return typed
    matches = _by_plain_spelling(frozenset(words)).get(normalize_word(typed), [])
    return matches[0] if len(matches) == 1 else typed


@lru_cache(maxsize=256)
def _by_plain_spelling(words: frozenset[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for word in words:
        found.setdefault(normalize_word(word), []).append(word)
    return found
