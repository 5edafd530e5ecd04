"""Ogre's sections of the library page, and the line that describes each item in them."""

from assistant.engine.formatting import counted
from assistant.engine.text import inches, say
from assistant.games.ogre.file_kinds import FORCES, MONSTERS, RULE_SETS, ForceList, RuleSet
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict
from assistant.games.ogre.rules.rulebook.settings import changes_between
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, standard_rulebook
from assistant.games.ogre.ui.library.field_labels import monster_labels, rule_set_labels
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
    return f"{counted(len(changes), 'change')} from the standard rules"


def _describe_force(force_list: ForceList) -> str:
    names = standard_rulebook().unit_names
    return ", ".join(f"{number} × {names.get(kind, kind)}" for kind, number in force_list.force.items())


SECTIONS = (
    LibrarySection(
        MONSTERS, "Monsters", _describe_monster, "/monsters", "New monster", labeller=monster_labels
    ),
    LibrarySection(
        RULE_SETS,
        "House rules",
        _describe_rule_set,
        "/house-rules",
        "New rule set",
        "None yet. Tap New rule set to keep your own settings and tables for any game of Godzilla 2076.",
        rule_set_labels,
    ),
    LibrarySection(
        FORCES,
        "Forces",
        _describe_force,
        if_empty="None yet. Tap Choose forces on the home page, and then Save or load a force.",
    ),
)
