"""Makes a new game from a scenario and the players' choices."""

from dataclasses import replace

from assistant.engine.formatting import counted
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.engine.steps import Step
from assistant.games.ogre.rules import turn
from assistant.games.ogre.rules.board.deal_cards import deal_cards
from assistant.games.ogre.rules.rulebook.recount_points import squads_by_side
from assistant.games.ogre.rules.rulebook.stats import ARMOUR_UNIT
from assistant.games.ogre.rules.setup.add_models import AddModels, add_models, with_new_monsters
from assistant.games.ogre.rules.setup.auto_deploy import plan_deployment
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.deployment import Deploy, deploy
from assistant.games.ogre.rules.setup.lineup import Lineup, build_lineup
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.solo import HandOver, hand_over
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.tracking import with_tracking
from assistant.games.ogre.rules.victory.progress import points_of


def start_game(scenario: OgreScenario, setup: Setup, step: Step) -> State:
    state = _start_lineup(scenario, setup, step)
    for kind in setup.models:
        state = add_models(state, AddModels(kind=kind), step)
    return state


def _start_lineup(scenario: OgreScenario, setup: Setup, step: Step) -> State:
    lineup = build_lineup(scenario, setup)
    objections = list(lineup.objections())
    if objections and not setup.anyway:
        raise ObjectionsRaised(objections)
    _log_start(lineup, step)
    for objection in objections:
        step.override(objection.message, objection.rule)
    state = replace(before_deployment(lineup), trusts_map=setup.trusts_map)
    for side, bot in setup.bots.items():
        state = hand_over(state, HandOver(side=side, bot=bot), step)
    tracking = setup.tracking or scenario.tracking
    if scenario.is_blank_sheets and not state.models:
        return replace(state, tracking=tracking, side=scenario.sides[0].id, phase="move")
    if tracking != "map":  # The positions are only kept in case the players change to the map.
        state = deploy(state, Deploy(how=setup.deployment or "auto"), Step())
        return turn.advance(with_tracking(state, tracking), step)
    state = deploy(state, Deploy(how=setup.deployment or "auto"), step)
    return state if setup.deployment in ("auto", "by_hand") else turn.advance(state, step)


def room_warnings(lineup: Lineup) -> list[str]:
    """Lists warnings about models that have no usable ground where the scenario sets them up."""
    return list(plan_deployment(before_deployment(lineup)).warnings)


def scenario_room_warnings(scenario: OgreScenario) -> list[str]:
    """Gives `room_warnings` for a scenario's ready-made forces, or none if they cannot be lined up."""
    try:
        return room_warnings(build_lineup(scenario, Setup()))
    except Refusal:
        return []


def before_deployment(lineup: Lineup) -> State:
    """Makes the state in which every model has its card and its label, and none is set up yet."""
    scenario, rules = _with_budgets(lineup), lineup.rules
    state = State(
        scenario,
        rules,
        side=next((each for each in lineup.sides if each.has_army), lineup.sides[0]).side.id,
        phase="setup",
        turn=1,
        fielded={
            side.id: points_of(rules, (unit for unit in lineup.units.values() if unit.side == side.id))
            for side in scenario.sides
        },
        structure_points={each.id: each.structure_points for each in scenario.board.structures},
        monsters={each.side.id: each.monster for each in lineup.sides if each.monster},
        units=lineup.units,
        squads_fielded=squads_by_side(rules, lineup.units.values()),
        reserves=tuple(reserve for each in lineup.sides for reserve in each.reserves),
    )
    for each in lineup.sides:
        for kind in each.more_monsters:
            state = with_new_monsters(state, kind, each.side.id, 1)
    return deal_cards(replace(state, monsters={}, units={}), state)


def _with_budgets(lineup: Lineup) -> OgreScenario:
    """Stores the chosen budgets in the scenario, and starts its briefing with any that differ."""
    data, changes = lineup.scenario.model_dump(mode="json", by_alias=True), []
    for side, entry in zip(data["sides"], lineup.sides, strict=True):
        bill, usual = entry.bill, entry.side.points_to_spend
        if entry.has_army and bill.budget and bill.budget != usual:
            instead = f", not {bill.figure(usual)}" if usual else ""
            changes.append(f"{side['name']}: this game’s budget is {bill.amount(bill.budget)}{instead}.")
            side["budget"] = 0 if bill.uses_armour_units else bill.budget
            side["armour_units"] = bill.budget / ARMOUR_UNIT if bill.uses_armour_units else None
        if (mines := entry.choice.minefields) and mines.number:
            changes.append(
                f"{side['name']}: {counted(mines.number, 'minefield')}, whose places are kept on paper."
            )
    briefing = [*changes, *(data["briefing"] or [data["summary"]])]
    return OgreScenario.model_validate(data | {"briefing": briefing}) if changes else lineup.scenario


def _log_start(lineup: Lineup, step: Step) -> None:
    title = lineup.scenario.title
    bills = [
        f"{each.side.name} {'field' if each.side.name.endswith('s') else 'fields'} "
        f"{each.bill.figure(each.bill.points)} of {each.bill.amount(each.bill.budget)}"
        for each in lineup.sides
        if each.has_army and (each.bill.budget or each.units)
    ]
    step.log("start", f"{title}: {'; '.join(bills)}." if bills else f"{title}.", "GZ-31")
    if lineup.table_note:
        step.note(lineup.table_note)
    for entry in lineup.sides:
        if (monster := entry.monster) and (carried := entry.choice.carried):
            name, rest = lineup.rules.monsters[monster.kind].name, counted(carried.hours, "hour")
            text = f"After {rest} of rest, {name} has body {monster.body} and energy {monster.energy}."
            step.note(text, "GZ-13")
