"""OB-18: the roll for a minefield, whose place the players keep on paper."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import shapely
from pydantic import StrictBool

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.dice import Roll, captions_at_least
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.ogre.rules.board.terrain import CUT_RADIUS, point_terrain
from assistant.games.ogre.rules.codes import UNKNOWN_ID
from assistant.games.ogre.rules.combat import damage
from assistant.games.ogre.rules.command_fields import NonEmptyIds
from assistant.games.ogre.rules.monster import wound
from assistant.games.ogre.rules.movement import fall_damage, hazards
from assistant.games.ogre.rules.state import Model, Monster, State, Unit
from assistant.games.ogre.rules.tally.like_rolls import roll_by_kind
from assistant.games.ogre.rules.tally.words import sentence
from assistant.geometry.plane import rounded


class UseMines(FrozenModel):
    """Shows or hides the buttons for mines. A game in which minefields were bought starts with them."""

    type: Literal["use_mines"] = "use_mines"
    is_on: StrictBool


@rule_for(UseMines)
def use_mines(state: State, command: UseMines, step: Step) -> State:
    if command.is_on == state.has_mines:
        raise NO_CHANGE("That changes nothing.")
    text = (
        "The game has mines, whose places are kept on paper." if command.is_on else "The game has no mines."
    )
    step.log("use_mines", text, "OB-18")
    return replace(state, has_mines=command.is_on)


class HitMine(FrozenModel):
    """Rolls for models that have entered a minefield. With `on_road` they use a mined road, and no roll is
    needed. So it is on a `bridge`, which is dropped. On the map, the bridge under a model need not be named.
    """

    type: Literal["mine"] = "mine"
    models: NonEmptyIds
    on_road: StrictBool = False
    bridge: Id | None = None


def is_warned(state: State, model: Model) -> bool:
    """Tells whether a model is told of a minefield before it enters."""
    if isinstance(model, Monster):
        return False
    kind = state.kind(model)
    return kind.detects_mines or (kind.is_ogre and kind.size >= state.rules.mines.warned_size)


def roll_needed(state: State, model: Model) -> int:
    """Gives the lowest roll on which a mine off the road explodes under a model."""
    mines = state.rules.mines
    return mines.under_ogre if state.is_giant(model) and not is_warned(state, model) else mines.explodes_on


def mine_objections(state: State, command: HitMine) -> Iterator[Objection]:
    hazards.require_present(state, command.models)
    if command.bridge is not None:
        if command.bridge not in state.ground.bridges:
            raise UNKNOWN_ID(f"There is no bridge “{command.bridge}”.")
        state.require_on_board(command.bridge)
    yield from ()


@rule_for(HitMine, mine_objections)
def hit_mine(state: State, command: HitMine, step: Step) -> State:
    models, is_certain = list(map(state.model, command.models)), command.on_road or bool(command.bridge)
    rolls = [
        Roll(
            sentence(f"{state.name(model.id)} in a minefield"),
            faces=captions_at_least(roll_needed(state, model), hit="blast", miss="safe"),
            subject=model.id,
        )
        for model in models
    ]
    dice = [0] * len(models) if is_certain else roll_by_kind(state, rolls, step)
    for model, die in zip(models, dice, strict=True):
        name = state.name(model.id)
        if not state.is_on_board(model.id):
            continue
        if is_certain or die >= roll_needed(state, model):
            step.log(
                "mine", f"A mine explodes under {name}{f' (rolled {die})' * bool(die)}.", "OB-18", model.id
            )
            state = _blow_up_ground(_blow_up(state, state.model(model.id), step), model, command, step)
        else:
            step.log("mine", f"No mine explodes under {name} (rolled {die}).", "OB-18", model.id)
    step.chore("Mark the minefield. It stays.")
    return state


def _blow_up(state: State, model: Model, step: Step) -> State:
    if isinstance(model, Unit) and not state.is_giant(model):
        if state.kind(model).is_infantry:
            return damage.lose_squads(state, model, 1, step)
        return damage.destroy(state, model, step, leaves_hulk=True)
    lost = step.dice.roll(
        Roll(f"Damage to {state.name(model.id)}", state.rules.mines.tread_dice, subject=model.id)
    )
    if isinstance(model, Monster):
        return wound(state, model, lost, 0, step, "OB-18")
    return damage.lose_treads(state, model, lost, step)


def _blow_up_ground(state: State, model: Model, command: HitMine, step: Step) -> State:
    """Drops the bridge that a mine was on, or cuts the road or the rails."""
    if bridge := command.bridge or (model.at and point_terrain(state, model.at).bridge):
        if not state.is_on_board(bridge):
            return state
        if state.ground.bridges[bridge].over == "river" and not model.at:
            state = damage.drop_into_river(state, [model.id], step)
        return fall_damage.break_bridge(state, bridge, step)
    lines = [*state.ground.lines("road"), *state.ground.rails]
    way = shapely.shortest_line(shapely.Point(model.at), shapely.MultiLineString(lines)) if model.at else None
    is_on_map = way is not None and way.length <= CUT_RADIUS
    if way is not None and is_on_map:
        x, y = way.coords[1]
        state = state.with_cut(rounded((x, y)))
    if is_on_map or command.on_road:
        step.effect("cut", "The way is cut there.", "OB-18")
    return state
