"""Lists the keywords and names that Ogre's TOML files accept in any letter case."""

from collections.abc import Collection, Mapping
from typing import Any

from assistant.engine.game import KEY, Vocabulary
from assistant.engine.models import KeyPath
from assistant.engine.schema_lookup import schemas_at
from assistant.games.ogre.rules.rulebook.checks import DESTROYED
from assistant.games.ogre.rules.rulebook.diff_rulebooks import NONE
from assistant.games.ogre.rules.rulebook.rule_text import rule_texts
from assistant.games.ogre.rules.rulebook.stats import Rulebook, standard_rulebook
from assistant.games.ogre.rules.victory.conditions import NOBODY

# Past this many names in a list, a reference must be spelt exactly. Comparing them all would be slow.
_MAX_NAMES = 500


def scenario_vocabulary(scenario: Mapping[str, Any]) -> Vocabulary:
    """Makes a function that lists the valid names for a field that refers to another part of a scenario."""
    sides = _texts_under(scenario, "sides", "id") + _texts_under(scenario, "sides", "team")
    structures = _texts_under(scenario, "board", "structures", "id")
    bridges = _texts_under(scenario, "board", "bridges", "id")
    objectives = _texts_under(scenario, "victory", "figures", "name")
    ladder = _texts_under(scenario, "victory", "ladder")

    def words(place: KeyPath) -> Collection[str]:
        match place:
            case ("units", *_):
                return rule_set_vocabulary(place)
            case ("reminder_rule",):
                return rule_texts()
            case ("victory", "figures", _, "of"):
                return sides + structures + bridges
            case ("victory", "verdicts", _, "winner"):
                return [*sides, NOBODY]
            case ("victory", "verdicts", _, "name"):
                return ladder
            case ("victory", _, _, "kept" | "lost", _) | ("victory", "unopposed", _):
                return objectives
        return ()

    return words


def rule_set_vocabulary(place: KeyPath) -> Collection[str]:
    if place[-2:] == ("weapons", KEY):
        return standard_rulebook().parts
    schemas = schemas_at(Rulebook, place)
    if place[-2:-1] == ("weapons",) or {"type": "null"} in schemas:
        return (NONE,)
    return (DESTROYED,) if any(schema.get("format") == "blast-odds" for schema in schemas) else ()


def unit_vocabulary(place: KeyPath) -> Collection[str]:
    return rule_set_vocabulary(("units", "any", *place))


def _texts_under(data: Any, *keys: str) -> list[str]:
    """Returns the texts under these keys, through any lists, in data that has not yet been checked."""
    found = [data]
    for key in keys:
        values = [table.get(key) for table in found if isinstance(table, dict)]
        found = [member for value in values for member in (value if isinstance(value, list) else [value])]
    return [text for text in found[:_MAX_NAMES] if isinstance(text, str) and len(text) < 200]
