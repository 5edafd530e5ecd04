"""The task of fighting an overrun. The usual attack is preselected, so a round can take just one tap."""

from functools import cached_property

from assistant.engine.models import FrozenModel
from assistant.engine.text import inches
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import overrun_attacks, ramming, weapons
from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.combat.overrun import EndOverrun, StartOverrun
from assistant.games.ogre.rules.movement import contact
from assistant.games.ogre.rules.movement.riders import Dismount
from assistant.games.ogre.rules.state import Monster, Overrun, State, owner_of
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.kind_counts import name_of
from assistant.games.ogre.ui.play.tasks.targeting import TargetingTask, WeaponButton
from assistant.games.ogre.ui.play.tasks.task import Highlights, TapLook
from assistant.web.play.command_preview import command_json
from assistant.web.play.draft import toggled


class OverrunTask(TargetingTask):
    """A round of an overrun. `draft.picked` holds weapons added to or dropped from the usual attack."""

    panel = "overrun"

    @cached_property
    def fight(self) -> Overrun:
        return overrun_attacks.current_overrun(self.state)

    @cached_property
    def with_stated_ranges(self) -> State:
        attacker = self.attacker.id if self.attacker else None
        return overrun_attacks.with_ranges(self.state, self.ranges, attacker)

    def tap(self, thing: str) -> Draft | FrozenModel:
        if self.draft.marking and thing in self.state.models:
            return self._with_contact_toggled(thing)
        if owner_of(thing) in self.fight.targets:
            return self.draft.with_changes(target=self.target_for(thing), picked=(), shots={})
        if thing in self.fight.firing and thing in self.state.monsters:
            return self.draft.with_changes(with_units=False, monster=thing)
        if thing in (gun.weapon.id for gun in self.guns):
            picked = self.draft.picked if self.attacker else toggled(self.draft.picked, thing)
            return self.draft.with_changes(picked=picked, with_units=True)
        return self.draft

    def tap_look(self, thing: str) -> TapLook:
        if self.draft.marking:
            return "focus"
        is_gun = any(gun.weapon.id == thing for gun in self.guns)
        return "target" if thing in self.fight.targets else "picked" if is_gun else "focus"

    def _with_contact_toggled(self, model: str) -> FrozenModel:
        movers, holders = self.fight.movers, self.fight.holders
        if self.state.are_allies(self.state.model(model).side, self.state.model(movers[0]).side):
            movers = toggled(movers, model)
        else:
            holders = toggled(holders, model)
        return StartOverrun(movers=movers, holders=holders) if movers and holders else EndOverrun()

    @cached_property
    def may_take_part(self) -> list[tuple[str, bool, dict[str, object]]]:
        """Until the first shot: who is on the edge of the fight, whether it is in, and what changes that."""
        fight = self.fight
        return [
            (
                each.id,
                each.id in (*fight.movers, *fight.holders),
                command_json(self._with_contact_toggled(each.id)),
            )
            for each in (() if fight.has_begun else contact.may_take_part(self.state, fight))
        ]

    def after(self, command_type: str, state: State) -> Draft:
        if command_type == "overrun":
            return self.draft
        return self.draft.cleared().with_changes(breath=self.draft.breath)

    @cached_property
    def attacker(self) -> Monster | None:
        """The monster that attacks now, or None if units do."""
        monsters = overrun_attacks.ready_monsters(self.state)
        units_fire = self.draft.with_units and overrun_attacks.ready_guns(self.state)
        chosen = [monster for monster in monsters if monster.id == self.draft.monster] or monsters
        return chosen[0] if chosen and not units_fire else None

    @cached_property
    def usual(self) -> overrun_attacks.OverrunFire | None:
        """The default attack for this overrun round, which is made unless the player changes it."""
        chosen = self.draft.target if self.draft.target in self.targets else None
        return overrun_attacks.usual_attack(
            self.with_stated_ranges, self.draft.terrain, chosen, units_only=self.attacker is None
        )

    @cached_property
    def targets(self) -> list[str]:
        return overrun_attacks.ranked_targets(self.state)

    @cached_property
    def target(self) -> str:
        if self.draft.target in self.targets:
            return self.draft.target
        return self.usual.target if self.usual else self.targets[0]

    @cached_property
    def guns(self) -> list[WeaponButton]:
        state, usual = self.state, self.usual.shots if self.usual else {}
        guns = []
        for gun in overrun_attacks.ready_guns(state):
            left = overrun_attacks.shots_left(state, gun)
            shots = min(self.draft.shots.get(gun.id) or usual.get(gun.id) or (1 if gun.part else left), left)
            strength = overrun_attacks.strength_of(state, gun, shots, self.target, self.draft.terrain)
            is_usual = self.usual is not None and gun.id in self.usual.firers
            is_picked = not self.attacker and is_usual != (gun.id in self.draft.picked)
            if strength:
                guns.append(WeaponButton(gun, weapons.label_of(state, gun.id), shots, strength, is_picked))
        return guns

    @cached_property
    def splittable_weapon(self) -> tuple[WeaponButton, int] | None:
        """The weapon last tapped or firing alone, and its shots left, if it may fire only some of them."""
        firing = [gun for gun in self.guns if gun.is_picked]
        chosen = [gun for gun in firing if len(firing) == 1 or gun.weapon.id == self.draft.focus]
        if not chosen or (shots := overrun_attacks.shots_left(self.state, chosen[0].weapon)) < 2:
            return None
        return chosen[0], shots

    @cached_property
    def breaths(self) -> range:
        if not self.attacker:
            return range(0)
        return overrun_attacks.breath_strengths(self.with_stated_ranges, self.attacker, self.target)

    @cached_property
    def cost_per_point(self) -> int:
        monster = self.attacker or self.monster
        return overrun_attacks.cost_per_point(self.with_stated_ranges, monster, self.target)

    @cached_property
    def bands(self) -> list[tuple[float, str]]:
        """One distance in each range band of the breath, with its label. It is empty if all cost alike."""
        monster = self.attacker
        if not monster or monster.travel.is_submerged or not self.state.strongest_breath(monster):
            return []
        species = self.state.species(monster)
        near = species.breath_range
        bands = [(near, "Within " + inches(near)), (near + 1, "Beyond " + inches(near))]
        return bands if species.breath_far_cost > 1 else []

    @cached_property
    def doubtful_range(self) -> float | None:
        """The map's range to the target, if it is too near the edge of a band and nobody has measured it."""
        state, monster = self.with_stated_ranges, self.attacker or self.monster
        stated = overrun_attacks.stated_range(state, monster, self.target)
        limit = state.species(monster).breath_range
        reach = map_facts.check_range(state, monster, self.target, limit, stated)
        return overrun_attacks.breath_range(state, monster, self.target) if reach == "measure" else None

    @cached_property
    def command(self) -> overrun_attacks.OverrunFire | None:
        draft, usual = self.draft, self.usual
        if self.attacker:
            usual = usual if usual and self.attacker.id in usual.firers else None
            return overrun_attacks.OverrunFire(
                firers=(self.attacker.id,),
                target=self.target,
                one_squad=bool(usual and usual.one_squad) if draft.one_squad is None else draft.one_squad,
                breath=draft.breath if draft.breath in self.breaths else usual.breath if usual else None,
                ranges=self.ranges,
                terrain=draft.terrain,
            )
        shots = {gun.weapon.id: gun.shots for gun in self.guns if gun.is_picked}
        if not shots:
            return None
        return overrun_attacks.OverrunFire(
            firers=tuple(shots), target=self.target, shots=shots, terrain=draft.terrain
        )

    @cached_property
    def attack(self) -> Attack | None:
        return overrun_attacks.attack_of(self.state, self.command) if self.command else None

    @cached_property
    def offers(self) -> list[tuple[str, dict[str, object]]]:
        """The buttons to ram the target, to ram with the side that has just fired, and to dismount riders."""
        state, fight = self.state, self.fight
        yet_to_fire = {
            gun.weapon.unit.id for gun in self.guns if fight.round == 1 and not gun.weapon.is_spent_by_firing
        }
        offers: list[tuple[str, FrozenModel]] = [
            (f"{name_of(state, ram.rammer)} rams {state.name(ram.target)}", ram)
            for ram in ramming.legal_rams(state)
            if ram.rammer not in yet_to_fire
            and (ram.target == owner_of(self.target) or ram.rammer not in fight.firing)
        ]
        riders = [unit for unit in self.units if unit.rides and unit.id in (*fight.movers, *fight.holders)]
        if not fight.has_begun:
            offers += [(f"{name_of(state, unit.id)} dismounts", Dismount(unit=unit.id)) for unit in riders]
        return [(label, command_json(command)) for label, command in offers]

    @cached_property
    def highlights(self) -> Highlights:
        engaged = (*self.fight.movers, *self.fight.holders)
        firers = self.command.firers if self.command else ()
        others = tuple(unit.id for unit in self.own_units if unit.id not in engaged)
        return Highlights(
            picked=tuple(dict.fromkeys([*firers, *map(owner_of, firers)])),
            target=self.target,
            reach=dict.fromkeys(engaged, "in"),
            drag="move",
            draggable=() if self.fight.has_begun else others,
        )
