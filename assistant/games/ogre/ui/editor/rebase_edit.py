"""Adjusts an edit's list indexes when an undo or another device has changed the scenario under it."""

from collections.abc import Mapping
from typing import Any

from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.games.ogre.ui.editor.field_edits import ChangeView, PathEdit
from assistant.games.ogre.ui.editor.map_edits import SelectionEdit
from assistant.games.ogre.ui.editor.working_copy import EditorView
from assistant.storage.library.match_list_items import translate_path


class SeenScenario(FrozenModel):
    """The scenario and view that the player saw when making an edit, sent if either has changed since."""

    table: dict[str, Any]
    view: EditorView

    def rebased(
        self, edit: FrozenModel, current: Mapping[str, Any], view: EditorView
    ) -> tuple[Any, EditorView]:
        """Translates the paths in the edit and the view to the current scenario, or raises Refusal."""
        if isinstance(edit, SelectionEdit):
            selected = self._path(self.view.selected, current)
            return edit, view.model_copy(update={"selected": selected, "corner": self.view.corner})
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
        if path.startswith("units"):
            return path
        head, rolls, face = path.partition(".rolls.")  # A face of the die is known by its place alone.
        steps = tuple(int(step) if step.isdecimal() else step for step in head.split("."))
        if (place := translate_path(steps, self.table, current)) is None:
            raise Refusal(
                "no_such_part", "That part of the table is no longer there, so nothing was changed."
            )
        return ".".join(map(str, place)) + rolls + face
