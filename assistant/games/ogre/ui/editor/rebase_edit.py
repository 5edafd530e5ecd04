"""Adjusts an edit's list indexes when an undo or another device has changed the scenario under it."""

from collections.abc import Mapping
from typing import Any

from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.ui.editor.field_edits import ChangeView, PathEdit
from assistant.games.ogre.ui.editor.map_edits import SelectionEdit
from assistant.games.ogre.ui.editor.working_copy import EditorView, unused_name
from assistant.storage.library.match_list_items import translate_path
from assistant.web.library.describe_changes import json_data


class SeenScenario(FrozenModel):
    """The scenario and view that the player saw when making an edit, sent if either has changed since."""

    table: dict[str, Any]
    view: EditorView

    def rebased(
        self, edit: FrozenModel, current: Mapping[str, Any], view: EditorView
    ) -> tuple[Any, EditorView]:
        """Translates the paths in the edit and the view to the current scenario, or raises Refusal."""
        if isinstance(edit, SelectionEdit):
            return edit, view.model_copy(update={"selected": self._path(self.view.selected, current)})
        if isinstance(edit, PathEdit):
            return edit.model_copy(update={"path": self._path(edit.path, current)}), view
        if isinstance(edit, ChangeView) and edit.path == "selected" and isinstance(edit.value, str):
            return edit.model_copy(update={"value": self._path(edit.value, current)}), view
        if isinstance(edit, ChangeView) and edit.path == "side":
            place = isinstance(edit.value, int) and translate_path(("sides", edit.value), self.table, current)
            return edit.model_copy(update={"value": place[1] if place else view.side}), view
        return edit, view

    def _path(self, path: str | None, current: Mapping[str, Any]) -> str | None:
        if path is None:
            return None
        steps = tuple(int(step) if step.isdecimal() else step for step in path.split("."))
        if (place := translate_path(steps, self.table, current)) is None:
            raise Refusal(
                "no_such_part", "That part of the table is no longer there, so nothing was changed."
            )
        return ".".join(map(str, place))


def rename_clashing_ids(opened: OgreScenario, mine: OgreScenario, theirs: OgreScenario) -> OgreScenario:
    """Renames this player's new bridges and structures if another device has used the same ids."""
    data, others = json_data(mine), {each["id"]: each for each in _structures_and_bridges(json_data(theirs))}
    old = {each["id"] for each in _structures_and_bridges(json_data(opened))}
    for each in _structures_and_bridges(data):
        if each["id"] in old or others.get(each["id"], each) == each:
            continue
        taken = [*data["sides"], *_structures_and_bridges(data), *others.values()]
        renamed = {"id": unused_name(each["id"], [other["id"] for other in taken], "-"), "name": each["name"]}
        if each["name"] == others[each["id"]]["name"]:
            renamed["name"] = unused_name(each["name"][:75], [other["name"] for other in taken])
        # If a save is sent again because its reply was lost, the item is already there under its new id.
        twins = (
            other
            for other in others.values()
            if other["id"] not in old and other | renamed == each | renamed and other["id"] != each["id"]
        )
        renamed = next(twins, renamed)
        for objective in data["victory"]["figures"] if data["victory"] else ():
            if objective["of"] == each["id"]:
                objective["of"] = renamed["id"]
        each |= renamed
    return OgreScenario.model_validate(data)


def _structures_and_bridges(data: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [*data["board"]["structures"], *data["board"]["bridges"]]
