"""Chooses the silhouette by which the screen and the printed pages show each thing."""

from assistant.games.ogre.rules.rulebook.stats import Rulebook, UnitKind, standard_rulebook
from assistant.games.ogre.rules.state import State, owner_of


def picture_of(state: State, thing: str) -> str:
    """Names the silhouette of a model, a model's part, a structure, a block or a bridge."""
    owner = owner_of(thing)
    if owner in state.monsters:
        return picture_of_monster(state.monsters[owner].kind)
    if owner in state.units:
        return picture_of_kind(state.rules, state.units[owner].kind)
    if structure := state.ground.structures.get(thing):
        return "reactor" if structure.is_reactor else "structure"
    return state.ground.blocks[thing].kind


def picture_of_kind(rules: Rulebook, kind_id: str) -> str:
    """Names the silhouette of a kind of unit or monster."""
    kind = rules.units.get(kind_id)
    return picture_of_unit(kind_id, kind) if kind else picture_of_monster(kind_id)


def picture_of_unit(kind_id: str, kind: UnitKind) -> str:
    """Names the silhouette of a kind of unit. A player's own kind borrows a shipped one's."""
    if (picture := kind.picture or kind.like or kind_id) in standard_rulebook().units:
        return picture
    return "ogre" if kind.is_ogre else "heavy-tank"


def picture_of_monster(kind_id: str) -> str:
    return kind_id if kind_id in standard_rulebook().monsters else "monster"
