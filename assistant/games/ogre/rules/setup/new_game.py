"""Makes a new game from a scenario and the players' choices."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionsRaised, Refusal
from assistant.engine.steps import Step
from assistant.games.ogre.rules import turn
from assistant.games.ogre.rules.board.deal_cards import deal_cards
from assistant.games.ogre.rules.name_lookup import known_id
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict, with_changes
from assistant.games.ogre.rules.rulebook.recount_points import squads_by_side
from assistant.games.ogre.rules.rulebook.stats import ARMOUR_UNIT, MonsterKind, Rulebook, standard_rulebook
from assistant.games.ogre.rules.setup import forces
from assistant.games.ogre.rules.setup.add_models import AddModels, add_models, with_new_monsters
from assistant.games.ogre.rules.setup.auto_deploy import plan_deployment
from assistant.games.ogre.rules.setup.deployment import Deploy, Deployment, deploy
from assistant.games.ogre.rules.setup.reinforcement_plans import Counts, ReservePlan
from assistant.games.ogre.rules.setup.scenario import ArmourUnits, Budget, OgreScenario, Side, UnitChanges
from assistant.games.ogre.rules.setup.swap_monsters import swap_monsters
from assistant.games.ogre.rules.solo import HandOver, hand_over
from assistant.games.ogre.rules.state import BotKind, LedgerRow, Monster, Reserve, State, Tracking, Unit
from assistant.games.ogre.rules.tally.tracking import with_tracking
from assistant.games.ogre.rules.victory.progress import points_of

MAX_HOURS = 10_000


class Carried(FrozenModel):
    """GZ-13: what a monster had when his last battle ended, and how long he has rested since."""

    body: Annotated[int, Field(ge=1, le=1000)]
    energy: Annotated[int, Field(ge=0, le=10**8)]
    hours: Annotated[int, Field(ge=0, le=MAX_HOURS)] = 0


class Choice(FrozenModel):
    """One side's choices. What is left out is as the scenario has it.

    The force is bought with a `budget` of points or with `armour_units`. `one_of` is the side's pick from the
    scenario's list of that name.
    """

    force: Counts | None = None
    budget: Budget | None = None
    armour_units: ArmourUnits | None = None
    one_of: Id | None = None
    minefields: forces.Minefields | None = None
    monster: Id | None = None
    more_monsters: Annotated[tuple[Id, ...], Field(max_length=20)] | None = None
    carried: Carried | None = None


class Setup(FrozenModel):
    """With no choices, the ready-made forces are deployed and the first turn begins.

    `force`, `budget` and `armour_units` are short for those of the first side that has an army. `monsters`
    join the rules, and so do `units`, which are laid out as in a rule set.
    With `tracking` as `tally` or `sheets`, the first turn begins at once, with the positions set aside.
    `models` lists kinds of monster or unit, and one of each is added as part of the first step.
    `trusts_map` is for a game with no miniatures, in which no range is ever in doubt.
    """

    force: Counts | None = None
    budget: Budget | None = None
    armour_units: ArmourUnits | None = None
    sides: dict[Id, Choice] = Field(default_factory=dict, max_length=4)
    monsters: dict[Id, MonsterKind] = Field(default_factory=dict, max_length=20)
    units: UnitChanges = Field(default_factory=dict)
    bots: dict[Id, BotKind] = Field(default_factory=dict, max_length=4)
    rules: Rulebook | None = None
    deployment: Deployment | None = None
    tracking: Tracking | None = None
    trusts_map: bool = False
    models: tuple[Id, ...] = Field(default=(), max_length=20)
    anyway: bool = False


@dataclass(frozen=True, slots=True)
class LineupSide:
    """One side of a lineup, with its force and its monster. `units` leaves out the fixed ones."""

    side: Side
    choice: Choice
    bill: forces.ForceCost
    units: tuple[Unit, ...]
    monster: Monster | None
    more_monsters: tuple[str, ...] = ()
    reserves: tuple[Reserve, ...] = ()

    @property
    def has_army(self) -> bool:
        return self.side.has_army or bool(self.units or self.reserves)


@dataclass(frozen=True, slots=True)
class Lineup:
    """The scenario, rules and forces that the players' choices give, before anything is on the board."""

    scenario: OgreScenario
    rules: Rulebook
    sides: tuple[LineupSide, ...]
    units: dict[str, Unit]

    def objections(self) -> Iterator[Objection]:
        """Yields the objections to the forces that the players chose. A ready-made force raises none."""
        armies = [entry for entry in self.sides if entry.has_army]
        for entry in armies:
            if entry.choice.model_dump(
                include={"force", "budget", "armour_units", "minefields"}, exclude_none=True
            ):
                whose = f"{entry.side.name}: " if len(armies) > 1 else ""
                yield from (replace(each, message=whose + each.message) for each in entry.bill.objections())


def rules_for(scenario: OgreScenario, setup: Setup) -> Rulebook:
    rules = setup.rules or standard_rulebook()
    for units in filter(None, (setup.units, scenario.units)):
        rules = with_changes(rules_as_dict(rules), {"units": units})
    monsters = standard_rulebook().monsters | rules.monsters | scenario.monsters | setup.monsters
    if monsters == rules.monsters:
        return rules
    return Rulebook.model_validate(rules.model_dump(by_alias=True) | {"monsters": monsters})


def _choices_by_side(scenario: OgreScenario, setup: Setup) -> dict[str, Choice]:
    names = {side.id: side.name for side in scenario.sides}
    choices = dict.fromkeys(names, Choice())
    choices |= {known_id("this game", "side", typed, names): choice for typed, choice in setup.sides.items()}
    first = next((side for side in scenario.sides if side.has_army), scenario.sides[0]).id
    short = setup.model_dump(include={"force", "budget", "armour_units"}, exclude_none=True)
    return choices | {first: choices[first].model_copy(update=short)}


def _new_monster(rules: Rulebook, side: Side, carried: Carried | None, is_dumb: bool) -> Monster | None:
    if side.monster is None:
        if carried:
            raise Refusal("bad_setup", f"{side.name} has no monster to carry body and energy.")
        return None
    species = rules.monsters[side.monster]
    body, energy = species.body, species.energy if side.energy is None else side.energy
    if carried:
        body, energy = min(body, carried.body), carried.energy + carried.hours * species.hourly_energy
    if rules.house.energy_cap is not None:
        energy = min(energy, rules.house.energy_cap)
    monster = Monster(side.id, side.monster, side.id, body, energy, (LedgerRow(1, energy),))
    return replace(monster, has_entered=side.starts_at is not None, order="never" if is_dumb else "offer")


def _budget_of(side: Side, choice: Choice) -> tuple[int, bool]:
    """Gives the points that a side may spend, and whether it spends them as armour units."""
    if choice.budget is not None and choice.armour_units is not None:
        raise Refusal("bad_setup", f"Give {side.name} a budget of points or of armour units, but not both.")
    if choice.armour_units is not None:
        return round(choice.armour_units * ARMOUR_UNIT), True
    return (
        (side.points_to_spend, side.armour_units is not None)
        if choice.budget is None
        else (choice.budget, False)
    )


def _free_units(rules: Rulebook, side: Side, choice: Choice) -> Counter[str]:
    free = Counter(forces.normalize_force(rules, side.given))
    if choice.one_of and not side.one_of:
        raise Refusal("bad_setup", f"{side.name} has no list of units to choose one of.")
    if side.one_of:
        names = {key: rules.unit_names.get(key, key) for key in side.one_of}
        chosen = known_id(f"the choice for {side.name}", "unit", choice.one_of or side.one_of[0], names)
        free += Counter(forces.normalize_force(rules, {chosen: 1}))
    return free


def _waits_off_the_board(scenario: OgreScenario, side: Side) -> bool:
    """Tells whether a side's force starts in reserve. One that enters before anyone moves is lined up."""
    moves_first = side is scenario.sides[0] and not scenario.rolls_to_start
    return side.enters == "any_turn" or (side.enters == "turn_1" and not moves_first)


def _reserves_of(
    scenario: OgreScenario, rules: Rulebook, side: Side, force: Counter[str]
) -> Iterator[Reserve]:
    if force and _waits_off_the_board(scenario, side):
        plan = ReservePlan(when="any_turn" if side.enters == "any_turn" else "on_turn")
        yield Reserve(side.id, plan, {key: force[key] for key in rules.units if key in force})
    for each in side.reinforcements:
        rolls = [forces.normalize_force(rules, face) for face in each.rolls]
        plan = ReservePlan.model_validate(each.model_dump(exclude={"force"}) | {"rolls": rolls})
        yield Reserve(side.id, plan, forces.normalize_force(rules, each.force))


def build_lineup(scenario: OgreScenario, setup: Setup) -> Lineup:
    """Applies the players' choices to a scenario. Raises Refusal or ValidationError."""
    rules, choices = rules_for(scenario, setup), _choices_by_side(scenario, setup)
    names = {key: kind.name for key, kind in rules.monsters.items()}
    swaps = {
        side: known_id("this game", "monster", each.monster, names)
        for side, each in choices.items()
        if each.monster
    }
    written, scenario = scenario, swap_monsters(scenario, rules, swaps)
    units = forces.fixed_units(rules, scenario)
    models, sides = len(units), []
    for side in scenario.sides:
        choice = choices[side.id]
        force = side.force if choice.force is None else choice.force
        more = side.more_monsters if choice.more_monsters is None else choice.more_monsters
        more = tuple(known_id("this game", "monster", typed, names) for typed in more)
        models += sum(force.values()) + bool(side.monster) + len(more)
        forces.check_model_limit(models)
        bill = forces.price_force(
            rules, written.side(side.id), force, *_budget_of(side, choice), choice.minefields
        )
        force = Counter(forces.normalize_force(rules, force)) + _free_units(rules, side, choice)
        reserves = tuple(_reserves_of(scenario, rules, side, force))
        earlier = len(units)
        if not _waits_off_the_board(scenario, side):
            units = forces.create_units(rules, units, side.id, force)
        own = tuple(units.values())[earlier:]
        monster = _new_monster(rules, side, choice.carried, scenario.has_dumb_monster)
        sides.append(LineupSide(side, choice, bill, own, monster, more, reserves))
    return Lineup(scenario, rules, tuple(sides), units)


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
            changes.append(
                f"{side['name']}: this game’s budget is {bill.amount(bill.budget)}, not {bill.figure(usual)}."
            )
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
    for entry in lineup.sides:
        if (monster := entry.monster) and (carried := entry.choice.carried):
            name, rest = lineup.rules.monsters[monster.kind].name, counted(carried.hours, "hour")
            text = f"After {rest} of rest, {name} has body {monster.body} and energy {monster.energy}."
            step.note(text, "GZ-13")
