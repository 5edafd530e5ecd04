"""OG-10: infantry groups split and merge in their movement phase."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.commands import rule_for
from assistant.engine.formatting import counted, listed
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import common_objections, map_facts
from assistant.games.ogre.rules.board.deal_cards import deal_cards
from assistant.games.ogre.rules.codes import BAD_NUMBER, NOT_INFANTRY, TOO_FAR
from assistant.games.ogre.rules.combat.damage import with_squads
from assistant.games.ogre.rules.command_fields import Ids, Positive
from assistant.games.ogre.rules.setup.forces import new_unit
from assistant.games.ogre.rules.state import State, Unit

MERGE_DISTANCE = 1


def _require_groups(state: State, *ids: str) -> list[Unit]:
    groups = [state.unit(group) for group in ids]
    state.require_on_board(*ids)
    is_mixed = len({(group.kind, group.side, group.rides) for group in groups}) > 1
    if is_mixed or not state.kind(groups[0]).is_infantry:
        raise NOT_INFANTRY("Only infantry of one kind and side, on foot or on one vehicle, split and merge.")
    return groups


class Split(FrozenModel):
    """Splits `squads` squads (1 by default) off an infantry group, as a new group."""

    type: Literal["split"] = "split"
    unit: Id
    squads: Positive = 1


def split_objections(state: State, command: Split) -> Iterator[Objection]:
    (group,) = _require_groups(state, command.unit)
    if command.squads >= group.squads:
        raise BAD_NUMBER(f"{state.name(group.id)} has only {counted(group.squads, 'squad')}.")
    yield from common_objections.regrouping_objections(state, [group])


@rule_for(Split, split_objections)
def split(state: State, command: Split, step: Step) -> State:
    """Splits a group. The new one starts where the old one stands, having moved as far."""
    group = state.unit(command.unit)
    named = new_unit(state.rules, state.units, group.kind, group.side)
    staying = group.squads - command.squads
    left = replace(with_squads(state, group, staying), fired=min(group.fired, staying))
    parts = {part: count - left.parts[part] for part, count in group.parts.items()}
    fired = group.fired - left.fired
    new_group = replace(
        group, id=named.id, label=named.label, squads=command.squads, fired=fired, parts=parts
    )
    state = deal_cards(state, state.with_model(left).with_model(new_group))
    as_label = f" as {state.units[new_group.id].label}" if state.tracking == "map" else ""
    text = f"{state.name(group.id)} splits off {counted(new_group.squads, 'squad')}{as_label}."
    step.log("split", text, "OG-10", group.id)
    return state


class Merge(FrozenModel):
    """Merges infantry groups into the first."""

    type: Literal["merge"] = "merge"
    units: Annotated[Ids, Field(min_length=2)]


def merge_objections(state: State, command: Merge) -> Iterator[Objection]:
    groups = _require_groups(state, *command.units)
    if sum(group.squads for group in groups) > (most := state.rules.most_squads(state.kind(groups[0]))):
        raise BAD_NUMBER(f"A group holds at most {counted(most, 'squad')}.")
    yield from common_objections.regrouping_objections(state, groups)
    if any(map_facts.check_range(state, groups[0], each.id, MERGE_DISTANCE) == "out" for each in groups[1:]):
        yield TOO_FAR("OG-10", say("Groups merge within {} of each other.", inches(MERGE_DISTANCE)))


@rule_for(Merge, merge_objections)
def merge(state: State, command: Merge, step: Step) -> State:
    groups = _require_groups(state, *command.units)
    text = f"{listed(map(state.name, command.units))} merge into {state.name(groups[0].id)}."
    step.log("merge", text, "OG-10", groups[0].id)
    merged = replace(
        groups[0],
        squads=sum(group.squads for group in groups),
        parts={part: sum(group.parts[part] for group in groups) for part in groups[0].parts},
        has_ridden=any(group.has_ridden for group in groups),
        moved=max(group.moved for group in groups),
        fired=sum(min(group.fired, group.squads) for group in groups),
    )
    for group in groups[1:]:
        state = state.with_model(replace(group, status="spent"))
    return state.with_model(merged)
