"""An army's fire in the Tally view: so many of each kind, together or separately, or a typed total."""

from collections import Counter
from functools import cached_property
from typing import Any

from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.combat.weapons import Weapon, weapon
from assistant.games.ogre.rules.sheets import hits
from assistant.games.ogre.rules.state import State, Unit, owner_of, part_of
from assistant.games.ogre.rules.tally.fistful import Fistful, FistfulRow, fistful
from assistant.games.ogre.rules.tally.guns_by_kind import (
    count_by_kind,
    count_of,
    gun_kind,
    guns_by_kind,
    take_shots,
    who_fires,
)
from assistant.games.ogre.rules.tally.move_on import action_of
from assistant.games.ogre.rules.tally.words import sentence
from assistant.games.ogre.ui.play.draft import MAX_MEASURED, Draft
from assistant.games.ogre.ui.play.keypad_state import MeasuredRange
from assistant.games.ogre.ui.play.tally.cards import Numbers
from assistant.games.ogre.ui.play.tally.choices import TallyChoices
from assistant.games.ogre.ui.play.tally.look_ahead import Taken, ids_of, sides_in_order
from assistant.games.ogre.ui.play.tally.tablet_orders import after_ordered_attack
from assistant.games.ogre.ui.play.tally.task import TallyTask
from assistant.games.ogre.ui.play.tasks.army_fire import FireTask
from assistant.web.play.command_preview import command_json
from assistant.web.play.draft import PendingCommand

MAX_TOTAL = 1000


class TallyFire(TallyTask):
    panel = "fire"

    def __init__(self, state: State, draft: Draft) -> None:
        super().__init__(state, draft)
        self.ahead = self.look_ahead(self.side, "fire")
        self._target = self.take_target(self.ahead)
        near = (self.choices.units or {}).items()
        self._near = [
            self.ahead.take(key, n) for key, n in near if key in state.units and state.is_on_board(key)
        ]
        self.can_launch = self.choices.mode != "spillover"

    @property
    def usual_side(self) -> str:
        state = self.state
        victim = state.models.get(owner_of(self.draft.target or ""))
        foes = [
            side for side in sides_in_order(state) if not (victim and state.are_allies(side, victim.side))
        ]
        return foes[0]

    @cached_property
    def target(self) -> str | None:
        """The chosen target, or else the only enemy monster, or else the only enemy."""
        return FireTask(self.later_state, self.draft.with_changes(side=self.side)).target

    @property
    def near(self) -> list[Taken]:
        return [each for each in self._near if each.ids]

    @cached_property
    def shots(self) -> dict[str, int]:
        """The guns that the counts stand for. Those in the spillover come last, as firers are immune."""
        state, near = self.ahead.state, ids_of(self.near)
        guns, shots = guns_by_kind(state, self.side), dict[str, int]()
        for key in sorted(
            (key for key in guns if key in self.choices.guns), key=lambda key: not part_of(key)
        ):
            able = [gun for gun in guns[key] if self.can_take_part(state, gun)]
            able.sort(key=lambda gun: (gun.unit.id in near, not gun.unit.at))
            take_shots(state, able, self.choices.guns[key], shots)
        return dict.fromkeys(shots, 1) if self.choices.is_split and len(shots) == 1 else shots

    @cached_property
    def can_split(self) -> bool:
        """Whether the only firer is a unit that may fire just one of its guns, as a superheavy may."""
        guns = [weapon(self.ahead.state, gun) for gun in self.shots]
        return len(guns) == 1 and guns[0].left > count_of(self.ahead.state, guns[0], guns[0].left)

    @property
    def aims_at_river_bridge(self) -> bool:
        bridge = self.state.ground.bridges.get(self.target or "")
        return bridge is not None and bridge.over == "river"

    @property
    def is_on_the_bridge(self) -> bool:
        """Whether the players have said that those who fire stand on the bridge that they aim at (OG-24)."""
        return self.aims_at_river_bridge and self.draft.ranges.get(self.target or "") == 0

    @cached_property
    def inner(self) -> FireTask:
        draft, state, target = self.draft, self.ahead.state, self.target_in(self._target)
        terrain = self.stated_for(target)["terrain"]
        for each in self.near:
            terrain |= (
                dict.fromkeys(each.ids, draft.terrain[each.first]) if each.first in draft.terrain else {}
            )
        fields: dict[str, Any] = {"one_by_one": draft.one_by_one, "lasers": draft.lasers, "terrain": terrain}
        fields |= {"picked": tuple(self.shots), "shots": self.shots, "pool": draft.pool or tuple(self.shots)}
        if self.is_on_the_bridge:
            firers = dict.fromkeys(map(owner_of, self.shots))
            fields["measured"] = [MeasuredRange(thing=unit, to=target or "", length=0) for unit in firers][
                :MAX_MEASURED
            ]
        near = ids_of(self.near) or (None if state.tracking == "map" else ())
        return FireTask(state, self.inner_draft(target=target, near=near, **fields))

    @cached_property
    def action(self) -> FrozenModel | None:
        if not (self.choices.total and (target := self.inner.target)):
            return self.inner.command
        strength, terrain = float(min(self.choices.total, MAX_TOTAL)), self.inner.draft.terrain
        return hits.TotalAttack(target=target, strength=strength, side=self.side, terrain=terrain)

    @cached_property
    def attack(self) -> Attack | None:
        if isinstance(self.action, hits.TotalAttack):
            return hits.attack_of(self.ahead.state, self.action)
        return self.inner.attack

    @cached_property
    def fistful(self) -> Fistful | None:
        """The separate attacks that can be rolled all at once, if there are several and no die is in yet.

        Once one kind's hits are in, the rest of that fistful stays as it was rolled.
        """
        action, attempt = self.action, self.attempt
        if not (isinstance(action, Fire) and action.one_by_one and attempt and attempt.preview.question):
            return None
        rolled = self.choices.fistful
        found = None if self.draft.has_dice else fistful(self.ahead.state, action, rolled)
        return found if found and sum(row.dice for row in found.rows) > (0 if rolled else 1) else None

    def with_hits(self, row: FistfulRow, hits: int) -> dict[str, object]:
        """Gives the command that settles one kind's dice."""
        return self.ahead.json_for(row.command.model_copy(update={"hits": {row.kind: hits}}))

    def stop_early(self, pending: PendingCommand) -> PendingCommand | None:
        if not (self.command and pending.command == command_json(self.command)):
            return None
        cut = self.inner.stop_early(pending.model_copy(update={"command": action_of(pending.command)}))
        return cut and cut.model_copy(update={"command": self.ahead.json_for(cut.command)})

    def after(self, command_type: str, state: State) -> Draft:
        """Keeps the target, and the counts of any separate attacks that are still to be made."""
        if command_type not in ("fire", "attack"):
            return super().after(command_type, state)
        before, left = self.ahead.state, Counter[str]()
        for gun, shots in self.shots.items() if self.inner.command and self.inner.command.one_by_one else ():
            was, now = weapon(before, gun), weapon(state, gun)
            left[gun_kind(before, was)] += count_of(before, was, max(0, shots - was.left + now.left))
        is_standing = state.is_on_board(self.inner.target or "")
        guns, rows = dict(+left) if is_standing else {}, self.fistful.rows if self.fistful else ()
        unsettled = {row.kind: row.dice for row in rows if guns.get(row.kind) == self.choices.guns[row.kind]}
        choices = TallyChoices(side=self.side, guns=guns, fistful=unsettled)
        draft = self.draft_after_attack(self.inner.target, state, choices)
        is_chosen = self.draft.target is not None and state.has(self.draft.target)
        one_by_one = self.draft.one_by_one and bool(choices.guns)
        draft = draft.with_changes(
            one_by_one=one_by_one, pool=self.draft.pool, target=draft.target if is_chosen else None
        )
        return after_ordered_attack(self.draft, draft, state)

    def advised(self, changes: dict[str, Any]) -> dict[str, Any]:
        """Turns the inner task's changes for an advised attack into counts."""
        state, guns = self.ahead.state, Counter[str]()
        for gun in (weapon(state, firer) for firer in changes["picked"]):
            guns[gun_kind(state, gun)] += count_of(state, gun, changes["shots"].get(gun.id, gun.left))
        choices = self.choices.with_changes(side=self.side, guns=dict(guns)).model_dump(mode="json")
        return {"tally": choices, **{key: changes[key] for key in ("target", "one_by_one", "pool")}}

    @property
    def near_count(self) -> int:
        return sum(self.ahead.state.units[unit].squads for unit in ids_of(self.near))

    @property
    def firing(self) -> list[tuple[Weapon, int]]:
        return list(count_by_kind(self.ahead.state, self.shots).values())

    @property
    def who_fires(self) -> str:
        return sentence(who_fires(self.ahead.state, self.shots)[0])

    def numbers_for(self, units: list[Unit]) -> list[Numbers]:
        if self.choices.mode != "spillover":
            return super().numbers_for(units)
        kind = self.state.kind(units[0])
        on_foot = [unit for unit in units if not unit.rides and (kind.is_vehicle or kind.is_infantry)]
        return self.numbers_by_set(self.later_state, on_foot)
