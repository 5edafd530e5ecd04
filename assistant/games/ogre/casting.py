"""GZ-34: a scenario played with other monsters than its own."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from assistant.games.ogre.rulebook import Rulebook, standard_rulebook
from assistant.games.ogre.scenario import OgreScenario

_WORDS = {"name", "briefing", "kept", "lost", "ladder", "unopposed"}


def recast(scenario: OgreScenario, rules: Rulebook, cast: Mapping[str, str]) -> OgreScenario:
    """`cast` gives sides their kinds of monster. The texts take the newcomers’ names."""
    cast = {side: kind for side, kind in cast.items() if kind != scenario.side(side).monster}
    if not cast:
        return scenario
    data = scenario.model_dump(mode="json", by_alias=True)
    for side in data["sides"]:
        side["monster"] = cast.get(side["id"], side["monster"])
    data["monsters"] |= {kind: rules.monsters[kind] for kind in cast.values()}
    names = _new_names(scenario, rules, cast)
    try:
        return OgreScenario.model_validate(
            data | {key: _renamed(data[key], names, key) for key in ("briefing", "sides", "victory") if names}
        )
    except ValidationError:  # With the new name in them, two names are the same or one is too long.
        return OgreScenario.model_validate(data)


def _new_names(scenario: OgreScenario, rules: Rulebook, cast: Mapping[str, str]) -> dict[str, str]:
    """By the old name. One that two sides share is left alone, and the second of a new one is numbered."""
    written = standard_rulebook().monsters | scenario.monsters
    old = {side.id: written[side.monster].name for side in scenario.sides if side.monster}
    shared = Counter(old.values())
    taken = Counter(name for side, name in old.items() if side not in cast)
    names = {}
    for side, name in old.items():
        if side in cast and name and shared[name] == 1:
            new = rules.monsters[cast[side]].name
            taken[new] += 1
            names[name] = new if taken[new] == 1 else f"{new} {taken[new]}"
    return names


def _renamed(value: Any, names: Mapping[str, str], key: str) -> Any:
    if isinstance(value, dict):
        return {inner: _renamed(each, names, inner) for inner, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, names, key) for each in value]
    if key not in _WORDS:
        return value
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({pattern})(?!\w)", lambda found: names[found[0]], value)
