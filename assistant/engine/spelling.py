"""Matches a word as someone typed it to the word that they meant."""

import re
import unicodedata
from collections.abc import Collection


def pieces_of(word: str) -> list[str]:
    """Returns the runs of letters and digits in a word, in small letters."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", word).casefold())


def plain(word: str) -> str:
    """Returns the same text for "In Play", "in-play" and "in_play"."""
    return "".join(pieces_of(word)) or word


def respelt(typed: str, words: Collection[str]) -> str:
    """Returns the one word that differs from `typed` only in case, spaces or punctuation, or else `typed`."""
    if typed in words:
        return typed
    wanted = plain(typed)
    matches = {word for word in words if plain(word) == wanted}
    return matches.pop() if len(matches) == 1 else typed
