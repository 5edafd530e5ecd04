"""Ogre's sections of the library page, and the line that describes each item in them."""

from collections.abc import Mapping

from assistant.engine.formatting import counted, listed
from assistant.engine.text import inches, say
from assistant.games.ogre.file_kinds import (
    COLLECTIONS,
    FORCES,
    MONSTERS,
    RULE_SETS,
    UNITS,
    Collection,
    ForceList,
    RuleSet,
)
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict
from assistant.games.ogre.rules.rulebook.settings import changes_between
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, standard_rulebook
from assistant.games.ogre.ui.library.field_labels import (
    collection_labels,
    monster_labels,
    rule_set_labels,
    unit_labels,
)
from assistant.games.ogre.ui.library.kind_lists import describe_kind
from assistant.games.ogre.ui.library.lookups import collections, every_kind
from assistant.web.game_interface import LibrarySection


def _describe_monster(kind: MonsterKind) -> str:
    return say(
        "Body {}, Move {}, energy {}, breath {} at {}, stomp {}",
        kind.body,
        inches(kind.move_at(kind.body)),
        kind.energy,
        kind.breath_energy,
        inches(kind.breath_range, 2),
        kind.stomp,
    )


def _describe_rule_set(rule_set: RuleSet) -> str:
    changes = changes_between(rules_as_dict(standard_rulebook()), rules_as_dict(rule_set.rulebook))
    added = [kind.name for kind in rule_set.rulebook.units.values() if kind.like]
    changed = f"{counted(len(changes), 'change')} from the standard rules"
    return f"Adds {listed(added)}" + f". {changed}" * bool(changes) if added else changed


def _describe_counts(counts: Mapping[str, int]) -> str:
    kinds = every_kind()
    return ", ".join(
        f"{number} × {kinds[key].name if key in kinds else key}" for key, number in counts.items()
    )


def _describe_force(force_list: ForceList) -> str:
    return _describe_counts(force_list.force)


def _describe_collection(owned: Collection) -> str:
    is_in_use = owned == next(iter(collections().values()), None)
    return ("" if is_in_use else "Not in use. ") + (_describe_counts(owned.miniatures) or "No miniatures")


SECTIONS = (
    LibrarySection(
        MONSTERS, "Monsters", _describe_monster, "/monsters", "New monster", labeller=monster_labels
    ),
    LibrarySection(
        UNITS,
        "Units and Ogres",
        describe_kind,
        "/units",
        if_empty="None of your own yet. They will be on offer in every game.",
        labeller=unit_labels,
        links={"/units": "Copy a unit", "/units#ogres": "Design an Ogre"},
        lists_shipped=False,
    ),
    LibrarySection(
        COLLECTIONS,
        "Your collection",
        _describe_collection,
        if_empty="Count the miniatures that you own, and forces can be built from them.",
        labeller=collection_labels,
        links={"/collection": "Count miniatures"},
    ),
    LibrarySection(
        RULE_SETS,
        "House rules",
        _describe_rule_set,
        "/house-rules",
        "New rule set",
        "None yet. Tap New rule set to keep your own settings and tables for any Godzilla or Ogre game.",
        rule_set_labels,
    ),
    LibrarySection(
        FORCES,
        "Forces",
        _describe_force,
        if_empty="None yet. Tap Choose forces on the home page, and then Save or load a force.",
        copies_directly=True,
    ),
)
