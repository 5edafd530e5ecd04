"""The scenario editor's edits to victory conditions. A rename is applied wherever the name is used."""

from collections.abc import Iterator
from typing import Any, Literal

from assistant.engine.models import FrozenModel, Name
from assistant.engine.objections import Refusal
from assistant.games.ogre.migrations import with_released_winners
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.setup.swap_monsters import monster_names, new_names, with_new_names
from assistant.games.ogre.rules.victory.conditions import COUNTS_MODELS, MEASURES, NOBODY, Measure
from assistant.games.ogre.ui.editor.working_copy import (
    Data,
    DraftVictory,
    EditContext,
    FieldPath,
    WorkingCopy,
    path_pattern,
    unused_name,
)
from assistant.games.ogre.ui.library.lookups import library_monsters
from assistant.web.context import service

BY_SCORE = {"by_score": True, "ends_with_a_side": True}


class UseVictoryPreset(FrozenModel):
    type: Literal["preset"]
    name: Literal["open", "by_score", "last_standing", "tokyo"]

    def apply(self, edit: EditContext) -> None:
        presets = {
            "open": lambda _: None,
            "by_score": lambda _: dict(BY_SCORE),
            "last_standing": last_standing,
            "tokyo": _tokyo,
        }
        edit.data["victory"] = presets[self.name](edit.work.scenario)
        if self.name == "tokyo":
            edit.show(is_tokyo=True)


def last_standing(scenario: OgreScenario) -> Data:
    """Builds victory conditions under which the game ends when at most one team has anything in play."""
    teams: dict[str, str] = {}
    for side in scenario.sides:
        name = (f"Team {side.team}" if side.team else side.name)[:64]
        teams.setdefault(side.team or side.id, unused_name(name, list(teams.values())))
    others = {name: [other for other in teams.values() if other != name] for name in teams.values()}
    return {
        "figures": [{"name": name, "measure": "in_play", "of": team} for team, name in teams.items()],
        "verdicts": [
            *(
                {"name": f"Victory for {name}", "winner": team, "kept": [name], "lost": others[name]}
                for team, name in teams.items()
            ),
            {"name": "Draw", "winner": NOBODY},
        ],
        "ends": [{"lost": lost} for lost in others.values()],
    }


def follow_side_changes(before: WorkingCopy, after: WorkingCopy) -> WorkingCopy:
    """Keeps the texts and the victory conditions in step with a change to the sides.

    If the conditions are the “Last side standing” preset, changed only in their last turn, they are rebuilt.
    """
    if before.scenario.sides == after.scenario.sides and before.scenario.monsters == after.scenario.monsters:
        return after
    after = _with_names_followed(before, after)
    if before.victory is None or after.victory is None:
        return after
    limit = {"turn_limit": before.victory.turn_limit}
    preset = DraftVictory.model_validate(last_standing(before.scenario) | limit)
    if with_released_winners(before.scenario, before.victory) != preset:
        return after
    return WorkingCopy(after.scenario, DraftVictory.model_validate(last_standing(after.scenario) | limit))


def _with_names_followed(before: WorkingCopy, after: WorkingCopy) -> WorkingCopy:
    """Replaces a monster's old name everywhere, and a side's old name in the victory conditions."""
    was, now = monster_names(before.scenario), monster_names(after.scenario)
    if before.scenario.teams.keys() != after.scenario.teams.keys():
        return after
    data = after.data()
    known = [kind.name for kind in library_monsters().values()] if was != now else []
    if was != now and (names := new_names(before.scenario, before.victory, now, known)):
        return WorkingCopy.read(with_new_names(data, names))
    taken = {objective.name for objective in after.victory.figures} if after.victory else set()
    renamed = {
        old: side.name
        for side in after.scenario.sides
        if (old := before.scenario.side(side.id).name) != side.name
        and side.name not in taken
        and old not in (*now.values(), *(other.name for other in after.scenario.sides))
    }
    if not renamed:
        return after
    kept = {side.name: side.name for side in after.scenario.sides}
    return WorkingCopy.read(data | with_new_names({"victory": data["victory"]}, kept | renamed))


def _tokyo(scenario: OgreScenario) -> Data:
    """Adapts the Tokyo scenario's victory conditions to this scenario's reactor, army and monster."""
    subjects = {
        "structure": [structure.id for structure in scenario.board.structures if structure.is_reactor],
        "force": [side.id for side in scenario.sides if side.monster is None],
        "body": [side.id for side in scenario.sides if side.monster],
    }
    if not all(subjects.values()):
        message = "Tokyo’s conditions need a reactor, a side with a monster and a side without."
        raise Refusal("not_tokyo", message)
    tokyo = OgreScenario.model_validate(service().scenario("tokyo"))
    victory: Data = tokyo.model_dump(mode="json")["victory"]
    for objective in victory["figures"]:
        objective["of"] = subjects.get(objective["measure"], [None])[0]
    sides = {side.id: subjects["body" if side.monster else "force"][0] for side in tokyo.sides}
    for verdict in victory["verdicts"]:
        verdict["winner"] = sides.get(verdict["winner"], NOBODY)
    monster = monster_names(scenario)[subjects["body"][0]]
    names = new_names(tokyo, tokyo.victory, dict.fromkeys(monster_names(tokyo), monster))
    renamed: Data = with_new_names({"victory": victory}, names)["victory"]
    return renamed


class SetRequirement(FrozenModel):
    """Sets whether a victory condition requires an objective to be kept, lost, or neither."""

    type: Literal["require"]
    path: FieldPath
    figure: Name
    to: Literal["kept", "lost"] | None

    def apply(self, edit: EditContext) -> None:
        if path_pattern(self.path) not in ("victory.verdicts.*", "victory.shifts.*", "victory.ends.*"):
            raise Refusal("no_such_part", "That is not a condition.")
        condition = edit.get(self.path)
        for key in ("kept", "lost"):
            condition[key] = [name for name in condition[key] if name != self.figure]
        if self.to:
            condition[self.to].append(self.figure)


def subjects_of(scenario: OgreScenario, measure: Measure) -> dict[str, str]:
    """Maps id to name for each side, structure or bridge that an objective with this measure can be about."""
    sides = [side for side in scenario.sides if side.monster or measure != "body"]
    return {
        None: {},
        "structure": {structure.id: structure.name for structure in scenario.board.structures},
        "bridge": {bridge.id: bridge.name for bridge in scenario.board.bridges},
        "side": {side.id: side.name for side in sides}
        | {side.team: f"Team {side.team}" for side in sides if side.team},
    }[MEASURES[measure][0]]


def set_measure(edit: EditContext, path: str, measure: Any) -> None:
    objective = edit.container(path)[0]
    if measure not in list(MEASURES):
        raise Refusal("unknown_measure", f"The measures are: {', '.join(MEASURES)}.")
    subjects = subjects_of(edit.work.scenario, measure)
    if (subject := MEASURES[measure][0]) and not subjects:
        missing = "monster" if measure == "body" else subject
        raise Refusal("no_subject", f"The table has no {missing} to measure.")
    objective["measure"] = measure
    objective["of"] = objective["of"] if objective["of"] in subjects else next(iter(subjects), None)
    objective["kind"] = objective["kind"] if measure in COUNTS_MODELS else None


def set_amount_to_keep(edit: EditContext, path: str, amount: Any) -> None:
    """Sets the percentage or the number that keeps an objective, and clears the other."""
    objective, key = edit.container(path)
    objective |= ({"percent": 0, "at_least": 0} if amount else {}) | {key: amount}


def _objective_lists(victory: Data) -> Iterator[list[str]]:
    yield victory["unopposed"]
    for condition in (*victory["verdicts"], *victory["shifts"], *victory["ends"]):
        yield from (condition["kept"], condition["lost"])


def rename_objective(edit: EditContext, path: str, typed: Any) -> None:
    old, victory, new = edit.get(path), edit.data["victory"], str(typed).strip()
    if new != old and any(objective["name"] == new for objective in victory["figures"]):
        raise Refusal("same_name", f"Another objective is already called “{new}”.")
    edit.put(path, new)
    for names in _objective_lists(victory) if new else ():
        names[:] = [new if name == old else name for name in names]


def forget_objective(edit: EditContext, objective: Data) -> None:
    """Removes an objective from every victory condition, and drops any shift or ending left empty."""
    victory = edit.data["victory"]
    for names in _objective_lists(victory):
        names[:] = [name for name in names if name != objective["name"]]
    for key in ("shifts", "ends"):
        victory[key] = [condition for condition in victory[key] if condition["kept"] or condition["lost"]]


def rename_verdict(edit: EditContext, path: str, typed: Any) -> None:
    """Renames a verdict, and its entry in the ranking (the ladder) unless another verdict shares it."""
    old, victory, new = edit.get(path), edit.data["victory"], str(typed).strip()
    edit.put(path, new)
    ladder = victory["ladder"]
    if new and old in ladder and new not in ladder:
        is_shared = any(verdict["name"] == old for verdict in victory["verdicts"])
        ladder[ladder.index(old) : ladder.index(old) + 1] = [old, new] if is_shared else [new]


def rename_rung(edit: EditContext, path: str, typed: Any) -> None:
    old, new = edit.get(path), str(typed).strip()
    edit.put(path, new)
    for verdict in edit.data["victory"]["verdicts"]:
        verdict["name"] = new if verdict["name"] == old and new else verdict["name"]


def add_objective(edit: EditContext, objectives: list[Data]) -> None:
    name = unused_name("Objective", [objective["name"] for objective in objectives])
    objectives.append({"name": name, "measure": "in_play", "of": edit.work.scenario.sides[0].id})


def add_verdict(edit: EditContext, verdicts: list[Data]) -> None:
    """Adds a verdict just before the default one, which has no conditions."""
    ladder = edit.data["victory"]["ladder"]
    name = unused_name("New verdict", [*ladder, *(verdict["name"] for verdict in verdicts)])
    last = next((n for n, verdict in enumerate(verdicts) if not (verdict["kept"] or verdict["lost"])), -1)
    kept = [objective["name"] for objective in edit.data["victory"]["figures"][:1]]
    verdicts.insert(last, {"name": name, "kept": kept})
    if ladder:
        ladder.append(name)


def add_ending(edit: EditContext, ends: list[Data]) -> None:
    if not (objectives := edit.data["victory"]["figures"]):
        raise Refusal("no_figure", "Add an objective first: a condition depends on one.")
    ends.append({"lost": [objectives[0]["name"]]})


def add_shift(edit: EditContext, shifts: list[Data]) -> None:
    add_ending(edit, shifts)
    shifts[-1]["steps"] = 1
    if not (ladder := edit.data["victory"]["ladder"]):
        add_rung(edit, ladder)


def add_rung(edit: EditContext, ladder: list[str]) -> None:
    """Adds the missing verdicts to the ranking of verdicts (the ladder), or else adds a new entry."""
    names = dict.fromkeys(verdict["name"] for verdict in edit.data["victory"]["verdicts"])
    ladder += [name for name in names if name not in ladder] or [unused_name("New verdict", ladder)]
