"""An overrun's fire rounds. The usual attack is ready, so a round can be one tap on a die face."""

from functools import cached_property

from assistant.engine.values import Value
from assistant.games.ogre import overrun
from assistant.games.ogre.combat import Attack
from assistant.games.ogre.commands import EndOverrun, OverrunFire, StartOverrun
from assistant.games.ogre.state import Monster, Overrun, State, Unit
from assistant.web.ogre.draft import Draft, toggled
from assistant.web.ogre.tasks.firing import Gun
from assistant.web.ogre.tasks.task import Marks, Task


class Overrunning(Task):
    """Here the draft's `picked` are the units that hold their fire."""

    template = "overrun"

    @cached_property
    def fight(self) -> Overrun:
        return overrun.current(self.state)

    def tap(self, thing: str) -> Draft | Value:
        if self.draft.marking and thing in self.state.units:
            return self._with_contact_toggled(thing)
        if thing in self.fight.targets:
            return self.draft.but(target=thing)
        if thing in self.fight.firing and thing in self.state.units:
            return self.draft.but(picked=toggled(self.draft.picked, thing))
        return self.draft

    def _with_contact_toggled(self, unit: str) -> Value:
        movers, holders = self.fight.movers, self.fight.holders
        if self.state.units[unit].side == self.state.model(movers[0]).side:
            movers = toggled(movers, unit)
        else:
            holders = toggled(holders, unit)
        return StartOverrun(movers=movers, holders=holders) if movers and holders else EndOverrun()

    def after(self, command_type: str, state: State) -> Draft:
        if command_type == "overrun":
            return self.draft
        return self.draft.cleared().but(breath=self.draft.breath)

    @cached_property
    def is_monsters_round(self) -> bool:
        return isinstance(self.state.model(self.fight.firing[0]), Monster)

    @cached_property
    def guns(self) -> list[Gun]:
        state = self.state
        return [
            Gun(unit, overrun.unit_strength(state, unit, self._shots(unit)), unit.id not in self.draft.picked)
            for unit in overrun.ready_firers(state)
            if isinstance(unit, Unit)
        ]

    def _shots(self, unit: Unit) -> int:
        left = overrun.shots_left(self.state, unit)
        return min(self.draft.shots.get(unit.id, left), left)

    @cached_property
    def splitting(self) -> tuple[Unit, int] | None:
        """A unit that fires alone may keep some of its shots."""
        firing = [gun.unit for gun in self.guns if gun.is_picked]
        if len(firing) != 1 or (shots := overrun.shots_left(self.state, firing[0])) < 2:
            return None
        return firing[0], shots

    @cached_property
    def breaths(self) -> range:
        return range(1, min(self.monster.energy, self.state.species(self.monster).breath_energy) + 1)

    @cached_property
    def command(self) -> OverrunFire | None:
        draft = self.draft
        usual = overrun.usual_attack(self.state, draft.terrain) or overrun.usual_attack(self.state, {})
        firers = [gun.unit for gun in self.guns if gun.is_picked]
        if usual is None or not (firers or self.is_monsters_round):
            return None
        return OverrunFire(
            firers=usual.firers if self.is_monsters_round else tuple(unit.id for unit in firers),
            target=draft.target if draft.target in self.fight.targets else usual.target,
            shots={unit.id: self._shots(unit) for unit in firers if unit.id in draft.shots},
            one_squad=usual.one_squad if draft.one_squad is None else draft.one_squad,
            breath=draft.breath if self.is_monsters_round and draft.breath in self.breaths else usual.breath,
            terrain=draft.terrain,
        )

    @cached_property
    def attack(self) -> Attack | None:
        return overrun.attack_of(self.state, self.command) if self.command else None

    @cached_property
    def marks(self) -> Marks:
        engaged = (*self.fight.movers, *self.fight.holders)
        return Marks(
            picked=self.command.firers if self.command else (),
            target=self.command.target if self.command else None,
            reach=dict.fromkeys(engaged, "in"),
            badges={model: "in contact" for model in engaged if self.draft.view == "roster"},
        )
