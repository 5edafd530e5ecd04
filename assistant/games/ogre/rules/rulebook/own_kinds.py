"""Gives a kind of unit that players add its id, and the figures that follow from its name and its size."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import Any

from assistant.engine.spelling import split_words
from assistant.games.ogre.rules.name_lookup import find_id
from assistant.games.ogre.rules.rulebook.stats import KIND_GROUPS, standard_rulebook

MAX_OWN_KINDS = 100
MAX_ID_LENGTH = 40
# These stand for something else where a kind could be named, or begin the ids of other things on a table.
_KEPT_WORDS = frozenset(
    ("treads", "structure", "reactor", "bridge", "block", "side", "monster", "guest", "any", "into", "none")
)


def kind_id_for(typed: str) -> str:
    """Makes an id from a name or a key, such as "rail-gun" from "Rail Gun"."""
    return "-".join(split_words(typed))


def why_not_an_id(key: str) -> str | None:
    """Says why a kind that players add cannot have this id, or gives None if it can."""
    rules = standard_rulebook()
    if len(key) > MAX_ID_LENGTH or not any(map(str.isalpha, key)):
        return f"a new kind’s key needs a letter, and at most {MAX_ID_LENGTH} characters"
    if find_id(key, rules.unit_names):
        return "is a kind of unit already; leave out “like” to change it, or give the new kind another key"
    if key in (*_KEPT_WORDS, *KIND_GROUPS, *rules.parts, *rules.monsters):
        return f"“{key}” means something else already, so the new kind needs another key"
    return None


def free_kind_id(typed: str, taken: Collection[str] = ()) -> str:
    """Makes an id that a new kind may have, from any text: "own-missile" from "Missile", for one."""
    key = kind_id_for(typed)
    if key not in taken and not why_not_an_id(key):
        return key
    stem = f"own-{key}"[: MAX_ID_LENGTH - 4].rstrip("-")
    return next(each for n in count(1) if (each := f"{stem}-{n}" if n > 1 else stem) not in taken)


def names_from(name: str, original: Mapping[str, Any], taken: Collection[str]) -> dict[str, str]:
    """Gives a copy's short name, and letters for its labels that are not `taken`. All Ogres share theirs."""
    free = (prefix for prefix in _prefixes(name) if prefix not in taken)
    prefix = original["prefix"] if original["treads"] else next(free, original["prefix"])
    return {"word": name.strip()[:24].strip() or original["word"], "prefix": prefix}


def _prefixes(name: str) -> Iterator[str]:
    """Yields letters for a kind's labels, the most natural first, such as RG, RA and RI for "Rail gun"."""
    words = [letters for word in split_words(name) if (letters := "".join(filter(str.isalpha, word)).upper())]
    if words[1:]:
        yield "".join(word[0] for word in words[:3])
    letters = "".join(words)
    yield from (letters[0] + other for other in letters[1:])


def ogre_ram_dice(size: int) -> dict[str, int]:
    """OG-21: gives an Ogre's ramming dice. A size that the table lacks counts as the nearest that it has."""
    dice = 1 if size <= 6 else min(2 * (size - 6), 6)
    return {"ram_dice": dice, "ram_structure_dice": dice + 1}
