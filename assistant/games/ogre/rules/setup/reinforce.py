"""Brings a side's reinforcements onto the board (OB-9, OB-12 to OB-14)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import BAD_COMMAND, rule_for
from assistant.engine.dice import Roll, RollCaption
from assistant.engine.formatting import listed
from assistant.engine.models import Id
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules import common_objections, map_facts, turn
from assistant.games.ogre.rules.board.deal_cards import deal_cards
from assistant.games.ogre.rules.codes import BAD_NUMBER, WRONG_PHASE
from assistant.games.ogre.rules.command_fields import MayAllowHealing, Number
from assistant.games.ogre.rules.movement.movement import placed_at
from assistant.games.ogre.rules.rulebook.stats import BoundedPoint, Rulebook
from assistant.games.ogre.rules.setup.add_models import with_new_units
from assistant.games.ogre.rules.setup.entry_points import edge_of, entry_points
from assistant.games.ogre.rules.setup.forces import normalize_force
from assistant.games.ogre.rules.setup.reinforcement_plans import Counts
from assistant.games.ogre.rules.setup.reserves import available_to, first_due, is_available
from assistant.games.ogre.rules.state import Reserve, State, Unit
from assistant.games.ogre.rules.tally.tracking import is_partly_mapped
from assistant.games.ogre.rules.tally.words import noun_for, some
from assistant.geometry.plane import INWARD, Point

NO_RESERVES = RefusalCode("no_reserves", "The side has no such reinforcements left.")
NOT_DUE = ObjectionCode("not_due", "The reinforcements come later, or have come already in this turn.")
NO_TOWN = ObjectionCode("no_town", "The reinforcements appear in a town block, and none is standing.")


class Reinforce(MayAllowHealing):
    """Brings on reinforcements, rolling for them if need be. `reserve` is an index in the state's `reserves`,
    by default the first that `side`, or the side in play, can use. `force` chooses only some of them, as
    `{kind: count}`. On the map they appear as near to `at` as they may.
    """

    type: Literal["reinforce"] = "reinforce"
    side: Id | None = None
    reserve: Number | None = None
    force: Counts | None = None
    at: BoundedPoint | None = None


def force_in_words(rules: Rulebook, force: Mapping[str, int]) -> str:
    """Writes a force as "4 GEVs and a Mark III", or as "nothing"."""
    kinds = [some(number, noun_for(rules.units[kind])) for kind, number in force.items() if number]
    return listed(kinds or ["nothing"])


def way_in(state: State, reserve: Reserve) -> str:
    """Says where a reserve enters, as in "by the south edge"."""
    edge = edge_of(state, reserve)
    ways = {"edge": f"by the {edge} edge", "road": f"by a road in the {edge}", "town": "in a town block"}
    return ways[reserve.plan.enters]


def reserve_in_words(state: State, reserve: Reserve) -> str:
    """Says in a sentence what a reserve still has to give, when and where."""
    plan, rules = reserve.plan, state.rules
    what, start = force_in_words(rules, reserve.waiting), f" from turn {plan.turn}" * (plan.turn > 1)
    if plan.when == "by_roll":
        what = "; ".join(f"{face}: {force_in_words(rules, each)}" for face, each in enumerate(plan.rolls, 1))
    when = {
        "on_turn": f"On turn {plan.turn}",
        "any_turn": f"On any turns{start}",
        "each_turn": f"In each turn{start}",
        "by_roll": f"By a roll in each turn{start}{', until something comes' * plan.once}",
    }[plan.when]
    return f"{when}, {way_in(state, reserve)}{', idle at first' * plan.is_idle}: {what}."


def _number_of(state: State, command: Reinforce) -> int:
    if command.reserve is not None:
        if command.reserve >= len(state.reserves) or state.reserves[command.reserve].is_spent:
            raise NO_RESERVES("There are no such reinforcements left.")
        return command.reserve
    side = state.known_side(command.side) if command.side else state.side
    left = [number for number, each in enumerate(state.reserves) if each.side == side and not each.is_spent]
    if not left:
        raise NO_RESERVES(f"There are no reinforcements left for {state.scenario.side(side).name}.")
    due = first_due(state) if side == state.side else None
    return next(iter(available_to(state, side)), left[0]) if due is None else due


def _chosen_force(state: State, reserve: Reserve, command: Reinforce) -> dict[str, int]:
    if command.force is None:
        return reserve.waiting
    if reserve.plan.when == "by_roll":
        raise BAD_COMMAND("The die chooses these reinforcements, so leave out “force”.")
    force = normalize_force(state.rules, command.force)
    if not force or Counter(force) - Counter(reserve.waiting):
        raise BAD_NUMBER(
            f"Choose from those that are waiting: {force_in_words(state.rules, reserve.waiting)}."
        )
    return force


def reinforce_objections(state: State, command: Reinforce) -> Iterator[Objection]:
    reserve = state.reserves[_number_of(state, command)]
    plan, name = reserve.plan, state.scenario.side(reserve.side).name
    _chosen_force(state, reserve, command)
    map_facts.require_within_board(state, command.at)
    # With no map, moves go unrecorded, so units that came on may be entered at any point of their turn.
    is_late = state.phase not in ("recovery", "move") and state.tracking == "map" and not plan.is_idle
    if state.ending:
        yield common_objections.GAME_OVER("OB-7", "The game is over.")
    elif state.tracking == "sheets":  # Sheets need not count turns or phases.
        return
    elif state.side != reserve.side or state.phase == "setup" or is_late:
        yield WRONG_PHASE("OG-1", f"That belongs in the Move phase for {name}.")
    if not is_available(state, reserve):
        why = f"from turn {plan.turn}" if state.turn < plan.turn else "once a turn"
        yield NOT_DUE("OB-7", f"These reinforcements come {why}.")
    town = state.ground.town
    if plan.enters == "town" and town and not any(map(state.is_on_board, town)):
        yield NO_TOWN("OB-12", "No town block is standing.")
    yield from common_objections.unfinished_objections(state)


@rule_for(Reinforce, reinforce_objections)
def reinforce(state: State, command: Reinforce, step: Step) -> State:
    number = _number_of(state, command)
    reserve = state.reserves[number]
    plan, name = reserve.plan, state.scenario.side(reserve.side).name
    force, rolled = _chosen_force(state, reserve, command), ""
    if plan.when == "by_roll":
        faces = tuple(RollCaption(_caption(state.rules, each), any(each.values())) for each in plan.rolls)
        die = step.dice.roll(Roll(f"Reinforcements for {name}", faces=faces))
        force, rolled = dict(+Counter(plan.rolls[die - 1])), f", on a roll of {die}"
    words = force_in_words(state.rules, force)
    step.log("reinforce", f"Reinforcements for {name}{rolled}: {words}.", "OB-7", reserve.side)
    waiting = dict(Counter(reserve.waiting) - Counter(force)) if plan.is_finite else reserve.waiting
    is_spent = not waiting if plan.is_finite else plan.once and bool(force)
    used = replace(reserve, waiting=waiting, last_turn=state.turn, is_spent=is_spent)
    state = replace(state, reserves=(*state.reserves[:number], used, *state.reserves[number + 1 :]))
    if force:
        state = brought_on(state, reserve, force, command.at)
        idle = " They neither move nor fire in this turn." * plan.is_idle
        step.chore(f"Bring on {words}, {way_in(state, reserve)}.{idle}")
    return turn.after_opening_step(state, step)


def _caption(rules: Rulebook, force: Mapping[str, int]) -> str:
    kinds = [
        f"{f'{number} ' * (number > 1)}{rules.units[kind].word}" for kind, number in force.items() if number
    ]
    return " + ".join(kinds) or "none"


def brought_on(state: State, reserve: Reserve, force: Mapping[str, int], near: Point | None = None) -> State:
    """Adds some of a reserve's units to the game. They get positions if the map has such units on it."""
    after, plan, edge = state, reserve.plan, edge_of(state, reserve)
    for kind, number in force.items():
        after = with_new_units(after, kind, reserve.side, number)
    after = deal_cards(state, after)
    new = [unit for unit in after.units.values() if unit.id not in state.units and after.is_present(unit)]
    has_map = state.tracking == "map" and (not state.models or any(each.at for each in state.models.values()))
    mapped = [
        unit for unit in new if has_map and (near or after.is_giant(unit) or not is_partly_mapped(state))
    ]
    spots = entry_points(after, reserve, mapped, near) if mapped else {}
    for unit in new:
        is_outside = plan.enters == "edge" and not plan.is_idle and unit.id in spots
        unit = replace(unit, facing=INWARD[edge], enters_by=edge if is_outside else None)
        unit = _idle(after, unit) if plan.is_idle else unit
        if unit.id in spots:
            after = after.with_model(placed_at(after, unit, spots[unit.id]))
        else:
            after = after.with_model(replace(unit, stated_terrain="town" if plan.enters == "town" else None))
    return after


def _idle(state: State, unit: Unit) -> Unit:
    kind = state.kind(unit)
    fired = unit.squads * kind.guns if kind.attack else 0
    return replace(unit, fired=fired, used=dict(unit.parts), travel=replace(unit.travel, is_grounded=True))


def with_reserves_on(state: State) -> State:
    """Brings on all the units that are sure to come, so that their sheets and cards can be printed."""
    for reserve in state.reserves:
        if reserve.plan.is_finite and not reserve.is_spent:
            state = brought_on(state, reserve, reserve.waiting)
    return replace(state, reserves=tuple(each for each in state.reserves if not each.plan.is_finite))
