"""GZ-34: puts other monsters into a scenario, and their names into its texts."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

from pydantic import ValidationError

from assistant.games.ogre.rules.rulebook.stats import Rulebook, standard_rulebook
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.victory.conditions import Victory

_PARTS = ("title", "summary", "briefing", "sides", "victory")
_PROSE = {"summary", "briefing"}
_NAMES = {"title", "name", "kept", "lost", "ladder", "unopposed"}
_LONGEST_NAME = 80


def swap_monsters(scenario: OgreScenario, rules: Rulebook, swaps: Mapping[str, str]) -> OgreScenario:
    """Returns the scenario with other monsters. `swaps` maps a side to a kind of monster in `rules`."""
    kinds = {side.id: kind for side in scenario.sides if (kind := swaps.get(side.id, side.monster))}
    changed = {
        kind: rules.monsters[kind]
        for side, kind in kinds.items()
        if kind != scenario.side(side).monster
        or (kind in scenario.monsters and scenario.monsters[kind] != rules.monsters[kind])
    }
    playing = {side: rules.monsters[kind].name for side, kind in kinds.items()}
    names = new_names(scenario, scenario.victory, playing)
    if not (changed or names):
        return scenario
    data = scenario.model_dump(mode="json", by_alias=True)
    for side in data["sides"]:
        side["monster"] = kinds.get(side["id"])
    data["monsters"] |= changed
    return _validate_renamed(data, names)


def with_monsters_renamed(scenario: OgreScenario, before: Rulebook, after: Rulebook) -> OgreScenario:
    """Updates the texts of a game's scenario when a change of rules renames its monsters."""
    was, now = (
        {side.id: rules.monsters[side.monster].name for side in scenario.sides if side.monster}
        for rules in (before, after)
    )
    if was == now:
        return scenario
    names = new_names(scenario, scenario.victory, now, written=was)
    return _validate_renamed(scenario.model_dump(mode="json", by_alias=True), names)


def _validate_renamed(data: Mapping[str, Any], names: Mapping[str, str]) -> OgreScenario:
    try:
        return OgreScenario.model_validate(with_new_names(data, names))
    except ValidationError:  # The new name would make two objectives or two verdicts the same.
        return OgreScenario.model_validate(data)


def monster_names(scenario: OgreScenario) -> dict[str, str]:
    """Gives, by side, the name of the monster that the scenario gives it."""
    kinds = standard_rulebook().monsters | scenario.monsters
    return {side.id: kinds[side.monster].name for side in scenario.sides if side.monster}


def new_names(
    scenario: OgreScenario,
    victory: Victory | None,
    playing: Mapping[str, str],
    known: Collection[str] = (),
    written: Mapping[str, str] | None = None,
) -> dict[str, str]:
    """Maps each name in the texts to its new one, when the monsters in `playing` (by side) take part.

    A name that is taken is numbered. The names that stay map to themselves, so that "Rex 2" is kept when
    "Rex" changes. If no name changes, the map is empty. `known` are the names of monsters that are not
    shipped. `written` gives, by side, the names that the texts have now, if those are not the scenario's own.
    """
    written, objectives = written or monster_names(scenario), victory.figures if victory else ()
    absent = {*known, *(kind.name for kind in standard_rulebook().monsters.values())} - {*written.values()}
    called = _names_in_texts(scenario, victory, written)
    old: dict[str, set[str]] = {}
    for side, name in playing.items():
        bodies = (each.name for each in objectives if each.measure == "body" and each.of == side)
        # A side, or its monster's body, may still be named after a monster that was replaced earlier.
        former = {scenario.side(side).name, *bodies} & absent - {name}
        if outdated := former | (called.get(side, set()) if name != written.get(side) else set()):
            old[side] = outdated
    if not old:
        return {}
    staying = {name for side, own in called.items() if side not in old for name in own}
    staying |= reserved_names(scenario, victory, old)
    names: dict[str, str] = {}
    for side, outdated in old.items():
        taken = (staying - set().union(*old.values())) | {*names.values()}
        names |= dict.fromkeys(outdated, _numbered(playing[side], taken))
    monsters = {name for own in called.values() for name in own}
    return {name: name for name in (*monsters, *names.values())} | names


def _numbered(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if each not in taken)


def reserved_names(scenario: OgreScenario, victory: Victory | None, sides: Collection[str]) -> set[str]:
    """Gives the names of the other sides, and of the objectives and verdicts that are not about `sides`."""
    names = {side.name for side in scenario.sides if side.id not in sides}
    if victory:
        names |= {objective.name for objective in victory.figures if objective.of not in sides}
        names |= {verdict.name for verdict in victory.verdicts if verdict.winner not in (*sides, None)}
    return names


def _names_in_texts(
    scenario: OgreScenario, victory: Victory | None, written: Mapping[str, str]
) -> dict[str, set[str]]:
    """Gives, by side, the names that can mean only its monster.

    Twins are told apart as "Rex" and "Rex 2". Beside an objective called "Town", a monster Town is "Town 2".
    """
    twins = Counter(written.values())
    called = {}
    for side, name in written.items():
        own = scenario.side(side).name
        others = reserved_names(scenario, victory, [side])
        called[side] = {_numbered(name, others)} if twins[name] == 1 else set()
        if re.fullmatch(rf"{re.escape(name)}( \d+)?", own) and (own not in others or twins[name] > 1):
            called[side].add(own)
    return called


def with_new_names(data: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """Replaces `names` in all the texts that players read, in a scenario's data or some of its parts."""
    if not names:
        return dict(data)
    return {key: _renamed(value, names, key) if key in _PARTS else value for key, value in data.items()}


def _renamed(value: Any, names: Mapping[str, str], key: str) -> Any:
    if isinstance(value, dict):
        return {inner: _renamed(each, names, inner) for inner, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, names, key) for each in value]
    if key not in _PROSE | _NAMES or not isinstance(value, str):
        return value
    # In a sentence, a name in lower case may be an ordinary word.
    spellings = {
        old.lower(): new for old, new in names.items() if key in _NAMES and old != new and len(old) > 2
    }
    spellings |= {old.upper(): new.upper() for old, new in names.items()} | dict(names)
    either = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)({either})(?!\w)")
    text = pattern.sub(lambda found: spellings[found[0]], value)
    if key in _PROSE or len(text) <= _LONGEST_NAME:
        return text
    spare = (_LONGEST_NAME - len(value)) // len(pattern.findall(value))
    return pattern.sub(lambda found: _shortened(spellings[found[0]], len(found[0]) + spare), value)


def _shortened(name: str, length: int) -> str:
    return name if len(name) <= length else f"{name[: length - 1]}…"
