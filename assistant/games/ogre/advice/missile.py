"""Advises on what a cruise missile would do, before it is launched."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import starmap
from typing import Annotated, Any

from pydantic import Field

from assistant.engine.advice import Advice, AdviceTable, Chart, Statistic, as_chances
from assistant.engine.formatting import counted, mean, percent
from assistant.engine.models import FrozenModel, Id, suggest_or_list
from assistant.engine.objections import Refusal
from assistant.engine.text import inches, say
from assistant.games.ogre.advice.question import MonsterQuestion, game_without_map
from assistant.games.ogre.odds.blast_losses import BlastLoss, blast_losses
from assistant.games.ogre.odds.missile import BlastOutcome, MissileOdds, monster_outcome
from assistant.games.ogre.odds.missile_flight import MissileRoute
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board.layout import Structure
from assistant.games.ogre.rules.combat import cruise_missiles
from assistant.games.ogre.rules.combat.breath import energy_objections
from assistant.games.ogre.rules.combat.cruise_missiles import Launch
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.setup.forces import new_unit
from assistant.games.ogre.rules.state import LedgerRow, Monster, State, Unit

Inches = Annotated[float, Field(ge=0, le=1000)]
MAX_BARS = 24
MAX_ROWS = 12
_MONSTER, _ARMY, _REACTOR = "monster", "army", "reactor"


class FriendlyUnit(FrozenModel):
    """One of the launching side's units, `distance` inches from the aim point."""

    kind: Id
    distance: Inches
    squads: Annotated[int, Field(ge=1, le=10)] = 1

    def unit(self, rules: Rulebook, others: Mapping[str, Unit]) -> Unit:
        kinds = {key: kind for key, kind in rules.units.items() if not kind.is_off_board}
        if (kind := kinds.get(self.kind)) is None:
            raise Refusal("unknown_id", f"There is no unit “{self.kind}”{suggest_or_list(self.kind, kinds)}")
        if self.squads > (most := rules.group_squads if kind.is_infantry else 1):
            raise Refusal("bad_number", f"{kind.name}: one unit is at most {most}, not {self.squads}.")
        return new_unit(rules, others, self.kind, _ARMY, self.squads)


class MissileQuestion(MonsterQuestion):
    """Asks what a missile does to a monster who spends `intercept` energy on shooting it down."""

    intercept: Annotated[int, Field(ge=0, le=1000)] = 0
    flown: Inches = 0
    miss_by: Inches = 0
    reactor: Inches | None = None
    reactor_points: Annotated[int, Field(ge=1, le=1000)] = 60
    friends: Annotated[tuple[FriendlyUnit, ...], Field(max_length=100)] = ()

    def advice(self, rules: Rulebook) -> Advice:
        state, launch = self._as_a_game(rules)
        for objection in energy_objections(state, state.monsters[_MONSTER], self.intercept, "GZ-20"):
            raise Refusal("bad_number", objection.message)
        odds = MissileOdds(MissileRoute(state, launch, self.flown), self.intercept)
        return _advice(odds, say("The missile passes in his range, having flown {}.", inches(self.flown)))

    def _as_a_game(self, rules: Rulebook) -> tuple[State, Launch]:
        """Builds a game with no positions, and a launch that states every distance."""
        _, body, energy = self.vitals(rules)
        ranges = {_MONSTER: self.miss_by} | ({} if self.reactor is None else {_REACTOR: self.reactor})
        missile = new_unit(rules, {}, "cruise-missile", _ARMY)
        units = {missile.id: missile}
        for friend in self.friends:
            unit = friend.unit(rules, units)
            units[unit.id], ranges[unit.id] = unit, friend.distance
        monster = Monster(_MONSTER, self.monster, _MONSTER, body, energy, (LedgerRow(1, energy),))
        reactor = Structure(
            id=_REACTOR,
            name="Reactor",
            outline=((0, 0), (1, 0), (0, 1)),
            structure_points=self.reactor_points,
            is_reactor=True,
        )
        state = game_without_map(rules, (_ARMY, _MONSTER), "fire", [monster, *units.values()], reactor)
        return state, Launch(launcher=missile.id, ranges=ranges)


def missile_advice(state: State, launch: Launch, intercept: int | None = None) -> Advice | None:
    """Advises on a missile launch. A monster spends at most `intercept` energy on shooting it, if given."""
    if launch.at is None and not launch.ranges:
        return None
    odds = MissileOdds(MissileRoute(state, launch), intercept)
    flying = odds.route.state
    if any(cruise_missiles.stretches_in_range(flying, shooter) is None for shooter in odds.route.shooters):
        flight = "An enemy that the map cannot place shoots at once, with no bonus for the distance flown."
    else:
        flight = "Every enemy in range shoots, at the first moment that is best for its roll."
    return _advice(odds, flight if odds.route.shooters else "Nothing can shoot at the missile.")


def _monsters_in_order(route: MissileRoute) -> list[Monster]:
    """Lists the monsters with the launcher's enemies first, and of those the nearest to the blast."""
    state, beyond = route.state, len(route.state.rules.blast.rings)
    present = [monster for monster in state.monsters.values() if state.is_present(monster)]
    return sorted(present, key=lambda one: (_is_friend(state, one.id), route.aimed.get(one.id, beyond)))


def _is_friend(state: State, model: str) -> bool:
    launcher = state.units[cruise_missiles.current_flight(state).launcher]
    return state.are_allies(state.model(model).side, launcher.side)


def _advice(odds: MissileOdds, flight: str) -> Advice:
    state, costs = odds.route.state, blast_losses(odds.endings, odds.route.stated)
    fates = {monster.id: monster_outcome(odds, monster.id) for monster in _monsters_in_order(odds.route)}
    enemy = next((monster for monster in fates if not _is_friend(state, monster)), None)
    totals = _totals(state, costs)
    figures = [Statistic("Gets through", odds.gets_through)]
    losses = _cost_figures(state, costs, totals)
    if enemy:
        name, fate = state.name(enemy), fates[enemy]
        figures += [Statistic(f"Kills {name}", fate.kill), Statistic("He is better off", fate.better_off)]
        figures += losses
        figures.append(Statistic("Body left", fate.mean_body, "mean"))
        figures.append(Statistic("Energy left", fate.mean_energy, "mean"))
        chart, grids = _reserve_chart(state.monsters[enemy], name, fate), [_energy_table(odds.route, enemy)]
    else:
        figures += losses or [Statistic("Intercepted", odds.intercepted)]
        chart, grids = _flight_chart(odds), []
    grids += [_monster_table(state, fates)] if set(fates) - {enemy} else []
    return Advice(
        "The cruise missile",
        tuple(figures),
        charts=(chart,),
        grids=tuple(grid for grid in (*grids, _risk_table(state, costs)) if grid.rows),
        notes=(flight, *_notes(odds, costs, bool(fates))),
        data=_data(odds, fates, enemy, costs) | totals,
    )


def _totals(state: State, costs: Mapping[str, BlastLoss]) -> dict[str, float]:
    totals = {"town_blocks": 0.0, "friendly_points": 0.0, "enemy_points": 0.0}
    for thing, cost in costs.items():
        if thing in state.units:
            totals["friendly_points" if _is_friend(state, thing) else "enemy_points"] += cost.lost
        elif thing in state.ground.town:
            totals["town_blocks"] += cost.lost
    return totals


def _cost_figures(
    state: State, costs: Mapping[str, BlastLoss], totals: Mapping[str, float]
) -> list[Statistic]:
    labels = {
        "friendly_points": "Friendly points lost",
        "town_blocks": "Town blocks to rubble",
        "enemy_points": "Enemy points lost",
    }
    figures = [Statistic(label, totals[key], "mean") for key, label in labels.items() if totals[key]]
    for structure in state.ground.structures.values():
        if structure.is_reactor and (cost := costs.get(structure.id)):
            figures.append(Statistic(f"{structure.name}: SP lost", cost.lost, "mean"))
            figures.append(Statistic(f"{structure.name} destroyed", cost.destroyed))
    return figures


def _reserve_chart(monster: Monster, name: str, fate: BlastOutcome) -> Chart:
    """Charts a monster's body plus energy after the missile, in bands of which one ends at its total now."""
    now, alive = monster.body + monster.energy, [total for total in fate.left if total]
    width = 1 + (max(alive, default=0) - min(alive, default=0)) // (MAX_BARS - 2)
    bands = defaultdict[str, float](float)
    for total, chance in fate.left.items():
        most = total + (now - total) % width
        band = f"{max(1, most - width + 1)}–{most}" if min(width, most) > 1 else str(most)
        bands[band if total else "dead"] += chance
    bars = starmap(Statistic, as_chances(bands).items())
    return Chart(f"What {name} is left with", f"Body + energy, now {now}", tuple(bars))


def _flight_chart(odds: MissileOdds) -> Chart:
    gone = sum(ending.chance for ending in odds.endings if not ending.explodes)
    ends = {"gone": gone, "blast on the way": odds.explodes_early, "through": odds.gets_through}
    return Chart("How the flight ends", "The missile", tuple(starmap(Statistic, as_chances(ends).items())))


def _fate_cells(fate: BlastOutcome) -> tuple[str, ...]:
    return percent(fate.kill), percent(fate.better_off), mean(fate.mean_body), mean(fate.mean_energy)


_FATE_HEAD = ("Killed", "Better off", "Body", "Energy")


def _energy_table(route: MissileRoute, enemy: str) -> AdviceTable:
    monster = route.state.monsters[enemy]
    energies = [0, *cruise_missiles.energy_options(route.state, monster)] if monster in route.shooters else []
    rows = []
    for energy in energies:
        odds = MissileOdds(route, energy)
        fate = monster_outcome(odds, enemy)
        rows.append((str(energy or "no attempt"), percent(odds.gets_through), *_fate_cells(fate)))
    head = ("Spends", "Gets through", *_FATE_HEAD)
    return AdviceTable("By the energy that he spends on it", head, tuple(rows))


def _monster_table(state: State, fates: Mapping[str, BlastOutcome]) -> AdviceTable:
    rows = tuple((state.name(monster), *_fate_cells(fate)) for monster, fate in fates.items())
    return AdviceTable("Each monster", ("Monster", *_FATE_HEAD), rows)


def _risk_table(state: State, costs: Mapping[str, BlastLoss]) -> AdviceTable:
    """Tabulates what is at risk: structures and bridges first, and then the units with most to lose."""
    ground = state.ground
    rows = [
        (state.name(thing), f"{mean(cost.lost)} SP" if thing in ground.structures else "", cost)
        for thing, cost in costs.items()
        if thing in ground.structures or thing in ground.bridges
    ]
    for unit in sorted(filter(state.units.__contains__, costs), key=lambda unit: -costs[unit].lost):
        whose = "friend" if _is_friend(state, unit) else "enemy"
        rows.append((f"{state.name(unit)} ({whose})", f"{mean(costs[unit].lost)} points", costs[unit]))
    title = "At risk" if len(rows) <= MAX_ROWS else f"At risk: {MAX_ROWS} of {len(rows)}"
    cells = tuple((name, lost, percent(cost.destroyed)) for name, lost, cost in rows[:MAX_ROWS])
    return AdviceTable(title, ("What", "Expected loss", "Destroyed"), cells)


def _notes(odds: MissileOdds, costs: Mapping[str, BlastLoss], has_monster: bool) -> Iterator[str]:
    state = odds.route.state
    breaths = [shot for shot in odds.shots if shot.command.by in state.monsters]
    for shot in breaths:
        yield f"{state.name(shot.command.by)} spends {shot.command.energy} energy, and needs {shot.needs}."
    if guns := {shot.command.by for shot in odds.shots} - state.monsters.keys():
        yield f"{counted(len(guns), 'enemy weapon')} will shoot, missiles one at a time until one hits."
    if odds.explodes_early:
        yield f"It is hit and explodes on the way: {percent(odds.explodes_early)}."
        if any(shot.spot is None for shot in breaths):
            yield "He hits it at the limit of his range, and a blast there is counted only against him."
        if any(shot.spot is None for shot in odds.shots if shot not in breaths):
            yield "The map cannot say where a gun would hit it, so that blast is not counted."
    if has_monster:
        yield "Better off is alive, with more body + energy than before the launch."
        yield "Only the healing of a standing order is counted."
    if cruise_missiles.current_flight(state).at is None:
        yield "Only what has a stated distance is counted."
    if any(_is_occupied_bridge(state, thing) for thing in costs):
        yield "What a fall with a bridge would do to those on it is not counted."


def _is_occupied_bridge(state: State, thing: str) -> bool:
    """Tells whether this is the id of a river bridge with a model on it."""
    bridge = state.ground.bridges.get(thing)
    return bool(bridge and bridge.over == "river") and any(
        state.is_present(model) and map_facts.distance_from(state, model.at, thing) == 0
        for model in state.models.values()
    )


def _data(
    odds: MissileOdds, fates: Mapping[str, BlastOutcome], enemy: str | None, costs: Mapping[str, BlastLoss]
) -> dict[str, Any]:
    def plain(fate: BlastOutcome) -> dict[str, Any]:
        return asdict(fate) | {"left": {str(n): share for n, share in fate.left.items()}}

    return {
        "intercepted": odds.intercepted,
        "gets_through": odds.gets_through,
        "explodes_early": odds.explodes_early,
        **plain(fates[enemy] if enemy else BlastOutcome(0.0, 0.0, 0.0, 0.0, {})),
        "monsters": {monster: plain(fate) for monster, fate in fates.items()},
        "at_risk": {thing: asdict(cost) for thing, cost in costs.items()},
    }
