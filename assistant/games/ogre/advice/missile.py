"""Advises on what a cruise missile would do, before it is launched."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import starmap
from typing import Annotated, Any

from pydantic import Field

from assistant.engine.advice import Advice, AdviceTable, Chart, Statistic, as_chances
from assistant.engine.formatting import counted, mean, percent
from assistant.engine.models import FrozenModel, Id, suggest_or_list
from assistant.engine.objections import Refusal
from assistant.engine.text import capitalized, inches, say
from assistant.games.ogre.advice.question import MonsterQuestion, game_without_map
from assistant.games.ogre.advice.wording import (
    NOTICEABLE,
    WORTH_MENTIONING,
    amount,
    first_that_fits,
    loses_or_gains,
    units_in_words,
    useful_first,
)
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
        if self.squads > (most := rules.most_squads(kind)):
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
        return _advice(
            odds, say("The missile has flown {} when it comes within his range.", inches(self.flown))
        )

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
        flight = "An enemy whose position is unknown shoots at once, with no bonus for the distance flown."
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
    through = Statistic("Chance that it gets through", odds.gets_through)
    figures = _cost_figures(state, costs, totals)
    if enemy:
        name, fate = state.name(enemy), fates[enemy]
        figures = [
            Statistic(f"Chance to kill {name}", fate.kill),
            *[through] * (through.value < 1),
            *figures,
            Statistic("His body left, on average", fate.mean_body, "mean"),
            Statistic("His energy left, on average", fate.mean_energy, "mean"),
            Statistic("Chance that he ends up stronger", fate.better_off),
        ]
        chart, grids = _reserve_chart(state.monsters[enemy], name, fate), [_energy_table(odds.route, enemy)]
    else:
        figures += [through] * (through.value < 1 or not figures)
        chart, grids = _flight_chart(odds), []
    gains = list(_gains(state, totals["enemy_points"], enemy, fates))
    grids += [_monster_table(state, fates)] if set(fates) - {enemy} else []
    return Advice(
        "The cruise missile",
        useful_first(figures),
        charts=(chart,),
        grids=tuple(grid for grid in (*grids, _risk_table(state, costs)) if grid.rows),
        notes=(flight, *_notes(odds, costs, bool(fates))),
        data=_data(odds, fates, enemy, costs) | totals,
        sentence=_sentence(gains, list(_drawbacks(odds, costs, totals))),
    )


def _sentence(gains: Sequence[str], drawbacks: Sequence[str]) -> str:
    """Joins the greatest gain to the worst drawback that there is room for."""
    if not gains:
        return first_that_fits(f"{drawbacks[0]}.") if drawbacks else ""
    return first_that_fits(*(f"{gains[0]}; {each}." for each in drawbacks), f"{gains[0]}.")


def _gains(
    state: State, enemy_points: float, enemy: str | None, fates: Mapping[str, BlastOutcome]
) -> Iterator[str]:
    """Says what the missile does to the enemy, with the most important thing first."""
    if enemy and (kill := fates[enemy].kill) >= WORTH_MENTIONING:
        name = state.name(enemy)
        yield f"it is sure to kill {name}" if kill == 1 else f"it kills {name} {percent(kill)} of the time"
    if enemy_points >= NOTICEABLE:
        yield f"on average the enemy loses {amount(enemy_points, 'point')}"
    if enemy:
        monster, fate = state.monsters[enemy], fates[enemy]
        loss = monster.body + monster.energy - fate.mean_body - fate.mean_energy
        if abs(loss) >= NOTICEABLE:
            yield f"on average {state.name(enemy)} {loses_or_gains(loss)}"
        elif (wound := monster.body - fate.mean_body) >= NOTICEABLE:
            yield f"{state.name(enemy)} loses about {amount(wound)} body, and gains as much energy"
        elif monster.body == fate.mean_body:
            yield f"it does {state.name(enemy)} no harm"


def _drawbacks(
    odds: MissileOdds, costs: Mapping[str, BlastLoss], totals: Mapping[str, float]
) -> Iterator[str]:
    """Says what else may come of the launch, with the most important thing first."""
    for structure in odds.route.state.ground.structures.values():
        cost = costs.get(structure.id)
        if structure.is_reactor and cost and cost.destroyed >= WORTH_MENTIONING:
            chance = "sure" if cost.destroyed == 1 else f"{percent(cost.destroyed)} likely"
            yield f"the reactor is {chance} to fall"
    if totals["friendly_points"] >= NOTICEABLE:
        yield f"you lose about {amount(totals['friendly_points'], 'point')}"
    if totals["town_blocks"] >= NOTICEABLE:
        yield f"the town loses about {amount(totals['town_blocks'], 'block')}"
    if odds.intercepted >= WORTH_MENTIONING:
        yield f"it is {percent(odds.intercepted)} likely to be shot down"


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
        "friendly_points": "Points you lose, on average",
        "town_blocks": "Town blocks destroyed, on average",
        "enemy_points": "Points the enemy loses, on average",
    }
    figures = [Statistic(label, totals[key], "mean") for key, label in labels.items() if totals[key]]
    for structure in state.ground.structures.values():
        if structure.is_reactor and (cost := costs.get(structure.id)):
            figures.append(Statistic(f"{structure.name}: points lost, on average", cost.lost, "mean"))
            figures.append(Statistic(f"{structure.name}: chance that it is destroyed", cost.destroyed))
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
    return Chart(f"What {name} has left", f"Body plus energy, now {now}", tuple(bars))


def _flight_chart(odds: MissileOdds) -> Chart:
    gone = sum(ending.chance for ending in odds.endings if not ending.explodes)
    ends = {"shot down": gone, "explodes early": odds.explodes_early, "gets through": odds.gets_through}
    return Chart("How the flight ends", "The missile", tuple(starmap(Statistic, as_chances(ends).items())))


def _fate_cells(fate: BlastOutcome) -> tuple[str, ...]:
    return percent(fate.kill), percent(fate.better_off), mean(fate.mean_body), mean(fate.mean_energy)


_FATE_HEAD = ("Dies", "Ends up stronger", "Average body", "Average energy")


def _energy_table(route: MissileRoute, enemy: str) -> AdviceTable:
    monster = route.state.monsters[enemy]
    energies = [0, *cruise_missiles.energy_options(route.state, monster)] if monster in route.shooters else []
    rows = []
    for energy in energies:
        odds = MissileOdds(route, energy)
        fate = monster_outcome(odds, enemy)
        rows.append((str(energy or "no attempt"), percent(odds.gets_through), *_fate_cells(fate)))
    head = ("Energy spent", "It gets through", *_FATE_HEAD)
    return AdviceTable("If he tries to shoot it down", head, tuple(rows))


def _monster_table(state: State, fates: Mapping[str, BlastOutcome]) -> AdviceTable:
    rows = tuple((state.name(monster), *_fate_cells(fate)) for monster, fate in fates.items())
    return AdviceTable("Each monster", ("Monster", *_FATE_HEAD), rows)


def _risk_table(state: State, costs: Mapping[str, BlastLoss]) -> AdviceTable:
    """Tabulates what is at risk: structures and bridges first, and then the units with most to lose."""
    ground = state.ground
    rows = [
        (
            state.name(thing),
            amount(cost.lost, "point") * (thing in ground.structures),
            percent(cost.destroyed),
        )
        for thing, cost in costs.items()
        if thing in ground.structures or thing in ground.bridges
    ]
    alike = defaultdict[tuple[str, bool, BlastLoss], list[Unit]](list)
    for unit in (state.units[thing] for thing in costs if thing in state.units):
        alike[unit.kind, _is_friend(state, unit.id), costs[unit.id]].append(unit)
    for (_, is_friend, cost), units in sorted(alike.items(), key=lambda it: -it[0][2].lost * len(it[1])):
        name = f"{capitalized(units_in_words(state.rules, units))} ({'yours' if is_friend else 'enemy'})"
        chance = percent(cost.destroyed) + " each" * (len(units) > 1)
        rows.append((name, amount(cost.lost * len(units), "point"), chance))
    title = "In the blast" if len(rows) <= MAX_ROWS else f"In the blast: {MAX_ROWS} of {len(rows)} rows"
    return AdviceTable(title, ("What", "Average loss", "Chance to be destroyed"), tuple(rows[:MAX_ROWS]))


def _notes(odds: MissileOdds, costs: Mapping[str, BlastLoss], has_monster: bool) -> Iterator[str]:
    state = odds.route.state
    breaths = [shot for shot in odds.shots if shot.command.by in state.monsters]
    for shot in breaths:
        yield f"{state.name(shot.command.by)} spends {shot.command.energy} energy, and needs {shot.needs}."
    if guns := {shot.command.by for shot in odds.shots} - state.monsters.keys():
        yield f"{counted(len(guns), 'enemy weapon')} will shoot, missiles one at a time until one hits."
    if odds.explodes_early:
        yield f"It is hit and explodes early {percent(odds.explodes_early)} of the time."
        if any(shot.spot is None for shot in breaths):
            yield "He hits it at the limit of his range, and a blast there is counted only against him."
        if any(shot.spot is None for shot in odds.shots if shot not in breaths):
            yield "It is not known where a gun would hit it, so that blast is not counted."
    if has_monster:
        yield "He ends up stronger if he lives, with more body plus energy than before the launch."
        yield "Healing is counted only if he has a standing order to heal."
    if cruise_missiles.current_flight(state).at is None:
        yield "Only things whose distance you have given are counted."
    if any(_is_occupied_bridge(state, thing) for thing in costs):
        yield "Harm to models on a falling bridge is not counted."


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
