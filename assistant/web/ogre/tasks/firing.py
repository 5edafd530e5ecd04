"""The defenders' fire phase: who fires, at what, together or one by one."""

from dataclasses import dataclass
from functools import cached_property

from assistant.engine.words import inches, listed
from assistant.games.ogre import facts, fire
from assistant.games.ogre.combat import Attack
from assistant.games.ogre.commands import Fire
from assistant.games.ogre.missiles import can_launch
from assistant.games.ogre.state import State, Unit
from assistant.web.ogre.draft import Draft, toggled
from assistant.web.ogre.tasks.task import Marks, Task


@dataclass(frozen=True, slots=True)
class Gun:
    """A unit as a chip: its strength in this attack, and any doubt about the range."""

    unit: Unit
    strength: float
    is_picked: bool
    doubt: str = ""


class Firing(Task):
    template = "fire"

    def tap(self, thing: str) -> Draft:
        draft, unit = self.draft, self.state.units.get(thing)
        if unit is None:
            return draft.but(target=None if thing == draft.target else thing, near=None, marking=False)
        if draft.marking:
            return draft.but(near=toggled(tuple(self.near), thing))
        if unit.has_missile:
            return self.launching(unit)
        return draft.but(picked=toggled(draft.picked, thing)) if self.state.kind(unit).attack else draft

    def launching(self, unit: Unit) -> Draft:
        return self.draft.cleared().but(errand=self.draft.errand, launcher=unit.id, at=self.monster.at)

    def after(self, command_type: str, state: State) -> Draft:
        """Those that kept their shot stay picked."""
        unfired = tuple(unit.id for unit in self.picked_units if fire.can_fire(state, state.units[unit.id]))
        one_by_one = self.draft.one_by_one and bool(unfired)
        return (
            super()
            .after(command_type, state)
            .but(picked=unfired, one_by_one=one_by_one, target=self.draft.target)
        )

    @cached_property
    def target(self) -> str:
        return self.draft.target or self.monster.id

    @cached_property
    def command(self) -> Fire | None:
        draft, firers = self.draft, tuple(unit.id for unit in self.picked_units)
        if not firers:
            return None
        return Fire(
            firers=firers,
            target=self.target,
            shots={unit: shots for unit, shots in draft.shots.items() if unit in firers},
            one_by_one=draft.one_by_one,
            near=draft.near,
            terrain=draft.terrain,
        )

    @cached_property
    def attack(self) -> Attack | None:
        if self.command is None or (self.command.one_by_one and len(self.command.firers) > 1):
            return None
        return fire.attack_by(self.state, self.command, self.command.firers)

    @cached_property
    def near(self) -> list[str]:
        if self.draft.near is not None:
            return list(self.draft.near)
        return facts.units_near(self.state, self.target, self.state.rules.house.spillover_radius)

    @cached_property
    def reach(self) -> dict[str, facts.Reach]:
        ready = (unit for unit in self.units if fire.can_fire(self.state, unit))
        return {unit.id: fire.reach_to(self.state, unit, self.target) for unit in ready}

    def _within(self, reach: facts.Reach) -> list[Unit]:
        return [self.state.units[unit] for unit, found in self.reach.items() if found == reach]

    def _strength(self, unit: Unit) -> float:
        shots = (
            self.draft.shots.get(unit.id)
            or fire.shots_left(self.state, unit)
            or fire.all_shots(self.state, unit)
        )
        return fire.strength_of(self.state, unit, shots)

    def _range_of(self, unit: Unit) -> str:
        distance = facts.distance_from(self.state, unit.at, self.target)
        return "" if distance is None else f"{inches(distance)} of {inches(self.state.kind(unit).range)}"

    @cached_property
    def guns(self) -> list[Gun]:
        """In a fixed order, so that a chip does not move when it is tapped."""
        return [
            Gun(
                unit,
                self._strength(unit),
                unit.id in self.draft.picked,
                self._range_of(unit) if reach == "measure" else "",
            )
            for unit in self.units
            if (reach := self.reach.get(unit.id)) in ("in", "measure") or unit.id in self.draft.picked
        ]

    @cached_property
    def volleys(self) -> list[tuple[str, list[str], float]]:
        """Ready-made selections: a name, the units and their strength."""
        unknown = self._within("unknown")
        choices = [
            ("All in range", self._within("in")),
            ("Last turn’s firers", [unit for unit in unknown if unit.fired_last_turn]),
            ("All that have not fired", unknown and [*self._within("in"), *unknown]),
        ]
        return [
            (name, [unit.id for unit in units], sum(map(self._strength, units)))
            for name, units in choices
            if units
        ]

    @cached_property
    def nearly_massed(self) -> str | None:
        """Says when confirming the "measure it" units would bring the better odds."""
        if self.target not in self.state.monsters:
            return None
        species = self.state.species(self.state.monsters[self.target])
        short = species.massed_strength - sum(map(self._strength, self.picked_units or self._within("in")))
        doubtful = [unit for unit in self._within("measure") if unit.id not in self.draft.picked]
        if short <= 0 or sum(map(self._strength, doubtful)) < short:
            return None
        enough = [unit.label for unit in doubtful if self._strength(unit) >= short]
        who = " or ".join(enough) or listed(unit.label for unit in doubtful)
        return f"Confirming {who} would reach {species.massed_strength}, for {species.massed_odds}."

    @cached_property
    def splitting(self) -> tuple[Unit, int] | None:
        """The last unit picked, with its shots, if it could keep some of them."""
        unit = self.picked_units[-1] if self.picked_units else None
        if unit is None or unit.id != self.draft.focus or fire.shots_left(self.state, unit) < 2:
            return None
        return unit, fire.shots_left(self.state, unit)

    @cached_property
    def launchers(self) -> list[Unit]:
        return [unit for unit in self.state.units.values() if can_launch(unit)]

    @cached_property
    def marks(self) -> Marks:
        badges = {unit.id: "measure it" for unit in self._within("measure")} | dict.fromkeys(
            self.near, "spillover"
        )
        return Marks(
            picked=self.draft.picked,
            target=self.target if self.picked_units or self.draft.target else None,
            reach=self.reach,
            badges=badges,
            rings=self.focus_rings,
        )
