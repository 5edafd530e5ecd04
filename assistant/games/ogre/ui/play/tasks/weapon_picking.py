"""The weapons that the fire panel offers: single buttons, ready-made volleys, and those used for advice."""

from functools import cached_property

from assistant.engine.text import inches, say
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import gun_reach, weapons
from assistant.games.ogre.rules.combat.weapons import Weapon
from assistant.games.ogre.rules.state import Unit, owner_of
from assistant.games.ogre.rules.tally.guns_by_kind import count_of, gun_kind, take_shots
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.kind_counts import KindCount, count_by_kind
from assistant.games.ogre.ui.play.off_the_map import TalliedGuns
from assistant.games.ogre.ui.play.tally.choices import Count
from assistant.games.ogre.ui.play.tasks.range_check import RangeCheckTask
from assistant.games.ogre.ui.play.tasks.targeting import PoolChoice, WeaponButton
from assistant.web.play.draft import toggled


class WeaponPickingTask(RangeCheckTask):
    """A task in which the player picks an army's weapons."""

    @cached_property
    def own_ogre(self) -> Unit | None:
        """The friendly Ogre whose sheet is open: the last one tapped, or the side's only unit.

        It is None while the player is choosing a part of an enemy Ogre.
        """
        if self.target_ogre and self.picked and owner_of(self.draft.focus or "") == self.target_ogre.id:
            return None
        ogres = [unit for unit in self.own_units if self.state.kind(unit).is_ogre]
        mentioned = [owner_of(thing) for thing in (self.draft.focus or "", *reversed(self.draft.picked))]
        chosen = next((unit for thing in mentioned for unit in ogres if unit.id == thing), None)
        return chosen or (ogres[0] if len(ogres) == len(self.own_units) == 1 else None)

    def _shots(self, gun: Weapon) -> int:
        return min(self.draft.shots.get(gun.id) or gun.left or gun.shots, gun.left or gun.shots)

    def _strength(self, gun: Weapon) -> float:
        share = weapons.strength_multiplier(self.state, gun, self.target) if self.target else 1
        return gun.attack * share * (self._shots(gun) if gun.id in self.draft.picked else gun.left)

    def _gun(self, gun: Weapon) -> WeaponButton:
        doubt, is_picked = "", gun.id in self.draft.picked
        if self.target and self._reach_of(gun) == "measure":
            distance = map_facts.distance_from(self.state, gun.unit.at, self.target) or 0
            doubt = say("{} of {}", inches(distance), inches(gun.range))
        shots = self._shots(gun) if is_picked else gun.left
        label = weapons.label_of(self.state, gun.id)
        return WeaponButton(
            gun, label, shots, self._strength(gun), is_picked, doubt, self.ranges.get(gun.unit.id)
        )

    @cached_property
    def guns(self) -> list[WeaponButton]:
        """The weapon buttons, in a fixed order so that none moves when tapped. `own_ogre` is left out."""
        draft = self.draft
        mentioned = {owner_of(thing) for thing in (draft.focus or "", *draft.picked[-1:])}
        return [
            self._gun(gun)
            for unit in self.units
            if unit is not self.own_ogre and self.state.are_allies(unit.side, self.side)
            for gun in weapons.weapons_of(self.state, unit)
            if gun.id in draft.picked
            or (gun.part and gun.left and unit.id in mentioned)
            or self._reach_of(gun) in ("in", "measure")
        ]

    @cached_property
    def volley(self) -> tuple[list[str], float]:
        """The ids of all the weapons that are certainly in range, and their strength."""
        guns = self._within("in")
        return [gun.id for gun in guns], sum(map(self._strength, guns))

    @cached_property
    def firers(self) -> list[tuple[KindCount, int]]:
        """Each kind on the map that is picked or certainly in range, and how many of it are picked."""
        guns = {
            gun.weapon.id: gun
            for gun in self.guns
            if gun.weapon.unit.at and not gun.weapon.part and (gun.is_picked or not gun.doubt)
        }

        def number_picked(kind: KindCount) -> int:
            picked = (guns[unit] for unit in kind.ids if guns[unit].is_picked)
            return sum(count_of(self.state, gun.weapon, gun.shots) for gun in picked)

        return [(kind, number_picked(kind)) for kind in count_by_kind(self.state, guns)]

    @cached_property
    def _guns_in_tally(self) -> dict[str, list[Weapon]]:
        """The ready guns off the map, by kind. With no target, a unit's other weapons are left out."""
        state, found = self.state, dict[str, list[Weapon]]()
        for unit in self.own_units:
            for gun in () if unit.at or state.is_giant(unit) else gun_reach.ready_weapons(state, unit):
                if gun.id in self.reach if self.target else not gun.part:
                    found.setdefault(gun_kind(state, gun), []).append(gun)
        return found

    @cached_property
    def tallied_guns(self) -> list[TalliedGuns]:
        state, found = self.state, []
        for key, guns in self._guns_in_tally.items():
            first, ready = guns[0], sum(count_of(state, gun, gun.left) for gun in guns)
            chosen = sum(
                count_of(state, gun, self._shots(gun)) for gun in guns if gun.id in self.draft.picked
            )
            kind = KindCount(state.kind(first.unit).name, self.side, tuple(gun.id for gun in guns), ready)
            found.append(TalliedGuns(key, kind, first.part.word if first.part else "", chosen))
        return found

    def count(self, count: Count) -> Draft:
        """Picks that many of a kind's guns in the tally, in place of any that were picked."""
        if not (guns := self._guns_in_tally.get(count.key)):
            return self.draft
        ids = {gun.id for gun in guns}
        others = {gun.id: self._shots(gun) for gun in self.picked if gun.id not in ids}
        taken = dict(others)
        take_shots(self.state, guns, count.number, taken)
        shots = {gun: number for gun, number in self.draft.shots.items() if gun in others}
        shots |= {gun: number for gun, number in taken.items() if gun in ids}
        return self.draft.with_changes(picked=tuple(taken), shots=shots, focus=None)

    @cached_property
    def doubts(self) -> list[tuple[KindCount, float]]:
        """Each kind of unit that has guns at the very edge of their range, and that range."""
        ranges = {gun.unit.id: gun.range for gun in self._within("measure")}
        return [(kind, ranges[kind.ids[0]]) for kind in count_by_kind(self.state, ranges)]

    @cached_property
    def pool(self) -> list[Weapon]:
        """The weapons that the advice considers. By default they are those picked or certainly in range."""
        chosen = self.draft.pool
        if chosen is None:
            chosen = tuple(gun.id for gun in self._within("in"))
        return [
            gun
            for gun, reach in self.reach.values()
            if gun.id in self.draft.picked or (gun.id in chosen and reach != "out")
        ]

    @cached_property
    def pool_choices(self) -> list[PoolChoice]:
        pool, picked = tuple(gun.id for gun in self.pool), self.draft.picked
        return [
            (
                weapons.label_of(self.state, gun.id),
                gun.id in pool,
                {"pool": toggled(pool, gun.id), "picked": tuple(each for each in picked if each != gun.id)},
            )
            for gun, reach in self.reach.values()
            if reach != "out" or gun.id in pool
        ]

    @cached_property
    def massed_fire_hint(self) -> str | None:
        """A hint, if the units whose range is in doubt would be enough for better odds against a monster."""
        if self.target not in self.state.monsters:
            return None
        species = self.state.species(self.state.monsters[self.target])
        short = species.massed_strength - sum(map(self._strength, self.picked or self._within("in")))
        doubtful = [self._gun(gun) for gun in self._within("measure") if gun.id not in self.draft.picked]
        if short <= 0 or sum(gun.strength for gun in doubtful) < short:
            return None
        return f"A strength of {species.massed_strength} gives {species.massed_odds.replace('-', '–')}."

    @cached_property
    def splittable_weapon(self) -> tuple[WeaponButton, int] | None:
        """The weapon last tapped and its shots left, if it may fire only some of them."""
        last = [gun for gun in self.picked[-1:] if gun.id in self.draft.shots or len(self.picked) == 1]
        tapped = [gun for gun in self.picked if gun.id == self.draft.focus] or last
        tapped = [gun for gun in tapped if gun.unit.at or self.state.is_giant(gun.unit)]
        return (self._gun(tapped[0]), tapped[0].left) if tapped and tapped[0].left > 1 else None
