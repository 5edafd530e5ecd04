"""The scenario editor's edits that name a kind of unit, and the table's own changes to a kind's figures."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

from assistant.engine.formatting import listed
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Refusal
from assistant.engine.settings import Setting
from assistant.games.ogre.rules.rulebook.settings import RulebookSettings
from assistant.games.ogre.rules.rulebook.stats import ARMOUR_UNIT
from assistant.games.ogre.ui.editor.side_edits import keep_monster
from assistant.games.ogre.ui.editor.working_copy import EditContext, FieldPath, path_pattern
from assistant.games.ogre.ui.library.lookups import library_units

_FORCES = (
    "sides.*.force",
    "sides.*.given",
    "sides.*.fixed.*.aboard",
    "sides.*.reinforcements.*.force",
    "sides.*.reinforcements.*.rolls.*",
    "sides.*.score.exits.shares",
)
_KILLS = "sides.*.score.kills"
_LISTS = ("sides.*.one_of", "sides.*.least_spend.kinds", "sides.*.score.exits.kinds")
# These hold entries that can be removed one by one.
HOLDERS = (*_FORCES, _KILLS, *_LISTS, "sides.*.reinforcements", "units", "units.*")


@cache
def kind_figures() -> dict[str, Setting]:
    """Gives the figures of a kind that the editor can change. Weapons and looks are left to the Library."""
    settings = (each for each in RulebookSettings.catalogue() if each.place[0] == "units")
    left_out = ("weapons", "picture", "word", "prefix")
    return {str(each.place[2]): each for each in settings if each.place[2] not in left_out}


class Include(FrozenModel):
    """Adds what was chosen from a menu: a kind of unit, a further monster, or a figure of a kind."""

    type: Literal["include"]
    path: FieldPath
    value: Id

    def apply(self, edit: EditContext) -> None:
        pattern, holder, chosen = path_pattern(self.path), edit.get(self.path), self.value
        if pattern == "sides.*.more_monsters":
            keep_monster(edit, chosen)
            holder.append(chosen)
        elif pattern == "units.*":
            holder[chosen] = _first_value(edit, self.path.partition(".")[2], chosen)
        elif pattern == "units":
            holder[chosen] = library_units().get(chosen) or holder.get(chosen, {})
        else:
            keep_kind(edit, chosen)
            self._include_kind(edit, pattern, holder)

    def _include_kind(self, edit: EditContext, pattern: str, holder: Any) -> None:
        kind = self.value
        if pattern == "sides.*.reinforcements":
            holder.append({"force": {kind: 1}})
        elif pattern == "sides.*.least_spend":
            least = holder or {"kinds": [], "points": ARMOUR_UNIT}
            edit.put(self.path, least | {"kinds": list(dict.fromkeys([*least["kinds"], kind]))})
        elif pattern in _LISTS:
            holder[:] = dict.fromkeys([*holder, kind])
        elif pattern in _FORCES:
            holder[kind] = holder.get(kind) or 1
        elif pattern == _KILLS and holder is not None:
            known = edit.work.scenario.kinds.get(kind)
            holder.setdefault(kind, known.prize if known else ARMOUR_UNIT)
        else:
            raise Refusal("no_such_part", "A kind of unit cannot be added there.")


def _first_value(edit: EditContext, kind: str, figure: str) -> Any:
    """Gives a figure as it is now, except that a yes or no is reversed, since that is why it was chosen."""
    if figure not in kind_figures():
        raise Refusal("no_such_part", "A kind of unit has no such figure.")
    stats, setting = edit.work.scenario.kinds[kind], kind_figures()[figure]
    value = getattr(stats, figure)
    if value is None:
        return stats.prize if figure == "score" else next(iter(setting.choices), 0)
    return not value if isinstance(value, bool) else value


def keep_kind(edit: EditContext, kind: Any) -> None:
    """Copies a kind in from the library if the table lacks it, so that the scenario's file stands alone."""
    if str(kind) not in edit.work.scenario.kinds and (changes := library_units().get(str(kind))):
        edit.data["units"][kind] = changes


def set_kinds(edit: EditContext, path: str, value: Any) -> None:
    """Sets a field that holds one kind of unit, or a whole force."""
    for kind in value if isinstance(value, dict) else [value]:
        keep_kind(edit, kind)
    edit.put(path, value)


def check_unused(edit: EditContext, kind: str) -> None:
    """Refuses to remove one of the table's own kinds while anything names it."""
    stats = edit.work.scenario.kinds[kind]
    parts = [(side["name"], side) for side in edit.data["sides"]] + [("an objective", edit.data["victory"])]
    if stats.like and (users := [name for name, part in parts if kind in _kinds_in(part)]):
        raise Refusal("kind_in_use", f"{stats.name} is still used by {listed(users)}. Remove it there first.")


def _kinds_in(part: Any, key: str = "") -> Iterator[str]:
    if isinstance(part, dict):
        if key in ("force", "given", "aboard", "rolls", "kills", "shares"):
            yield from part
        for inner, value in part.items():
            yield from _kinds_in(value, inner)
    elif isinstance(part, list):
        for member in part:
            yield from _kinds_in(member, key)
    elif key in ("kind", "kinds", "one_of"):
        yield part
