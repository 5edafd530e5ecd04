"""A cruise missile in the Tally view: its launch, and how many of what are in each ring of its blast."""

from dataclasses import replace
from functools import cached_property

from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules.combat import blast, cruise_missiles
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.tally.alike import units_like
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tally.cards import Numbers
from assistant.games.ogre.ui.play.tally.choices import Count, with_count
from assistant.games.ogre.ui.play.tally.conditions import scenery_sets
from assistant.games.ogre.ui.play.tally.look_ahead import Taken
from assistant.games.ogre.ui.play.tally.task import TallyTask
from assistant.games.ogre.ui.play.tasks.missile_aim import LaunchTask
from assistant.games.ogre.ui.play.tasks.missile_flight import BlastTask


class TallyLaunch(TallyTask):
    """Launches a missile at the target. What else it catches is counted when it explodes."""

    panel = "launch"

    def __init__(self, state: State, draft: Draft) -> None:
        super().__init__(state, draft)
        self.side = state.units[draft.launcher or ""].side
        self.ahead = self.look_ahead(self.side, "fire")

    @cached_property
    def target(self) -> str | None:
        giants = [enemy.id for enemy in self.enemies if self.state.is_giant(enemy)]
        return self.draft.target or (giants[0] if len(giants) == 1 else None)

    @cached_property
    def inner(self) -> LaunchTask:
        state, aimed = self.ahead.state, (self.target or "").partition("/")[0]
        model = state.models.get(aimed)
        ranges = {aimed: state.rules.blast.rings[0]} if aimed else {}
        aim = {"at": model.at} if model and model.at else {"ranges": ranges}
        return LaunchTask(state, self.inner_draft(launcher=self.draft.launcher, **aim))

    def tap(self, thing: str) -> Draft:
        return self.draft.with_changes(target=thing) if self.state.is_on_board(thing) else self.draft

    def numbers_for(self, units: list[Unit]) -> list[Numbers]:
        return []


class TallyBlast(TallyTask):
    """A blast. Each key of the counts is a ring's number, a space, and the first of a set of like things."""

    panel = "blast"
    can_launch = False
    folds_dice = True

    def __init__(self, state: State, draft: Draft) -> None:
        super().__init__(state, draft)
        self.ring = min(self.choices.ring, len(state.rules.blast.rings) - 1)
        if self.choices.units is None:
            self.choices = self.choices.with_changes(units=self._aimed_at())
        self._taken = self._take_all()

    def _aimed_at(self) -> dict[str, int]:
        """Counts what the launch put in each ring."""
        state, counts = self.state, dict[str, int]()
        for thing, distance in cruise_missiles.current_flight(state).ranges.items():
            if (ring := blast.ring_at(state, distance)) is not None and state.is_on_board(thing):
                key = f"{ring} {self._kin(thing)[0]}"
                counts[key] = counts.get(key, 0) + (state.units[thing].squads if thing in state.units else 1)
        return counts

    def _kin(self, thing: str) -> list[str]:
        if thing in self.state.units:
            return [unit.id for unit in units_like(self.state, self.state.units[thing])]
        return next(ids for ids in scenery_sets(self.state, thing).values() if thing in ids)

    @cached_property
    def counts(self) -> list[tuple[int, str, int]]:
        """Each ring, with a set of like things and how many of them are in it, innermost first."""
        state, rings = self.state, [str(ring) for ring in range(len(self.state.rules.blast.rings))]
        keys = [(*key.partition(" ")[::2], number) for key, number in (self.choices.units or {}).items()]
        known = [(ring, thing, number) for ring, thing, number in keys if ring in rings and state.has(thing)]
        return sorted((int(ring), thing, number) for ring, thing, number in known if state.is_on_board(thing))

    def _take_all(self) -> list[Taken | list[str]]:
        taken, used = list[Taken | list[str]](), set[str]()
        for _, first, number in self.counts:
            if first in self.state.units:
                taken.append(self.ahead.take(first, number))
            else:
                taken.append(free := [thing for thing in self._kin(first) if thing not in used][:number])
                used.update(free)
        return taken

    @cached_property
    def caught(self) -> list[tuple[int, str, list[str]]]:
        """Each ring, with the first of a set and those of the set that are in it."""
        ids = [list(each.ids) if isinstance(each, Taken) else each for each in self._taken]
        return [(ring, first, own) for (ring, first, _), own in zip(self.counts, ids, strict=True) if own]

    @cached_property
    def inner(self) -> BlastTask:
        state, draft, rings = self.ahead.state, self.draft, self.state.rules.blast.rings
        ranges = dict.fromkeys(cruise_missiles.current_flight(state).ranges, rings[-1] + 1)
        ranges |= {thing: rings[ring] for ring, _, ids in self.caught for thing in ids}
        terrain = {
            thing: draft.terrain[first]
            for _, first, ids in self.caught
            for thing in ids
            if first in draft.terrain
        }
        return BlastTask(state, self.inner_draft(ranges=ranges, terrain=terrain, in_water=draft.in_water))

    def fate_of(self, thing: str) -> str:
        victim = next((victim for victim in self.inner.victims if victim.id == thing), None)
        return (victim and self.inner.fate(victim)) or "unharmed"

    def _elsewhere(self, first: str) -> int:
        return sum(number for ring, thing, number in self.counts if thing == first and ring != self.ring)

    def _in_this_ring(self, row: Numbers) -> Numbers:
        """Leaves out those in other rings. A lone thing can be tapped in any ring, which moves it."""
        ready = row.ready - self._elsewhere(row.key.partition(" ")[2]) if row.ready > 1 else 1
        return replace(row, ready=ready, total=row.ready)

    def numbers_for(self, units: list[Unit]) -> list[Numbers]:
        on_foot = [unit for unit in units if self.state.is_present(unit) and not unit.rides]
        return list(map(self._in_this_ring, self.numbers_by_set(self.state, on_foot, f"{self.ring} ")))

    def numbers_for_other(self, thing: str) -> list[Numbers] | None:
        if not self.state.is_on_board(thing):
            return None
        sets, counts, rows = scenery_sets(self.state, thing), self.choices.units or {}, []
        for words, ids in sets.items():
            key, label = f"{self.ring} {ids[0]}", words.capitalize() if len(sets) > 1 else ""
            rows.append(self._in_this_ring(Numbers("units", key, counts.get(key, 0), len(ids), label=label)))
        return rows

    def count(self, count: Count) -> Draft | FrozenModel:
        first, counts = count.key.partition(" ")[2], self.choices.units or {}
        if count.of != "units" or not (self.state.has(first) and self.state.is_on_board(first)):
            return self.draft
        unit = self.state.units.get(first)
        if len(self._kin(first)) == 1 and not (unit and unit.squads > 1):
            counts = {
                key: n for key, n in counts.items() if key == count.key or key.partition(" ")[2] != first
            }
        return self.with_choices(self.choices.with_changes(units=with_count(counts, count.key, count.number)))

    def tap(self, thing: str) -> Draft | FrozenModel:
        """Puts one of the tapped kind in the ring."""
        thing = thing.partition("/")[0]
        if not self.state.is_on_board(thing):
            return self.draft
        return self.count(Count(of="units", key=f"{self.ring} {self._kin(thing)[0]}", number=1))
