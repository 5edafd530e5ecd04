"""Lists the monsters, Ogres and units that players can add to a game."""

from dataclasses import dataclass

from assistant.games.ogre.pictures import picture_of_monster, picture_of_unit
from assistant.games.ogre.rules.rulebook.diff_rulebooks import as_a_copy
from assistant.games.ogre.rules.setup.add_models import AddModels, usual_side
from assistant.games.ogre.rules.side_colours import MONSTER_COLOURS, side_colour
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.library.lookups import library_kinds, library_monsters
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.record_sheets import giants_of
from assistant.web.play.command_preview import command_json


@dataclass(frozen=True, slots=True)
class KindToAdd:
    name: str
    picture: str
    colour: str
    command: dict[str, object]


def kinds_to_add(state: State, side: str | None = None, count: int = 1) -> dict[str, list[KindToAdd]]:
    """Groups every kind under "Monsters", "Ogres" or "Units". One from the library brings its figures."""
    rules, side = state.rules, side if side in state.scenario.teams else None
    groups: dict[str, list[KindToAdd]] = {"Monsters": [], "Ogres": [], "Units": []}
    colour = side_colour(state, side) if side else MONSTER_COLOURS[0]
    for key, species in (library_monsters() | rules.monsters).items():
        figures = None if key in rules.monsters and key not in rules.units else species
        command = command_json(AddModels(kind=key, side=side, count=count, figures=figures))
        groups["Monsters"].append(KindToAdd(species.name, picture_of_monster(key), colour, command))
    colour = side_colour(state, side or usual_side(state, is_monster=False))
    for key, kind in sorted((library_kinds() | rules.units).items(), key=lambda entry: not entry[1].like):
        copy = None if key in rules.units else as_a_copy(kind)
        command = command_json(AddModels(kind=key, side=side, count=count, unit_figures=copy))
        added = KindToAdd(kind.counted_name, picture_of_unit(key, kind), colour, command)
        groups["Ogres" if kind.is_ogre else "Units"].append(added)
    return groups


def draft_after_adding(draft: Draft, before: State, after: State) -> Draft:
    """Turns to any new sheet, and goes back to adding one model at a time to its usual side."""
    new = next((model.id for model in giants_of(after) if not before.has(model.id)), draft.sheet)
    return draft.with_changes(sheet=new, sheets=draft.sheets.model_copy(update={"side": None, "count": 1}))
