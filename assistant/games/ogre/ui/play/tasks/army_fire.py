"""Handles an army's fire phase on the play screen: picking guns and a target, and building the attack."""

from functools import cached_property

from assistant.games.ogre.rules.combat import fire, gun_reach, lasers
from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.combat.cruise_missiles import can_launch
from assistant.games.ogre.rules.combat.spillover import doubtful_victims, victims_of
from assistant.games.ogre.rules.combat.weapons import weapon, weapons_of
from assistant.games.ogre.rules.state import TREADS, State, Unit, owner_of, part_of
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tasks.task import MEASURE_IT, Highlights, TapLook
from assistant.games.ogre.ui.play.tasks.weapon_picking import WeaponPickingTask
from assistant.web.play.command_preview import CommandPreview, command_json
from assistant.web.play.draft import PendingCommand, toggled


class FireTask(WeaponPickingTask):
    panel = "fire"

    def tap(self, thing: str) -> Draft:
        state, draft = self.state, self.draft
        unit = state.units.get(owner_of(thing))
        if draft.marking and thing in state.units:
            return draft.with_changes(near=toggled(tuple(self.near), thing))
        if self.is_own_monster(thing):
            return self.turned_to(thing)
        if unit is None or not state.are_allies(unit.side, self.side):
            target = None if thing == draft.target else self.target_for(thing)
            return draft.with_changes(target=target, near=None, marking=False)
        if unit.has_missile:
            aim = state.models.get(owner_of(self.target or ""))
            return draft.cleared_within_task().with_changes(launcher=unit.id, at=aim and aim.at)
        if state.is_train(thing) and (guns := weapons_of(state, unit)):
            return self.toggle(tuple(gun.id for gun in guns))
        if part_of(thing) == TREADS or not weapon(state, thing).attack:
            return draft
        shots = {**draft.shots, thing: 1} if part_of(thing) else draft.shots
        return draft.with_changes(picked=toggled(draft.picked, thing), shots=shots)

    def tap_look(self, thing: str) -> TapLook:
        state, unit = self.state, self.state.units.get(thing)
        if (unit and self.draft.marking) or self.is_own_monster(thing):
            return "focus"
        if unit is None or not state.are_allies(unit.side, self.side):
            return "target"
        return "picked" if state.kind(unit).attack and not unit.has_missile else "focus"

    def after(self, command_type: str, state: State) -> Draft:
        """Keeps the picked weapons that can still fire, unless the player is following an advised plan."""
        draft = self.draft
        unfired = tuple(
            gun.id
            for gun in self.picked
            if (draft.one_by_one or (gun.unit.at and not (gun.part or draft.pool)))
            and weapon(state, gun.id) in gun_reach.ready_weapons(state, state.units[gun.unit.id])
            and not gun.is_spent_by_firing
        )
        return draft.cleared_within_task().with_changes(
            picked=unfired,
            one_by_one=draft.one_by_one and bool(unfired),
            target=self.following_target(state),
            focus=draft.focus and owner_of(draft.focus) if self.own_ogre else None,
            with_units=draft.with_units,
            pool=draft.pool,
        )

    @cached_property
    def command(self) -> fire.Fire | None:
        draft = self.draft
        if not self.picked or self.target is None:
            return None
        return fire.Fire(
            firers=tuple(gun.id for gun in self.picked),
            target=self.target,
            shots={gun.id: self._shots(gun) for gun in self.picked if gun.id in draft.shots},
            one_by_one=draft.one_by_one or part_of(self.target) == TREADS,
            near=draft.near,
            lasers=tuple(laser.id for laser in self.enemy_lasers if laser.id in draft.lasers),
            ranges={unit: self.ranges[unit] for gun in self.picked if (unit := gun.unit.id) in self.ranges},
            terrain=draft.terrain,
        )

    @cached_property
    def attackers(self) -> int:
        """How many attacks there would be if the picked weapons fired one by one."""
        return len(fire.split_volley(self.state, {gun.id: self._shots(gun) for gun in self.picked}, True))

    @cached_property
    def attack(self) -> Attack | None:
        command, attempt = self.command, self.attempt
        if not (command and attempt) or attempt.preview.refusal or command.lasers:
            return None
        if command.one_by_one and self.attackers > 1:
            return None
        return fire.volley_attack(self.state, command, fire.volley_of(self.state, command))

    def stop_early(self, pending: PendingCommand) -> PendingCommand | None:
        """Cuts one-by-one fire short at the dice entered so far, if no attack is left half rolled."""
        if not (self.command and self.command.one_by_one and pending.command == command_json(self.command)):
            return None
        dice = pending.dice[: (*pending.dice, None).index(None)]
        for number in range(1, self.attackers):
            short = self.command.model_copy(update={"stop_after": number})
            cut = PendingCommand(command=command_json(short), dice=dice, anyway=pending.anyway)
            preview = CommandPreview.of(self.game, self.state, short, cut, self.seat).preview
            if not preview.refusal:
                return None if preview.question or not dice else cut
        return None

    @cached_property
    def enemy_lasers(self) -> list[Unit]:
        """The enemy lasers that could shoot at a missile in this attack."""
        has_missile = any(gun.is_missile for gun in self.picked)
        return lasers.enemy_lasers(self.state, self.side) if has_missile else []

    @cached_property
    def near(self) -> list[str]:
        """The ids of the units that would take spillover fire."""
        return victims_of(self.state, self.command, self.command.firers) if self.command else []

    @cached_property
    def maybe_near(self) -> dict[str, tuple[str, ...]]:
        """Each unit on the edge of the spillover, with who would take it if that unit's fate were changed."""
        doubtful = doubtful_victims(self.state, self.command) if self.command else []
        return {unit: toggled(tuple(self.near), unit) for unit in doubtful}

    @cached_property
    def launchers(self) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.side == self.side and can_launch(unit)]

    @cached_property
    def hint(self) -> str:
        """A sentence that says what to do while no attack is picked, or why none can be."""
        if self.target is None:
            return "Tap what fires, then its target."
        name = self.state.name(owner_of(self.target))
        able = [gun for gun, found in self.reach.values() if found != "out"]
        if able and all(gun.is_spent_by_firing for gun in able):
            return f"Only missiles can still fire at {name}."
        if able or self.guns:
            return "Tap what fires."
        near = [
            gun
            for unit in self.own_units
            for gun in weapons_of(self.state, unit)
            if gun_reach.weapon_range_status(self.state, gun, self.target, self.ranges.get(unit.id)) != "out"
        ]
        if not near:
            cause = f"{'No gun' if self.launchers else 'Nothing'} is in range of {name}."
        elif any(gun.left for gun in near):
            cause = f"No gun in range of {name} can attack now."
        else:
            cause = f"Every gun in range of {name} has fired."
        return cause

    @cached_property
    def highlights(self) -> Highlights:
        reach = dict(self.reachable_enemies)
        for gun, found in self.reach.values():
            reach[gun.id] = found
            if reach.get(gun.unit.id) not in ("in", "measure"):
                reach[gun.unit.id] = found
        badges = {gun.id: MEASURE_IT for gun in self._within("measure")}
        badges |= dict.fromkeys(self.near, "spillover")
        return Highlights(
            picked=tuple(dict.fromkeys([*self.draft.picked, *map(owner_of, self.draft.picked)])),
            target=self.target if self.picked or self.draft.target or self.target_ogre else None,
            reach=reach,
            badges=badges | {gun.id: f"fires {self._shots(gun)}" for gun in self.picked if gun.part},
            rings=self.focus_rings,
        )
