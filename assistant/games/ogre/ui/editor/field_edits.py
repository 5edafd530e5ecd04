"""The scenario editor's edits to fields and lists: setting a value, and adding, removing or reordering."""

import re
from collections.abc import Callable
from typing import Any, Literal

from pydantic import JsonValue

from assistant.engine.models import FrozenModel, Name
from assistant.engine.objections import Refusal
from assistant.games.ogre.file_kinds import MONSTERS
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.setup.swap_monsters import reserved_names
from assistant.games.ogre.ui.editor import victory_edits
from assistant.games.ogre.ui.editor.working_copy import EditContext, FieldPath, path_pattern, unused_name
from assistant.games.ogre.ui.library.lookups import library_monsters
from assistant.geometry.plane import EDGES
from assistant.web.context import service
from assistant.web.number_box import parse_typed_numbers
from assistant.web.play.draft import toggled

MAX_SIDES = 4


class ChangeView(FrozenModel):
    """Changes the editor's tab, tool or selection, and leaves the scenario as it is."""

    type: Literal["look"]
    path: FieldPath
    value: JsonValue

    def apply(self, edit: EditContext) -> None:
        tools = {"tab": "select", "side": "select", "selected": "select", "kind": "fixed"}
        tool = {"tool": tools[self.path]} if self.path in tools else {}
        edit.show(**tool, **{self.path: parse_typed_numbers(self.value)})


class SetField(FrozenModel):
    type: Literal["set"]
    path: FieldPath
    value: JsonValue

    def apply(self, edit: EditContext) -> None:
        setter = _SETTERS.get(path_pattern(self.path), EditContext.put)
        setter(edit, self.path, parse_typed_numbers(self.value))


class ToggleEntry(FrozenModel):
    type: Literal["toggle"]
    path: FieldPath
    member: Name

    def apply(self, edit: EditContext) -> None:
        members = _list_at(edit, self.path, "sides.*.leaves_by", "sides.*.may_buy", "victory.unopposed")
        members[:] = toggled(tuple(members), self.member)


class AddEntry(FrozenModel):
    type: Literal["add"]
    path: FieldPath

    def apply(self, edit: EditContext) -> None:
        members = _list_at(edit, self.path, *_ADDERS)
        _ADDERS[self.path](edit, members)


class RemoveEntry(FrozenModel):
    type: Literal["remove"]
    path: FieldPath

    def apply(self, edit: EditContext) -> None:
        within = self.path.rpartition(".")[0]
        removed = _list_at(edit, within, *_ADDERS).pop(edit.container(self.path)[1])
        if within == "victory.figures":
            victory_edits.forget_objective(edit, removed)
        elif within == "sides":
            _drop_unused_monster(edit, removed["monster"])
            edit.show(side=0, selected=None, tool="select")


class MoveEntry(FrozenModel):
    type: Literal["reorder"]
    path: FieldPath
    by: Literal[-1, 1]

    def apply(self, edit: EditContext) -> None:
        within = self.path.rpartition(".")[0]
        members, index = _list_at(edit, within, *_ADDERS), edit.container(self.path)[1]
        place = min(max(index + self.by, 0), len(members) - 1)
        members.insert(place, members.pop(index))
        if within == "sides":
            edit.show(side=place, selected=None)


PathEdit = SetField | ToggleEntry | AddEntry | RemoveEntry | MoveEntry


def _list_at(edit: EditContext, path: str, *shapes: str) -> list[Any]:
    if path_pattern(path) not in shapes:
        raise Refusal("no_such_part", "That is not a list that can be changed in this way.")
    members: list[Any] = edit.get(path)
    return members


def _add_side(edit: EditContext, sides: list[dict[str, Any]]) -> None:
    if len(sides) >= MAX_SIDES:
        raise Refusal("too_many_sides", f"A game has at most {MAX_SIDES} sides.")
    edge = next(edge for edge in EDGES if all(side["edge"] != edge for side in sides))
    sides.append(edit.new_identity(edge.capitalize()) | {"edge": edge, "budget": 60, "zone": 8})
    edit.show(side=len(sides) - 1, tool="select")


def _set_monster(edit: EditContext, path: str, monster: Any) -> None:
    """Sets a side's monster. One from the library is copied in, so that the scenario's file stands alone."""
    side, known = edit.container(path)[0], edit.work.monsters
    old, side["monster"] = side["monster"], monster
    if monster is None:
        side |= {"energy": None, "starts_at": None, "arrives": 1}
    else:
        kind = (known | library_monsters()).get(str(monster))
        if kind is None:
            raise Refusal("unknown_monster", "That monster is no longer in the library.")
        copy = edit.work.scenario.monsters.get(monster)
        if copy and monster != old and not service().library.is_earlier_version(MONSTERS, monster, copy):
            kind = copy  # The library's monster may be an unrelated one with the same id.
        edit.data["monsters"].pop(str(monster), None)
        if kind != standard_rulebook().monsters.get(monster):
            edit.data["monsters"][monster] = kind.model_dump(mode="json")
        if old is None and not (any(side["force"].values()) or side["free_squads"]):
            side["budget"] = 0
        if side["name"] in (old and known[old].name, side["edge"].capitalize()):
            side["name"] = unused_name(
                kind.name, reserved_names(edit.work.scenario, edit.work.victory, [side["id"]])
            )
    _drop_unused_monster(edit, old)


def _drop_unused_monster(edit: EditContext, monster: str | None) -> None:
    if all(side["monster"] != monster for side in edit.data["sides"]):
        edit.data["monsters"].pop(monster, None)


def _set_briefing(edit: EditContext, path: str, text: Any) -> None:
    edit.put(path, [paragraph.strip() for paragraph in re.split(r"[\r\n]+", str(text)) if paragraph.strip()])


_SETTERS: dict[str, Callable[[EditContext, str, Any], None]] = {
    "briefing": _set_briefing,
    "sides.*.monster": _set_monster,
    "victory.figures.*.name": victory_edits.rename_objective,
    "victory.figures.*.measure": victory_edits.set_measure,
    "victory.verdicts.*.name": victory_edits.rename_verdict,
    "victory.ladder.*": victory_edits.rename_rung,
}
_ADDERS: dict[str, Callable[[EditContext, list[Any]], None]] = {
    "sides": _add_side,
    "victory.figures": victory_edits.add_objective,
    "victory.verdicts": victory_edits.add_verdict,
    "victory.ends": victory_edits.add_ending,
    "victory.shifts": victory_edits.add_shift,
    "victory.ladder": victory_edits.add_rung,
}
