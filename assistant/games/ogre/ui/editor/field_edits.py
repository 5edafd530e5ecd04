"""The scenario editor's edits to fields and lists: setting a value, and adding, removing or reordering."""

import re
from collections.abc import Callable
from typing import Any, Literal

from pydantic import JsonValue

from assistant.engine.models import FrozenModel, Name
from assistant.engine.objections import Refusal
from assistant.games.ogre.ui.editor import kind_edits, side_edits, victory_edits
from assistant.games.ogre.ui.editor.working_copy import EditContext, FieldPath, path_pattern
from assistant.web.number_box import parse_typed_numbers
from assistant.web.play.draft import toggled


class ChangeView(FrozenModel):
    """Changes the editor's tab, tool or selection, and leaves the scenario as it is."""

    type: Literal["look"]
    path: FieldPath
    value: JsonValue

    def apply(self, edit: EditContext) -> None:
        tools = {"tab": "select", "side": "select", "selected": "select", "kind": "fixed"}
        tool = {"tool": tools[self.path]} if self.path in tools else {}
        edit.show(**tool, **{self.path: parse_typed_numbers(self.value)})
        if (self.path, self.value) == ("tool", "corners"):
            edit.show(tab="draw", corner=1)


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
        members = _list_at(edit, self.path, *_TOGGLES)
        members[:] = toggled(tuple(members), self.member)
        if self.path.endswith("leaves_by"):
            side = edit.container(self.path)[0]
            if (exits := side["score"]["exits"]) and self.member in exits["edges"]:
                message = f"{side['name']}: leaving {self.member} scores. First change that under Victory."
                raise Refusal("edge_scores", message)


class AddEntry(FrozenModel):
    type: Literal["add"]
    path: FieldPath

    def apply(self, edit: EditContext) -> None:
        members = _list_at(edit, self.path, *_ADDERS)
        _ADDERS[path_pattern(self.path)](edit, members)


class RemoveEntry(FrozenModel):
    type: Literal["remove"]
    path: FieldPath

    def apply(self, edit: EditContext) -> None:
        within = self.path.rpartition(".")[0]
        holder, key = _list_at(edit, within, *_ADDERS, *kind_edits.HOLDERS), edit.container(self.path)[1]
        removed = holder.pop(key)
        if within == "units":
            kind_edits.check_unused(edit, key)
        elif within.endswith(".least_spend.kinds") and not holder:
            edit.put(within.removesuffix(".kinds"), None)
        elif within == "victory.figures":
            victory_edits.forget_objective(edit, removed)
        elif within == "sides":
            side_edits.drop_unused_monsters(edit, removed["monster"], *removed["more_monsters"])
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


PathEdit = (
    SetField | ToggleEntry | AddEntry | RemoveEntry | MoveEntry | kind_edits.Include | side_edits.Switch
)


def _list_at(edit: EditContext, path: str, *shapes: str) -> list[Any]:
    if path_pattern(path) not in shapes or edit.get(path) is None:
        raise Refusal("no_such_part", "That is not a list that can be changed in this way.")
    members: list[Any] = edit.get(path)
    return members


def _set_briefing(edit: EditContext, path: str, text: Any) -> None:
    edit.put(path, [paragraph.strip() for paragraph in re.split(r"[\r\n]+", str(text)) if paragraph.strip()])


_TOGGLES = ("sides.*.leaves_by", "sides.*.may_buy", "sides.*.score.exits.edges", "victory.unopposed")
_SETTERS: dict[str, Callable[[EditContext, str, Any], None]] = {
    "briefing": _set_briefing,
    "sides.*.monster": side_edits.set_monster,
    "sides.*.more_monsters.*": side_edits.set_further_monster,
    "sides.*.force": kind_edits.set_kinds,
    "sides.*.reinforcements.*.when": side_edits.set_arrival,
    "victory.figures.*.kind": kind_edits.set_kinds,
    "victory.figures.*.percent": victory_edits.set_amount_to_keep,
    "victory.figures.*.at_least": victory_edits.set_amount_to_keep,
    "victory.figures.*.name": victory_edits.rename_objective,
    "victory.figures.*.measure": victory_edits.set_measure,
    "victory.verdicts.*.name": victory_edits.rename_verdict,
    "victory.ladder.*": victory_edits.rename_rung,
}
_ADDERS: dict[str, Callable[[EditContext, list[Any]], None]] = {
    "sides": side_edits.add_side,
    "sides.*.score.exits.prices": side_edits.add_exit_price,
    "victory.figures": victory_edits.add_objective,
    "victory.verdicts": victory_edits.add_verdict,
    "victory.ends": victory_edits.add_ending,
    "victory.shifts": victory_edits.add_shift,
    "victory.ladder": victory_edits.add_rung,
}
