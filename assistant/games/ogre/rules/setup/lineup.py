"""Works out the rules, board and forces of a new game from a scenario and the players' choices."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.engine.objections import Objection, Refusal
from assistant.games.ogre.rules.name_lookup import known_id
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict, with_changes
from assistant.games.ogre.rules.rulebook.newer_units import with_newer_units
from assistant.games.ogre.rules.rulebook.stats import ARMOUR_UNIT, Rulebook, standard_rulebook
from assistant.games.ogre.rules.setup import forces
from assistant.games.ogre.rules.setup.choices import Carried, Choice, Setup
from assistant.games.ogre.rules.setup.fit_to_table import fit_to_table
from assistant.games.ogre.rules.setup.reinforcement_plans import ReservePlan
from assistant.games.ogre.rules.setup.scenario import OgreScenario, Side
from assistant.games.ogre.rules.setup.swap_monsters import swap_monsters
from assistant.games.ogre.rules.state import LedgerRow, Monster, Reserve, Unit


@dataclass(frozen=True, slots=True)
class LineupSide:
    """One side of a lineup, with its force and its monster. `units` leaves out the fixed ones.

    `force` counts what it has chosen, with its free squads, and `free` what the scenario gives it besides.
    """

    side: Side
    choice: Choice
    bill: forces.ForceCost
    force: dict[str, int]
    free: dict[str, int]
    units: tuple[Unit, ...]
    monster: Monster | None
    more_monsters: tuple[str, ...] = ()
    reserves: tuple[Reserve, ...] = ()

    @property
    def has_army(self) -> bool:
        return self.side.has_army or bool(self.force or self.reserves or self.bill.budget)


@dataclass(frozen=True, slots=True)
class Lineup:
    """The scenario, rules and forces that the players' choices give, before anything is on the board."""

    scenario: OgreScenario
    rules: Rulebook
    sides: tuple[LineupSide, ...]
    units: dict[str, Unit]
    table_note: str = ""

    def side(self, side_id: str) -> LineupSide:
        return next(entry for entry in self.sides if entry.side.id == side_id)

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
    rules = with_newer_units(setup.rules) if setup.rules else standard_rulebook()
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
    fitted = fit_to_table(scenario, setup.table, rules.house.town_block)
    scenario = swap_monsters(fitted.scenario, rules, swaps)
    units = forces.fixed_units(rules, scenario)
    models, sides = len(units), []
    for side in scenario.sides:
        choice = choices[side.id]
        force = forces.normalize_force(rules, side.force if choice.force is None else choice.force)
        free = _free_units(rules, side, choice)
        more = side.more_monsters if choice.more_monsters is None else choice.more_monsters
        more = tuple(known_id("this game", "monster", typed, names) for typed in more)
        everything = Counter(force) + free
        models += everything.total() + bool(side.monster) + len(more)
        models += sum(sum(each.force.values()) for each in side.reinforcements)
        forces.check_model_limit(models)
        bill = forces.price_force(rules, side, force, *_budget_of(side, choice), choice.minefields)
        reserves = tuple(_reserves_of(scenario, rules, side, everything))
        earlier = len(units)
        if not _waits_off_the_board(scenario, side):
            units = forces.create_units(rules, units, side.id, everything)
        own = tuple(units.values())[earlier:]
        monster = _new_monster(rules, side, choice.carried, scenario.has_dumb_monster)
        sides.append(LineupSide(side, choice, bill, force, dict(free), own, monster, more, reserves))
    return Lineup(scenario, rules, tuple(sides), units, fitted.note)
