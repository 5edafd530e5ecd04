"""An overrun in the Tally view. The cards' numbers say who is in it, and once it has begun who fires."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

from assistant.engine.models import FrozenModel
from assistant.engine.text import capitalized
from assistant.games.ogre.rules.combat import overrun_attacks
from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.combat.overrun import EndOverrun, StartOverrun
from assistant.games.ogre.rules.combat.overrun_attacks import OverrunFire
from assistant.games.ogre.rules.combat.weapons import Weapon, weapon
from assistant.games.ogre.rules.state import State, Unit, owner_of
from assistant.games.ogre.rules.tally.alike import likeness, units_like
from assistant.games.ogre.rules.tally.guns_by_kind import count_of, gun_kind, who_fires
from assistant.games.ogre.rules.tally.words import sentence, target_words
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tally.cards import Numbers
from assistant.games.ogre.ui.play.tally.choices import Count, TallyChoices, with_count
from assistant.games.ogre.ui.play.tally.conditions import condition_words, headcount
from assistant.games.ogre.ui.play.tally.look_ahead import LookAhead
from assistant.games.ogre.ui.play.tally.task import TallyTask, Which
from assistant.games.ogre.ui.play.tasks.overrun import OverrunTask


class TallyOverrun(TallyTask):
    panel = "overrun"
    can_launch = False

    @cached_property
    def inner(self) -> OverrunTask:
        return OverrunTask(self.state, self.draft)

    @cached_property
    def target(self) -> str:
        return self.inner.target

    @cached_property
    def engaged(self) -> tuple[str, ...]:
        return (*self.inner.fight.movers, *self.inner.fight.holders)

    @cached_property
    def counts_contact(self) -> bool:
        return not self.inner.fight.has_begun and self.choices.mode != "guns"

    @cached_property
    def _before_contact(self) -> State:
        """The game without the overrun, in which those in it are still like those outside it."""
        return replace(self.state, overrun=None)

    @cached_property
    def ready_guns(self) -> dict[str, list[Weapon]]:
        found: dict[str, list[Weapon]] = {}
        for button in self.inner.guns:
            found.setdefault(gun_kind(self.state, button.weapon), []).append(button.weapon)
        return found

    @cached_property
    def action(self) -> OverrunFire | None:
        """The usual attack, unless the player has counted out other guns."""
        if not (self.choices.side and self.choices.guns) or self.inner.attacker:
            return self.inner.command
        shots = {}
        for key, count in self.choices.guns.items():
            for gun in self.ready_guns.get(key, ()):
                left = overrun_attacks.shots_left(self.state, gun)
                if (number := min(count, count_of(self.state, gun, left))) > 0:
                    shots[gun.id] = left if number == count_of(self.state, gun, left) else number
                    count -= number
        fire = {"shots": shots, "target": self.target, "terrain": self.draft.terrain}
        return OverrunFire.model_validate({"firers": tuple(shots), **fire}) if shots else self.inner.command

    @cached_property
    def command(self) -> OverrunFire | None:
        return self.action

    @cached_property
    def group_sizes(self) -> range:
        return range(0)

    @property
    def attack_words(self) -> str:
        state, action, victim = self.state, self.action, target_words(self.state, self.target)
        if action is None:
            return "Nothing can fire"
        if monster := self.inner.attacker:
            return f"{state.name(monster.id)} {'breathes at' if action.breath else 'stomps'} {victim}"
        who, verb = who_fires(state, overrun_attacks.volley_of(state, action))
        return sentence(f"{who} {verb} at {victim}")

    @cached_property
    def attack(self) -> Attack | None:
        return overrun_attacks.attack_of(self.state, self.action) if self.action else None

    @cached_property
    def firing(self) -> dict[str, int]:
        """How many guns of each kind make the attack."""
        counts = Counter[str]()
        for firer, shots in (
            overrun_attacks.volley_of(self.state, self.action) if self.action else {}
        ).items():
            gun = weapon(self.state, firer)
            counts[gun_kind(self.state, gun)] += count_of(self.state, gun, shots)
        return dict(counts)

    def shown(self, units: list[Unit]) -> list[Unit]:
        if self.counts_contact:
            return [unit for unit in units if self.state.is_present(unit)]
        return [unit for unit in units if unit.id in self.engaged]

    def numbers_for_other(self, thing: str) -> list[Numbers] | None:
        if not (self.counts_contact and thing in self.state.monsters and self.state.is_on_board(thing)):
            return None
        return (
            [Numbers("units", thing, int(thing in self.engaged), 1)]
            if self.state.monsters.keys() - {thing}
            else None
        )

    def numbers_for(self, units: list[Unit]) -> list[Numbers]:
        state, ids = self.state, {unit.id for unit in units}
        if self.counts_contact:
            rows = self.numbers_by_set(self._before_contact, [unit for unit in units if not unit.rides])
            return [
                Numbers("units", row.key, self._in_contact(row.key), row.ready, label=row.label)
                for row in rows
            ]
        return [
            Numbers(
                "guns",
                key,
                self.firing.get(key, 0),
                ready,
                ready,
                gun.part.word if gun.part else "",
                gun.unit.side,
            )
            for key, guns in self.ready_guns.items()
            if (gun := guns[0]).unit.id in ids
            for ready in [
                sum(count_of(state, each, overrun_attacks.shots_left(state, each)) for each in guns)
            ]
        ]

    def _in_contact(self, first: str) -> int:
        return headcount(
            [
                unit
                for unit in units_like(self._before_contact, self.state.units[first])
                if unit.id in self.engaged
            ]
        )

    def count(self, count: Count) -> Draft | FrozenModel:
        if count.of == "guns" and count.side in self.state.scenario.teams:
            guns = with_count(self.firing, count.key, count.number)
            return self.with_choices(self.choices.with_changes(side=count.side, guns=guns), with_units=True)
        is_known = count.key in self.state.models and self.state.is_on_board(count.key)
        return (
            self._with_contact(count)
            if count.of == "units" and is_known and self.counts_contact
            else self.draft
        )

    def _with_contact(self, count: Count) -> FrozenModel:
        """Restarts the overrun with that many of a set of like units in it, or none after a second tap."""
        state, fight, model = self._before_contact, self.inner.fight, self.state.model(count.key)
        ahead = LookAhead(state, state.side, None)
        if isinstance(model, Unit):
            kin = {each.id for unit in units_like(state, model) for each in state.units_sharing_die(unit.id)}
            is_again = self._in_contact(model.id) == count.number
            joining = tuple(ahead.take(model.id, 0 if is_again else count.number).ids)
        else:
            kin, joining = {model.id}, () if model.id in self.engaged else (model.id,)
        movers, holders = (
            tuple(each for each in side if each not in kin) for side in (fight.movers, fight.holders)
        )
        if state.are_allies(model.side, state.model(fight.movers[0]).side):
            movers += joining
        else:
            holders += joining
        return (
            ahead.command_for(StartOverrun(movers=movers, holders=holders))
            if movers and holders
            else EndOverrun()
        )

    def tap(self, thing: str) -> Draft | FrozenModel:
        """Aims at the first of the tapped kind that is in the overrun."""
        state, unit = self.state, self.state.units.get(thing)
        kin = [
            each.id
            for each in self.targetable(state)
            if unit and (each.side, each.kind) == (unit.side, unit.kind)
        ]
        thing = thing if owner_of(thing) in self.inner.fight.targets else next(iter(kin), thing)
        if owner_of(thing) not in (*self.inner.fight.targets, *state.monsters):
            return self.draft
        result = self.inner.tap(thing)
        return (
            result.with_changes(tally=TallyChoices(mode=self.choices.mode))
            if isinstance(result, Draft)
            else result
        )

    def targetable(self, state: State) -> list[Unit]:
        return [state.units[unit] for unit in self.inner.fight.targets if unit in state.units]

    @cached_property
    def which(self) -> list[Which]:
        """Chooses among the target's kind. The groups in an overrun are fixed, so their size can matter."""
        state, unit, found = self.state, self.state.units.get(self.target), dict[str, Which]()
        for each in self.targetable(state) if unit else ():
            if unit and (each.side, each.kind) == (unit.side, unit.kind):
                size = f"{each.squads} in the group" if state.kind(each).is_infantry else ""
                words = ", ".join(filter(None, (size, condition_words(state, each)))) or "normal"
                is_chosen = (likeness(state, each), each.squads) == (likeness(state, unit), unit.squads)
                found.setdefault(words, (capitalized(words), each.id, is_chosen))
        return list(found.values()) if len(found) > 1 else []

    @cached_property
    def offers(self) -> list[tuple[str, dict[str, object]]]:
        """The buttons to ram and to dismount, one for each kind."""
        return list(dict(reversed(self.inner.offers)).items())[::-1]

    def after(self, command_type: str, state: State) -> Draft:
        return self.inner.after(command_type, state).with_changes(tally=TallyChoices())
