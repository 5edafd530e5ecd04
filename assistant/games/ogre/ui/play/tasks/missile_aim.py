"""Handles aiming a cruise missile on the play screen, and shows what its blast would hit."""

import math
from functools import cached_property
from itertools import pairwise

from assistant.engine.text import inches
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import blast, cruise_missiles
from assistant.games.ogre.rules.state import owner_of
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tasks.task import MEASURE_IT, Highlights, RangeToMeasure, Task
from assistant.geometry.plane import Point, rounded, route_length

# A tap within this many inches of an enemy puts the template on it.
SNAP = 2
BLAST = "/blast"


class BlastTemplateTask(Task):
    """A task that shows the blast template."""

    is_adjustable = True

    @cached_property
    def drafted_blast(self) -> blast.Explode:
        """The blast command built from this device's draft alone, without the details of the launch."""
        draft = self.draft
        return blast.Explode(at=draft.at, ranges=draft.ranges, terrain=draft.terrain, in_water=draft.in_water)

    @cached_property
    def aimed(self) -> blast.Explode:
        """The blast to show, which for a missile in flight includes what its launch stated."""
        return self.drafted_blast

    @cached_property
    def route(self) -> tuple[Point, ...]:
        return ()

    @cached_property
    def handles(self) -> list[tuple[str, int, Point]]:
        return []

    @cached_property
    def ring_choices(self) -> list[tuple[float, str]]:
        rings = [(edge, "within " + inches(edge)) for edge in self.state.rules.blast.rings]
        return [*rings, (self.outside_range, "outside the blast")]

    @property
    def map_hint(self) -> str:
        return "Drag the blast, or tap where it lands." if self.aimed.at else "Tap where the missile lands."

    def tap(self, thing: str) -> Draft:
        state, thing = self.state, owner_of(thing)
        at = state.ground.centre_of(thing) if thing in state.ground.outlines else state.model(thing).at
        return self.tap_map(thing, at) if at else self.draft

    def tap_map(self, thing: str | None, at: Point) -> Draft:
        model = self.state.models.get(thing or "")
        is_meant = model and model in self.enemies and model.at and math.dist(model.at, at) <= SNAP
        return self.dragged("at", 0, model.at if is_meant and model and model.at else at)

    def dragged(self, handle: str, index: int, to: Point) -> Draft:
        """Applies a drag of one of the handles. `bend` adds a waypoint to the route, and `via` moves one."""
        to, via = rounded(self.state.bounds.clamp(to)), self.draft.via
        if handle == "at":
            placed = self.state.ground.outlines.keys() | {m.id for m in self.state.models.values() if m.at}
            ranges = {thing: far for thing, far in self.draft.ranges.items() if thing not in placed}
            return self.draft.with_changes(at=to, ranges=ranges)
        if handle == "enter_at":
            return self.draft.with_changes(enter_at=to)
        return self.draft.with_changes(via=(*via[:index], to, *via[index + (handle == "via") :]))

    def range_of(self, thing: str) -> RangeToMeasure | None:
        state, thing = self.state, owner_of(thing)
        on_map = map_facts.distance_from(state, self.aimed.at, thing)
        words = f"The blast to {state.name(thing)}"
        return RangeToMeasure(
            thing, BLAST, words, state.rules.blast.rings, on_map, self.draft.ranges.get(thing)
        )

    def with_range(self, span: RangeToMeasure, length: float | None) -> Draft:
        if span.to != BLAST:
            return super().with_range(span, length)
        others = {thing: far for thing, far in self.draft.ranges.items() if thing != span.thing}
        return self.draft.with_changes(ranges=others if length is None else {**others, span.thing: length})

    @cached_property
    def to_measure(self) -> list[str]:
        return [victim.id for victim in self.listed_victims if victim.is_doubtful]

    @cached_property
    def outside_range(self) -> float:
        """A range that is outside every ring of the blast."""
        return self.state.rules.blast.rings[-1] + 1

    @cached_property
    def victims(self) -> list[blast.BlastVictim]:
        return blast.blast_victims(self.state, self.aimed.at, self.aimed)

    @cached_property
    def listed_victims(self) -> list[blast.BlastVictim]:
        """The victims that the panel lists: those that may be harmed or that players named, except blocks."""
        mentioned = {*self.aimed.ranges, *self.aimed.terrain}
        return [
            victim
            for victim in self.victims
            if victim.id not in self.state.ground.blocks
            and (self.fate(victim) or victim.id in mentioned or self._may_be_harmed(victim))
        ]

    def _may_be_harmed(self, victim: blast.BlastVictim) -> bool:
        if not victim.is_doubtful:
            return False
        return bool(
            self.fate(blast.victim_in_ring(self.state, victim.id, max(0, victim.ring - 1), self.aimed))
        )

    @cached_property
    def victims_by_fate(self) -> dict[str, list[str]]:
        """The ids of all that the blast may harm, by what it does to them, from the centre outwards."""
        found: dict[str, list[str]] = {}
        for victim in self.victims:
            if fate := self.fate(victim):
                found.setdefault(fate, []).append(victim.id)
        return found

    def ring_of(self, thing: str) -> float:
        """Gives the outer edge of the ring that a thing is in, or a range outside them all."""
        rings = (self.state.rules.blast.rings[victim.ring] for victim in self.victims if victim.id == thing)
        return next(rings, self.outside_range)

    def fate(self, victim: blast.BlastVictim) -> str:
        """Says in a word or two what the blast does to a victim, or returns "" if it does nothing."""
        if victim.id in self.state.monsters:
            return f"{victim.dice} dice" if victim.dice else ""
        if victim.is_annihilated or (victim.attacks and not victim.attacks[0].needs_roll):
            return "lost"
        return victim.attacks[0].odds if victim.attacks else ""

    @cached_property
    def may_be_in_water(self) -> bool:
        return any(piece.kind == "water" for piece in self.state.scenario.board.terrain)

    @cached_property
    def is_in_water(self) -> bool:
        return blast.is_in_water(self.state, self.aimed)

    @cached_property
    def highlights(self) -> Highlights:
        harmed = [victim for victim in self.victims if self.fate(victim)]
        return Highlights(
            reach={victim.id: "measure" if victim.is_doubtful else "in" for victim in harmed},
            badges={victim.id: self._badge(victim) for victim in harmed},
        )

    def _badge(self, victim: blast.BlastVictim) -> str:
        if victim.id in self.state.monsters:
            return self.fate(victim)
        return MEASURE_IT if victim.is_doubtful else "lost" if self.fate(victim) == "lost" else "at risk"


class LaunchTask(BlastTemplateTask):
    panel = "launch"

    @cached_property
    def command(self) -> cruise_missiles.Launch:
        draft = self.draft
        return cruise_missiles.Launch(
            launcher=draft.launcher or "",
            at=draft.at,
            via=draft.via,
            enter_at=draft.enter_at,
            ranges=draft.ranges,
            terrain=draft.terrain,
        )

    @cached_property
    def route(self) -> tuple[Point, ...]:
        return cruise_missiles.route_of(self.state, self.command)

    @cached_property
    def length(self) -> float:
        return route_length(self.route)

    @cached_property
    def handles(self) -> list[tuple[str, int, Point]]:
        """Where the route can be dragged: its entry, its waypoints, and the middle of each leg."""
        route = self.route
        handles = [("via", index, point) for index, point in enumerate(route[1:-1])]
        for index, (start, end) in enumerate(pairwise(route)):
            if route_length((start, end)) > 4 and len(route) < 20:
                handles.append(("bend", index, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)))
        if route and self.state.kind(self.state.units[self.command.launcher]).is_off_board:
            handles.append(("enter_at", 0, route[0]))
        return handles
