"""Works out which of an army's weapons reach the target, and which ranges must be measured."""

from functools import cached_property

from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import gun_reach, line_of_fire, weapons
from assistant.games.ogre.rules.combat.weapons import Weapon, weapon
from assistant.games.ogre.rules.state import TREADS, owner_of, part_of
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tasks.targeting import TargetingTask
from assistant.games.ogre.ui.play.tasks.task import RangeToMeasure


class RangeCheckTask(TargetingTask):
    """A task that checks the ranges of an army's weapons. The draft's `picked` holds ids of weapons."""

    @cached_property
    def picked(self) -> list[Weapon]:
        things = (thing for thing in self.draft.picked if owner_of(thing) in self.state.units)
        return [
            gun for thing in things if part_of(thing) != TREADS and (gun := weapon(self.state, thing)).shots
        ]

    @cached_property
    def target(self) -> str | None:
        """The chosen target, or else the only enemy monster, or else the only enemy."""
        monsters = [enemy for enemy in self.enemies if enemy.id in self.state.monsters]
        obvious = monsters or self.enemies
        return self.draft.target or (self.target_for(obvious[0].id) if len(obvious) == 1 else None)

    @cached_property
    def ranges(self) -> dict[str, float]:
        found = self.draft.measured_to(owner_of(self.target or ""))
        return {unit: length for unit, length in found.items() if unit in self.state.units}

    @cached_property
    def reach(self) -> dict[str, tuple[Weapon, map_facts.RangeStatus]]:
        """Each weapon that could attack the target, by id, with whether it is in range."""
        state, target = self.state, self.target
        return {
            gun.id: (gun, gun_reach.weapon_range_status(state, gun, target, self.ranges.get(unit.id)))
            for unit in (self.own_units if target else ())
            for gun in gun_reach.ready_weapons(state, unit)
            if target and gun_reach.can_engage(state, gun, target, self.draft.terrain)
        }

    def _reach_of(self, gun: Weapon) -> map_facts.RangeStatus:
        return self.reach[gun.id][1] if gun.id in self.reach else "out"

    def _within(self, reach: map_facts.RangeStatus) -> list[Weapon]:
        """Lists the weapons with that range status, except missiles, which only a player may pick."""
        return [gun for gun, found in self.reach.values() if found == reach and not gun.is_spent_by_firing]

    @cached_property
    def reachable_enemies(self) -> dict[str, map_facts.RangeStatus]:
        """The enemies that every picked weapon may reach. It is empty if there is only one enemy."""
        found: dict[str, map_facts.RangeStatus] = {}
        for enemy in self.enemies if self.picked and len(self.enemies) > 1 else ():
            measured = self.draft.measured_to(enemy.id)
            reaches = {
                gun_reach.weapon_range_status(self.state, gun, enemy.id, measured.get(gun.unit.id))
                for gun in self.picked
            }
            guns = (gun.unit for gun in self.picked if self.state.kind(gun.unit).laser)
            is_hidden = any(line_of_fire.laser_blocker(self.state, laser, enemy.id) for laser in guns)
            if reaches <= {"in", "measure"} and not is_hidden:
                found[enemy.id] = "measure" if "measure" in reaches else "in"
        return found

    def range_of(self, thing: str) -> RangeToMeasure | None:
        state, unit = self.state, self.state.units.get(owner_of(thing))
        if not (unit and self.target and state.are_allies(unit.side, self.side)):
            return None
        to = owner_of(self.target)
        limits = tuple(gun.range for gun in weapons.weapons_of(state, unit))
        words = f"{state.name(unit.id)} to {state.name(to)}"
        on_map = map_facts.distance_from(state, unit.at, to)
        return RangeToMeasure(unit.id, to, words, limits, on_map, self.ranges.get(unit.id))

    def with_range(self, span: RangeToMeasure, length: float | None) -> Draft:
        """Stores a measured range, and adds the gun to the picked ones if it proves to be in range."""
        draft = super().with_range(span, length)
        gun = self.reach[span.thing][0] if span.thing in self.reach else None
        is_in = gun and length is not None and length <= gun.range
        joins = is_in and draft.picked and span.thing not in draft.picked
        return draft.with_changes(picked=(*draft.picked, span.thing)) if joins else draft

    def confirm_ranges(self) -> Draft:
        """Confirms each gun whose range is in doubt. They join an attack that has all the others."""
        draft, picked = self.draft, self.draft.picked
        doubtful = [gun for gun, found in self.reach.values() if found == "measure"]
        for gun in sorted(doubtful, key=lambda gun: -gun.range):
            draft = draft.with_measured(gun.unit.id, owner_of(self.target or ""), gun.range)
        if picked and all(gun.id in picked for gun in self._within("in")):
            picked = tuple(dict.fromkeys((*picked, *(gun.id for gun in self._within("measure")))))
        return draft.with_changes(picked=picked)

    @cached_property
    def to_measure(self) -> list[str]:
        """The units of the picked guns whose range is in doubt, or else of all guns whose range is."""
        doubtful = [gun for gun, found in self.reach.values() if found == "measure"]
        picked = [gun for gun in doubtful if gun.id in self.draft.picked]
        return list(dict.fromkeys(gun.unit.id for gun in picked or doubtful))
