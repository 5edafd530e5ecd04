"""An army's fire phase: who fires, at what, together or one by one."""

from functools import cached_property

from assistant.engine.words import inches, listed
from assistant.games.ogre import facts, fire, lasers, sight, weapons
from assistant.games.ogre.combat import Attack
from assistant.games.ogre.commands import Fire
from assistant.games.ogre.missiles import can_launch
from assistant.games.ogre.spillover import victims_of
from assistant.games.ogre.state import TREADS, State, Unit, owner_of, part_of
from assistant.games.ogre.weapons import Weapon, weapon
from assistant.web.ogre.draft import Draft
from assistant.web.ogre.tasks.arming import Aiming, Gun, PoolChoice
from assistant.web.ogre.tasks.task import Marks, Span
from assistant.web.playing.attempt import as_sent
from assistant.web.playing.draft import Held, toggled


class Firing(Aiming):
    """The draft's `picked` are weapons."""

    template = "fire"

    def tap(self, thing: str) -> Draft:
        state, draft = self.state, self.draft
        unit = state.units.get(owner_of(thing))
        if draft.marking and thing in state.units:
            return draft.but(near=toggled(tuple(self.near), thing))
        if thing == self.side and thing in state.monsters:
            return draft.afresh()
        if unit is None or not state.are_allies(unit.side, self.side):
            target = None if thing == draft.target else self.aimed_at(thing)
            return draft.but(target=target, near=None, marking=False)
        if unit.has_missile:
            aim = state.models.get(owner_of(self.target or ""))
            return draft.afresh().but(launcher=unit.id, at=aim and aim.at)
        if part_of(thing) == TREADS or not weapon(state, thing).attack:
            return draft
        shots = {**draft.shots, thing: 1} if part_of(thing) else draft.shots
        return draft.but(picked=toggled(draft.picked, thing), shots=shots)

    def after(self, command_type: str, state: State) -> Draft:
        """Those that kept their shot stay picked, unless a plan is being followed."""
        draft = self.draft
        unfired = tuple(
            gun.id
            for gun in self.picked
            if (draft.one_by_one or not (gun.part or draft.pool))
            and weapon(state, gun.id) in fire.ready_weapons(state, state.units[gun.unit.id])
            and not gun.is_spent_by_firing
        )
        return (
            super()
            .after(command_type, state)
            .but(
                picked=unfired,
                one_by_one=draft.one_by_one and bool(unfired),
                target=draft.target,
                focus=draft.focus and owner_of(draft.focus) if self.own_ogre else None,
                with_units=draft.with_units,
                pool=draft.pool,
            )
        )

    @cached_property
    def picked(self) -> list[Weapon]:
        things = (thing for thing in self.draft.picked if owner_of(thing) in self.state.units)
        return [
            gun for thing in things if part_of(thing) != TREADS and (gun := weapon(self.state, thing)).shots
        ]

    @cached_property
    def target(self) -> str | None:
        """With none chosen, the only enemy monster, or else the only enemy."""
        monsters = [enemy for enemy in self.enemies if enemy.id in self.state.monsters]
        obvious = monsters or self.enemies
        return self.draft.target or (self.aimed_at(obvious[0].id) if len(obvious) == 1 else None)

    @cached_property
    def own_ogre(self) -> Unit | None:
        """The one whose sheet is open: the last tapped, or the side's only unit. A target's comes first."""
        if self.target_ogre and self.picked and owner_of(self.draft.focus or "") == self.target_ogre.id:
            return None
        ogres = [unit for unit in self.own_units if self.state.kind(unit).is_ogre]
        spoken_of = [owner_of(thing) for thing in (self.draft.focus or "", *reversed(self.draft.picked))]
        chosen = next((unit for thing in spoken_of for unit in ogres if unit.id == thing), None)
        return chosen or (ogres[0] if len(ogres) == len(self.own_units) == 1 else None)

    def _shots(self, gun: Weapon) -> int:
        return min(self.draft.shots.get(gun.id) or gun.left or gun.shots, gun.left or gun.shots)

    @cached_property
    def command(self) -> Fire | None:
        draft = self.draft
        if not self.picked or self.target is None:
            return None
        return Fire(
            firers=tuple(gun.id for gun in self.picked),
            target=self.target,
            shots={gun.id: self._shots(gun) for gun in self.picked if gun.id in draft.shots},
            one_by_one=draft.one_by_one or part_of(self.target) == TREADS,
            near=draft.near,
            lasers=tuple(laser.id for laser in self.guards if laser.id in draft.lasers),
            ranges={
                gun.unit.id: self.ranges[gun.unit.id] for gun in self.picked if gun.unit.id in self.ranges
            },
            terrain=draft.terrain,
        )

    @cached_property
    def ranges(self) -> dict[str, float]:
        found = self.draft.measured_to(owner_of(self.target or ""))
        return {unit: length for unit, length in found.items() if unit in self.state.units}

    def span_of(self, thing: str) -> Span | None:
        state, unit = self.state, self.state.units.get(owner_of(thing))
        if not (unit and self.target and state.are_allies(unit.side, self.side)):
            return None
        to = owner_of(self.target)
        limits = tuple(gun.range for gun in weapons.weapons_of(state, unit))
        words = f"{state.name(unit.id)} to {state.name(to)}"
        return Span(
            unit.id, to, words, limits, facts.distance_from(state, unit.at, to), self.ranges.get(unit.id)
        )

    def with_range(self, span: Span, length: float | None) -> Draft:
        """A gun that the tape confirms joins those that are picked."""
        draft = super().with_range(span, length)
        gun = self.reach[span.thing][0] if span.thing in self.reach else None
        is_in = gun and length is not None and length <= gun.range
        joins = is_in and draft.picked and span.thing not in draft.picked
        return draft.but(picked=(*draft.picked, span.thing)) if joins else draft

    @cached_property
    def to_measure(self) -> list[str]:
        """The picked guns that are in doubt, or with none picked in doubt, all that are."""
        doubtful = [gun for gun, found in self.reach.values() if found == "measure"]
        picked = [gun for gun in doubtful if gun.id in self.draft.picked]
        return list(dict.fromkeys(gun.unit.id for gun in picked or doubtful))

    @cached_property
    def measurable(self) -> list[str]:
        """The first unit that is picked but out of range, or in doubt; and the one that was last tapped."""
        picked = [gun.unit.id for gun in self.picked] if self.target else []
        tapped = [unit for unit in picked if unit == owner_of(self.draft.focus or "")]
        far = [gun.unit.id for gun in self.picked if gun.id in self.reach and self._reach_of(gun) == "out"]
        return list(dict.fromkeys([*[*far, *self.to_measure][:1], *tapped] or picked[-1:]))

    @cached_property
    def attackers(self) -> int:
        """How many attacks this would be, one by one."""
        return len(fire.attacks_in(self.state, {gun.id: self._shots(gun) for gun in self.picked}, True))

    @cached_property
    def attack(self) -> Attack | None:
        command, attempt = self.command, self.attempt
        if not (command and attempt) or attempt.preview.refusal or command.lasers:
            return None
        if command.one_by_one and self.attackers > 1:
            return None
        return fire.attack_by(self.state, command, fire.volley_of(self.state, command))

    def stopped(self, held: Held) -> Held | None:
        """A run cut short after the dice entered so far, if they settle a whole number of its attacks."""
        if not (self.command and self.command.one_by_one and held.command == as_sent(self.command)):
            return None
        dice = held.dice[: (*held.dice, None).index(None)]
        for number in range(1, self.attackers):
            short = self.command.model_copy(update={"stop_after": number})
            cut = Held(command=as_sent(short), dice=dice, anyway=held.anyway)
            preview = self.trying(short, cut).preview
            if not preview.refusal:
                return None if preview.question or not dice else cut
        return None

    @cached_property
    def guards(self) -> list[Unit]:
        """The lasers that could try for a missile in this attack."""
        return (
            lasers.guards_against(self.state, self.side) if any(gun.is_missile for gun in self.picked) else []
        )

    @cached_property
    def near(self) -> list[str]:
        """Those that would take spillover."""
        if self.command is None:
            return []
        return victims_of(self.state, self.command, self.command.firers)

    @cached_property
    def reach(self) -> dict[str, tuple[Weapon, facts.Reach]]:
        state, target = self.state, self.target
        return {
            gun.id: (gun, fire.reach_of(state, gun, target, self.ranges.get(unit.id)))
            for unit in (self.own_units if target else ())
            for gun in fire.ready_weapons(state, unit)
            if target and fire.can_engage(state, gun, target, self.draft.terrain)
        }

    def _reach_of(self, gun: Weapon) -> facts.Reach:
        return self.reach[gun.id][1] if gun.id in self.reach else "out"

    def _within(self, reach: facts.Reach) -> list[Weapon]:
        """Missiles are never picked for the players."""
        return [gun for gun, found in self.reach.values() if found == reach and not gun.is_spent_by_firing]

    def _strength(self, gun: Weapon) -> float:
        share = weapons.share_that_tells(self.state, gun, self.target) if self.target else 1
        return gun.attack * share * (self._shots(gun) if gun.id in self.draft.picked else gun.left)

    def _gun(self, gun: Weapon) -> Gun:
        doubt, is_picked = "", gun.id in self.draft.picked
        if self.target and self._reach_of(gun) == "measure":
            distance = facts.distance_from(self.state, gun.unit.at, self.target) or 0
            doubt = f"{inches(distance)} of {inches(gun.range)}"
        shots = self._shots(gun) if is_picked else gun.left
        label = weapons.label_of(self.state, gun.id)
        return Gun(gun, label, shots, self._strength(gun), is_picked, doubt, self.ranges.get(gun.unit.id))

    @cached_property
    def guns(self) -> list[Gun]:
        """In a fixed order, so that a chip does not move when it is tapped. The open sheet has its own."""
        draft = self.draft
        spoken_of = {owner_of(thing) for thing in (draft.focus or "", *draft.picked[-1:])}
        return [
            self._gun(gun)
            for unit in self.units
            if unit is not self.own_ogre and self.state.are_allies(unit.side, self.side)
            for gun in weapons.weapons_of(self.state, unit)
            if gun.id in draft.picked
            or (gun.part and gun.left and unit.id in spoken_of)
            or self._reach_of(gun) in ("in", "measure")
        ]

    @cached_property
    def volleys(self) -> list[tuple[str, list[str], float]]:
        """Ready-made selections: a name, the weapons and their strength."""
        unknown = self._within("unknown")
        choices = [
            ("All in range", self._within("in")),
            ("Last turn’s firers", [gun for gun in unknown if gun.unit.fired_last_turn]),
            ("All that have not fired", unknown and [*self._within("in"), *unknown]),
        ]
        return [
            (name, [gun.id for gun in guns], sum(map(self._strength, guns))) for name, guns in choices if guns
        ]

    @cached_property
    def pool(self) -> list[Weapon]:
        """The weapons that advice counts in. At first, those picked or surely in range."""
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
                {
                    "pool": toggled(pool, gun.id),
                    "picked": tuple(other for other in picked if other != gun.id),
                },
            )
            for gun, reach in self.reach.values()
            if reach != "out" or gun.id in pool
        ]

    @cached_property
    def nearly_massed(self) -> str | None:
        """Says when confirming the "measure it" units would bring the better odds."""
        if self.target not in self.state.monsters:
            return None
        species = self.state.species(self.state.monsters[self.target])
        short = species.massed_strength - sum(map(self._strength, self.picked or self._within("in")))
        doubtful = [self._gun(gun) for gun in self._within("measure") if gun.id not in self.draft.picked]
        if short <= 0 or sum(gun.strength for gun in doubtful) < short:
            return None
        who = " or ".join(gun.label for gun in doubtful if gun.strength >= short)
        who = who or listed(gun.label for gun in doubtful)
        return f"Confirming {who} would reach {species.massed_strength}, for {species.massed_odds}."

    @cached_property
    def splitting(self) -> tuple[Gun, int] | None:
        """The weapon last tapped, with its shots, if it need not fire them all."""
        last = [gun for gun in self.picked[-1:] if gun.id in self.draft.shots or len(self.picked) == 1]
        tapped = [gun for gun in self.picked if gun.id == self.draft.focus] or last
        return (self._gun(tapped[0]), tapped[0].left) if tapped and tapped[0].left > 1 else None

    @cached_property
    def quarry(self) -> dict[str, facts.Reach]:
        """The enemies that every picked weapon may reach, where there is a choice of them."""
        found: dict[str, facts.Reach] = {}
        for enemy in self.enemies if self.picked and len(self.enemies) > 1 else ():
            measured = self.draft.measured_to(enemy.id)
            reaches = {
                fire.reach_of(self.state, gun, enemy.id, measured.get(gun.unit.id)) for gun in self.picked
            }
            guns = (gun.unit for gun in self.picked if self.state.kind(gun.unit).laser)
            is_hidden = any(sight.blocking_laser(self.state, laser, enemy.id) for laser in guns)
            if reaches <= {"in", "measure"} and not is_hidden:
                found[enemy.id] = "measure" if "measure" in reaches else "in"
        return found

    @cached_property
    def launchers(self) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.side == self.side and can_launch(unit)]

    @cached_property
    def marks(self) -> Marks:
        reach = dict(self.quarry)
        for gun, found in self.reach.values():
            reach[gun.id] = found
            if reach.get(gun.unit.id) not in ("in", "measure"):
                reach[gun.unit.id] = found
        badges = {gun.id: "measure it" for gun in self._within("measure")} | dict.fromkeys(
            self.near, "spillover"
        )
        return Marks(
            picked=tuple(dict.fromkeys([*self.draft.picked, *map(owner_of, self.draft.picked)])),
            target=self.target if self.picked or self.draft.target or self.target_ogre else None,
            reach=reach,
            badges=badges | {gun.id: f"fires {self._shots(gun)}" for gun in self.picked if gun.part},
            rings=self.focus_rings,
        )
