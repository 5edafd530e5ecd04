"""Sorts kinds of unit into groups, and describes each in a line, for the pages that list them."""

from collections.abc import Mapping

from assistant.engine.formatting import counted
from assistant.engine.text import capitalized, inches, join_text, say
from assistant.games.ogre.rules.rulebook.stats import UnitKind, standard_rulebook

_GROUPS = VEHICLES, INFANTRY, OGRES, OTHERS = (
    "Vehicles and guns",
    "Infantry",
    "Ogres",
    "Posts, lasers, missiles and trains",
)


def _group_of(kind: UnitKind) -> str:
    if kind.is_vehicle and not (kind.is_post or kind.is_train):
        return VEHICLES
    return OGRES if kind.is_ogre else INFANTRY if kind.is_infantry else OTHERS


def in_groups(kinds: Mapping[str, UnitKind]) -> dict[str, dict[str, UnitKind]]:
    """Groups kinds under headings, with the players' own first in each."""
    ordered = sorted(kinds.items(), key=lambda entry: not entry[1].like)
    return {group: {key: kind for key, kind in ordered if _group_of(kind) == group} for group in _GROUPS}


def describe_kind(kind: UnitKind) -> str:
    """Gives a kind's main figures, as in "Attack 4 at 4″, defence 3, Move 6″, 6 points"."""
    parts = standard_rulebook().parts
    second_move = say(" + {}", inches(kind.second_move, 2)) if kind.second_move else ""
    figures = [
        say("attack {} at {}", kind.attack, inches(kind.range, 2)) if kind.attack else "",
        *(f"{number} × {parts[part].name}" for part, number in kind.weapons.items() if not kind.is_train),
        counted(kind.stored, "stored missile") if kind.stored else "",
        counted(kind.treads, "tread") if kind.is_ogre else "",
        f"defence {kind.defence}" if kind.is_vehicle or kind.is_infantry else "",
        say("Move {}{}", inches(kind.move, 2), second_move) if kind.move else "",
        "stealth" if kind.die_penalty else "",
        counted(kind.cost, "point"),
    ]
    return capitalized(join_text(", ", filter(None, figures)))
