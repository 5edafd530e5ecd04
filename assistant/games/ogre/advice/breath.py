"""Advises a monster on the best way to breathe."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from assistant.engine.advice import Advice, AdviceTable, Chart, Statistic, Suggestion
from assistant.engine.formatting import counted, listed, mean, percent
from assistant.games.ogre.advice.fire_outcome import healing_proviso
from assistant.games.ogre.advice.guns import GunOrStrength, each_shot, read_guns
from assistant.games.ogre.advice.parse_breath_targets import (
    MONSTER,
    TargetSpec,
    game_with_targets,
    parse_target,
)
from assistant.games.ogre.advice.question import MonsterQuestion
from assistant.games.ogre.advice.return_fire import ReturnFire, guns_in_reach, return_fire_at
from assistant.games.ogre.advice.wording import amount, first_that_fits, useful_first
from assistant.games.ogre.odds.breath import plan_breath
from assistant.games.ogre.odds.breath_stages import BreathPlan
from assistant.games.ogre.odds.breath_targets import breath_command
from assistant.games.ogre.rules import map_facts, ogre_status
from assistant.games.ogre.rules.combat import breath, gun_reach, weapons
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS
from assistant.games.ogre.rules.state import Monster, State, owner_of, part_of

MAX_BUDGET = 100_000
MAX_BARS = 30
MAX_ROWS = 12
MAX_NAMES = 6
# The advice warns if spending the energy lowers his chance to survive by this much.
_REAL_RISK = 0.05
_CANNOT_BE_HIT = {"out_of_range", "no_line", "cannot_harm"}
TargetText = Annotated[str, StringConstraints(min_length=1, max_length=120)]


class BreathQuestion(MonsterQuestion):
    """Asks how a monster should spend its `energy` breathing at `targets`, before enemy `guns` fire back."""

    targets: tuple[TargetText, ...] = Field(
        ("heavy-tank", "howitzer", "infantry:3"), min_length=1, max_length=100
    )
    guns: tuple[GunOrStrength, ...] = Field((), max_length=MAX_MODELS)

    def advice(self, rules: Rulebook) -> Advice:
        _, body, energy = self.vitals(rules)
        targets = [parse_target(rules, token) for token in self.targets]
        state, stated, things = game_with_targets(rules, self.monster, body, energy, targets)
        monster = state.monsters[MONSTER]
        guns = [shot.strength for shot in each_shot(read_guns(rules, self.guns))]
        return _BreathAnswer(
            state,
            monster,
            list(things),
            plan_breath(state, MONSTER, stated, things, energy),
            return_fire_at(state, monster, stated, guns, energy) if guns else None,
            stated,
            name=lambda thing: things[thing].name(rules),
            key=lambda thing: str(things[thing]),
        ).advice()


def breath_advice(
    state: State, monster_id: str, stated: StatedFacts, targets: Sequence[str] = (), budget: int | None = None
) -> Advice | None:
    """Advises a monster on breathing at `targets`, or at every enemy in range if none are given."""
    state = map_facts.remember_terrain(state, stated)
    monster = state.monster(monster_id)
    if not state.is_present(monster) or any(breath.energy_objections(state, monster, 1, "GZ-14")):
        return None
    named = [thing for each in targets if state.has(each) for thing in state.targets_on(each)]
    candidates = dict.fromkeys(named) if targets else _at_known_range(state, monster, stated)
    units = [thing for thing in candidates if _can_be_hit(state, monster, stated, thing)]
    if not any(ogre_status.point_value(state.rules, state.units[owner_of(thing)]) for thing in units):
        return None
    budget = max(0, min(monster.energy, MAX_BUDGET, monster.energy if budget is None else budget))
    plan, guns = plan_breath(state, monster_id, stated, units, budget), guns_in_reach(state, monster, stated)
    strengths = [gun.attack * weapons.strength_multiplier(state, gun, monster_id) for gun in guns]
    teams = gun_reach.combining_groups(state, guns) if guns else ()
    threat = return_fire_at(state, monster, stated, strengths, budget, teams) if guns else None
    name = state.name if state.tracking == "map" else partial(_name_by_kind, state, stated)
    advice = _BreathAnswer(state, monster, units, plan, threat, stated, name, str).advice()
    notes = (*advice.notes, *_notes_on_the_map(state, monster, stated, units, bool(guns)))
    if first := plan.first[-1]:
        advice = advice.with_command(breath_command(state, monster_id, stated, *first))
    is_guessed = any(None in (gun.unit.at, monster.at) for gun in guns)
    provisos = ["if every gun reaches him" * is_guessed, healing_proviso(state, monster) * bool(threat)]
    return replace(advice, notes=notes, proviso=", ".join(filter(None, provisos)))


def _name_by_kind(state: State, stated: StatedFacts, thing: str) -> str:
    """Names a target that has no label on the table, by its kind and whatever sets it apart."""
    unit = state.units[owner_of(thing)]
    if part_of(thing):
        return state.name(thing)
    terrain = map_facts.terrain_of(state, thing, stated.terrain)
    spec = TargetSpec(unit.kind, None, unit.squads, terrain, False, unit.is_disabled, unit.has_hard_cover)
    return spec.name(state.rules)


def _at_known_range(state: State, monster: Monster, stated: StatedFacts) -> list[str]:
    return [
        thing
        for enemy in state.enemies_of(monster.side)
        for thing in state.targets_on(enemy.id)
        if thing in stated.ranges or (monster.at and enemy.at)
    ]


def _can_be_hit(state: State, monster: Monster, stated: StatedFacts, thing: str) -> bool:
    unit = state.units.get(owner_of(thing))
    if unit is None or state.are_allies(unit.side, monster.side) or not state.is_on_board(thing):
        return False
    objections = breath.breath_objections(state, breath_command(state, monster.id, stated, thing))
    return not any(objection.code in _CANNOT_BE_HIT for objection in objections)


def _notes_on_the_map(
    state: State, monster: Monster, stated: StatedFacts, things: Sequence[str], has_guns: bool
) -> Iterator[str]:
    species = state.species(monster)
    doubtful = {
        state.name(owner_of(thing)): None
        for thing in things
        for limit in (species.breath_range, species.breath_far_range)
        if state.tracking == "map"
        and map_facts.check_range(state, monster, thing, limit, stated.ranges.get(thing)) == "measure"
    }
    if doubtful:
        yield f"Measure the range to {_some_of(list(doubtful))}. The plan assumes the shorter reading."
    if has_guns:
        guns = "Every gun that will not be disabled is counted"
        guns += ", unless the map shows that it cannot reach him." if state.tracking == "map" else "."
    else:
        guns = "No gun can reach him next turn."
    yield f"{guns} Overruns, cruise missiles and other monsters are not counted."


def _some_of(names: Sequence[str]) -> str:
    others = len(names) - MAX_NAMES
    return listed([*names[:MAX_NAMES], counted(others, "other")] if others > 0 else names)


def _evenly_spaced(amounts: Sequence[int], most: int) -> list[int]:
    """Picks at most `most` of the amounts, at even steps back from the last."""
    return sorted(amounts[:: -max(1, math.ceil(len(amounts) / most))])


@dataclass(frozen=True, slots=True)
class _BreathAnswer:
    """Turns a breath plan into advice. `name` names a target for players, and `key` names it in JSON."""

    state: State
    monster: Monster
    things: Sequence[str]
    plan: BreathPlan
    threat: ReturnFire | None
    stated: StatedFacts
    name: Callable[[str], str]
    key: Callable[[str], str]

    @property
    def budget(self) -> int:
        return len(self.plan.points) - 1

    def advice(self) -> Advice:
        who, targets = self.state.species(self.monster).name, counted(len(self.things), "target")
        first = self.plan.first[-1]
        no_gain = "Save his energy: no breath that he can afford would win a point."
        return Advice(
            f"{who} breathes at {targets}, with {self.budget} energy",
            useful_first(self._figures()),
            Suggestion(f"Breathe {self._breath(self.budget)}." if first else no_gain),
            tuple(self._charts()),
            (self._budget_table(),) if first else (),
            tuple(self._notes()),
            self.plan.is_best,
            self._data(),
            sentence=self._sentence() if first else no_gain,
        )

    def _sentence(self) -> str:
        order = f"Breathe {self._breath(self.budget)}"
        if self.threat and (saving := self.threat.survival[0]) - self.threat.survival[-1] >= _REAL_RISK:
            risk = f"can cut his chance to live from {percent(saving)} to {percent(self.threat.survival[-1])}"
            spending = f"spending all {self.budget}"
            return first_that_fits(f"{order}, but {spending} {risk}.", f"{spending} energy {risk}.")
        gain = f"{self.budget} energy destroys {amount(self.plan.points[-1], 'point')} on average"
        return first_that_fits(f"{order} first: {gain}.", f"{order} first.")

    def _breath(self, budget: int) -> str:
        first = self.plan.first[budget]
        return f"{first.strength} at {self.name(first.target)}" if first else "nothing"

    def _figures(self) -> Iterator[Statistic]:
        plan = self.plan
        yield Statistic("Points he destroys, on average", plan.points[-1], "mean")
        if self.threat:
            yield Statistic("Chance to survive the next turn", self.threat.survival[-1])
            yield Statistic("Chance to survive if he saves his energy", self.threat.survival[0])
        if most := max(plan.chances):
            yield Statistic(f"Chance of the best result, {counted(most, 'point')}", plan.chances[most])
        yield Statistic("Chance to destroy nothing", plan.chance(0, 0))

    def _charts(self) -> Iterator[Chart]:
        yield Chart("Points destroyed", "points", tuple(self._totals()))
        if budgets := _evenly_spaced(range(1, self.budget + 1), MAX_BARS):
            points = (Statistic(str(budget), self.plan.points[budget], "mean") for budget in budgets)
            yield Chart("Average points, by energy spent", "energy", tuple(points))
            if self.threat:
                survival = (Statistic(str(budget), self.threat.survival[budget]) for budget in budgets)
                yield Chart("Chance to survive, by energy spent", "energy", tuple(survival))

    def _totals(self) -> Iterator[Statistic]:
        totals = sorted(self.plan.chances)
        width = 1 if len(totals) <= MAX_BARS else math.ceil((totals[-1] + 1) / MAX_BARS)
        for least in totals if width == 1 else range(0, totals[-1] + 1, width):
            most = min(least + width - 1, totals[-1])
            yield Statistic(f"{least}–{most}" if most > least else str(least), self.plan.chance(least, most))

    def _budget_table(self) -> AdviceTable:
        """Makes a row for each budget at which the first breath changes, and for some between."""
        plan, whole = self.plan, range(1, self.budget + 1)
        changes = [budget for budget in whole if plan.first[budget] != plan.first[budget - 1]]
        rows, before = [], 0
        for budget in sorted({*_evenly_spaced(changes, MAX_ROWS), *_evenly_spaced(whole, MAX_ROWS)}):
            each = (plan.points[budget] - plan.points[before]) / (budget - before)
            row = (str(budget), mean(plan.points[budget]), f"{each:z.2f}", self._breath(budget))
            rows.append((*row, percent(self.threat.survival[budget])) if self.threat else row)
            before = budget
        head = ("Energy spent", "Average points", "Points for each extra energy", "First breath")
        survives = ["Chance to survive"] if self.threat else []
        return AdviceTable("What more energy would do", (*head, *survives), tuple(rows))

    def _notes(self) -> Iterator[str]:
        yield "The plan destroys the most points on average, and chooses again after each roll."
        yield "Only destroyed units count. Disabling one scores nothing, and nor do buildings or monsters."
        if self.threat:
            guns = f"{counted(len(self.threat.guns), 'gun')} of total strength {sum(self.threat.guns):g}"
            yield (
                f"His chance to survive assumes that {guns} try to kill him, and that he spends all "
                f"{self.budget} energy, destroys none of them and {self.threat.healing}."
            )
            if not self.threat.is_best:
                yield "With so many guns a better way to fire may exist, so his chance may be lower."

    def _data(self) -> dict[str, Any]:
        plan, following = self.plan, None
        if first := plan.first[-1]:
            command = breath_command(self.state, self.monster.id, self.stated, *first)
            energy = first.strength * breath.cost_per_point(self.state, command)
            following = {"target": self.key(first.target), "strength": first.strength, "energy": energy}
        budgets = [{"energy": energy, "points": points} for energy, points in enumerate(plan.points)]
        for row, survival in zip(budgets, self.threat.survival if self.threat else (), strict=False):
            row["survival"] = survival
        return {
            "points": plan.points[-1],
            "is_best": plan.is_best,
            "next": following,
            "chances": {str(total): plan.chances[total] for total in sorted(plan.chances)},
            "budgets": budgets,
        }
