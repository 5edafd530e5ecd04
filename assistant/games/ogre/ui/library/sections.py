"""Ogre's own shelves of the library."""

from assistant.engine.formatting import counted
from assistant.engine.text import inches, say
from assistant.games.ogre.file_kinds import FORCES, MONSTERS, RULE_SETS, ForceList, RuleSet
from assistant.games.ogre.rules.rulebook.differences import rules_as_dict
from assistant.games.ogre.rules.rulebook.figures import MonsterKind, standard_rulebook
from assistant.games.ogre.rules.rulebook.settings import changes_between
from assistant.games.ogre.ui.library.change_text import MONSTER, RULE_SET
from assistant.web.game_pages import LibrarySection


def _monster(kind: MonsterKind) -> str:
    return say(
        "Body {}, Move {}, energy {}, breath {} at {}, stomp {}",
        kind.body,
        inches(kind.move_at(kind.body)),
        kind.energy,
        kind.breath_energy,
        inches(kind.breath_range, 2),
        kind.stomp,
    )


def _rule_set(kept: RuleSet) -> str:
    changes = changes_between(rules_as_dict(standard_rulebook()), rules_as_dict(kept.rulebook))
    return f"{counted(len(changes), 'change')} from the standard rules"


def _force(kept: ForceList) -> str:
    return ", ".join(
        f"{number} × {standard_rulebook().units[kind].name}" for kind, number in kept.force.items()
    )


SECTIONS = (
    LibrarySection(MONSTERS, "Monsters", _monster, "/monsters", "New monster", wording=MONSTER),
    LibrarySection(
        RULE_SETS,
        "House rules",
        _rule_set,
        "/house-rules",
        "New rule set",
        "None yet. Tap New rule set to keep your own settings and tables for any game of Godzilla 2076.",
        RULE_SET,
    ),
    LibrarySection(
        FORCES,
        "Forces",
        _force,
        if_empty="None yet. Tap Choose forces on the home page, then Save list under Force lists.",
    ),
)
