"""Completes a whole rulebook that was written before the train, engineers, militia and new command posts."""

from assistant.games.ogre.rules.rulebook.diff_rulebooks import with_tables
from assistant.games.ogre.rules.rulebook.stats import Rulebook, standard_rulebook

_NEWER_KINDS = (
    "engineers",
    "marine-engineers",
    "militia",
    "mobile-command-post",
    "hardened-command-post",
    "train",
    "train-guns",
)
_NEWER_FIGURES = {
    "command-post": {"is_post", "score"},
    "hovertruck": {"carries_militia"},
    "ninja": {"detects_mines"},
}


def with_newer_units(rules: Rulebook) -> Rulebook:
    """Adds those of the newer kinds that a rulebook lacks, and the newer figures that it does not state."""
    shipped, units = standard_rulebook(), dict(rules.units)
    for key, figures in _NEWER_FIGURES.items():
        if key in units:
            unstated = figures - units[key].model_fields_set
            units[key] = units[key].model_copy(update=shipped.units[key].model_dump(include=unstated))
    added = {key: shipped.units[key] for key in _NEWER_KINDS if key not in units}
    parts = {part: shipped.parts[part] for kind in added.values() for part in kind.weapons}
    parts = rules.parts | {key: part for key, part in parts.items() if key not in rules.parts}
    return rules if units | added == rules.units else with_tables(rules, units=units | added, parts=parts)
