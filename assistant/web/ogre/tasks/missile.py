"""A cruise missile in three tasks: aiming it, shooting at it, and its blast."""

import math
from functools import cached_property
from itertools import pairwise

from assistant.engine.words import inches
from assistant.games.ogre import blast, missiles
from assistant.games.ogre.commands import Explode, Intercept, Launch
from assistant.games.ogre.state import Monster, owner_of
from assistant.geometry.plane import Point, rounded, route_length
from assistant.web.ogre.draft import Draft
from assistant.web.ogre.tasks.task import Marks, Ring, Task

# A tap this close to an enemy puts the template on it.
SNAP = 2
NUDGES: dict[str, Point] = {"north": (0, -1), "south": (0, 1), "west": (-1, 0), "east": (1, 0)}


class Templated(Task):
    """A task that shows the blast template. From the roster, a tap on a model puts it in the chosen ring."""

    is_adjustable = True

    @cached_property
    def drafted(self) -> Explode:
        return Explode(
            at=self.draft.at,
            ranges=self.draft.ranges,
            terrain=self.draft.terrain,
            in_water=self.draft.in_water,
        )

    @cached_property
    def aimed(self) -> Explode:
        return self.drafted

    @cached_property
    def route(self) -> tuple[Point, ...]:
        return ()

    @cached_property
    def handles(self) -> list[tuple[str, int, Point]]:
        return []

    @cached_property
    def ring_choices(self) -> list[tuple[float, str]]:
        return [
            *((edge, f"to {inches(edge)}") for edge in self.state.rules.blast.rings),
            (self.clear_of_it, "clear"),
        ]

    @cached_property
    def ring(self) -> float:
        return self.draft.ring or self.state.rules.blast.rings[0]

    def tap(self, thing: str) -> Draft:
        thing = owner_of(thing)
        if thing in self.state.ground.blocks:
            return self.draft.but(at=self.state.ground.centre_of(thing))
        is_there = self.aimed.ranges.get(thing) == self.ring
        return self.draft.but(
            ranges={**self.draft.ranges, thing: self.clear_of_it if is_there else self.ring}
        )

    def tap_map(self, thing: str | None, at: Point) -> Draft:
        model = self.state.models.get(thing or "")
        is_meant = model and model in self.enemies and model.at and math.dist(model.at, at) <= SNAP
        return self.dragged("at", 0, model.at if is_meant and model and model.at else at)

    def dragged(self, handle: str, index: int, to: Point) -> Draft:
        """`bend` adds a waypoint to the route, and `via` moves one."""
        to, via = rounded(self.state.bounds.clamp(to)), self.draft.via
        if handle == "at":
            placed = {thing for thing, model in self.state.models.items() if model.at} | {
                *self.state.ground.outlines
            }
            ranges = {thing: far for thing, far in self.draft.ranges.items() if thing not in placed}
            return self.draft.but(at=to, ranges=ranges)
        if handle == "enter_at":
            return self.draft.but(enter_at=to)
        return self.draft.but(via=(*via[:index], to, *via[index + (handle == "via") :]))

    @cached_property
    def clear_of_it(self) -> float:
        return self.state.rules.blast.rings[-1] + 1

    @cached_property
    def caught(self) -> list[blast.Caught]:
        return blast.caught_by(self.state, self.aimed.at, self.aimed)

    @cached_property
    def listed(self) -> list[blast.Caught]:
        """All but the town: those that it can harm, and those that the players have spoken of."""
        spoken_of = {*self.aimed.ranges, *self.aimed.terrain}
        return [
            harm
            for harm in self.caught
            if harm.id not in self.state.ground.blocks and (self.fate(harm) or harm.id in spoken_of)
        ]

    @cached_property
    def blocks_by_fate(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for harm in self.caught:
            if (block := self.state.ground.blocks.get(harm.id)) and (fate := self.fate(harm)):
                found.setdefault(fate, []).append(block.label if block.kind == "town" else block.name)
        return found

    def fate(self, harm: blast.Caught) -> str:
        if harm.id in self.state.monsters:
            return f"{harm.dice} dice" if harm.dice else ""
        if harm.is_annihilated or (harm.attacks and not harm.attacks[0].needs_roll):
            return "lost"
        return harm.attacks[0].odds if harm.attacks else ""

    @cached_property
    def may_be_in_water(self) -> bool:
        return any(piece.kind == "water" for piece in self.state.scenario.board.terrain)

    @cached_property
    def is_in_water(self) -> bool:
        return blast.is_in_water(self.state, self.aimed)

    @cached_property
    def nudges(self) -> dict[str, Point]:
        if (at := self.aimed.at) is None:
            return {}
        return {way: self.state.bounds.clamp((at[0] + x, at[1] + y)) for way, (x, y) in NUDGES.items()}

    @cached_property
    def marks(self) -> Marks:
        harmed = [harm for harm in self.caught if self.fate(harm)]
        return Marks(
            reach={harm.id: "measure" if harm.is_doubtful else "in" for harm in harmed},
            badges={harm.id: self.fate(harm) for harm in harmed},
        )


class Launching(Templated):
    template = "launch"

    @cached_property
    def command(self) -> Launch:
        draft = self.draft
        return Launch(
            launcher=draft.launcher or "",
            at=draft.at,
            via=draft.via,
            enter_at=draft.enter_at,
            ranges=draft.ranges,
            terrain=draft.terrain,
        )

    @cached_property
    def route(self) -> tuple[Point, ...]:
        return missiles.route_of(self.state, self.command)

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


class InFlight(Templated):
    @cached_property
    def aimed(self) -> Explode:
        return blast.as_aimed(self.state, self.drafted)

    @cached_property
    def route(self) -> tuple[Point, ...]:
        return missiles.in_flight(self.state).route


class Blasting(InFlight):
    template = "blast"
    folds_dice = True

    @cached_property
    def command(self) -> Explode:
        return self.aimed


class Intercepting(InFlight):
    template = "intercept"
    is_adjustable = False

    def tap(self, thing: str) -> Draft:
        chosen = next(
            (shooter.id for shooter in self.waiting if thing in (shooter.id, owner_of(shooter.id))), None
        )
        return self.draft.but(target=chosen, flown=None) if chosen else self.draft

    def tap_map(self, thing: str | None, at: Point) -> Draft:
        return self.tap(thing) if thing else self.draft

    def dragged(self, handle: str, index: int, to: Point) -> Draft:
        return self.draft

    @cached_property
    def waiting(self) -> list[missiles.Shooter]:
        return missiles.interceptors(self.state)

    @cached_property
    def command(self) -> Intercept:
        draft, shooter = self.draft, self.shooter
        shots = min(draft.shots.get(shooter.id, 1), self.spare_missiles) or None
        return Intercept(by=shooter.id, energy=draft.breath or 1, shots=shots, flown=draft.flown)

    @cached_property
    def shooter(self) -> missiles.Shooter:
        return next((shooter for shooter in self.waiting if shooter.id == self.draft.target), self.waiting[0])

    @cached_property
    def spare_missiles(self) -> int:
        """An Ogre chooses how many of these to spend."""
        shooter = self.shooter
        return shooter.left if not isinstance(shooter, Monster) and shooter.is_spent_by_firing else 0

    @cached_property
    def energies(self) -> list[tuple[int, int]]:
        """The energy worth spending, each with the roll that it then needs."""
        monster = self.shooter
        if not isinstance(monster, Monster):
            return []
        species = self.state.species(monster)
        step = species.intercept_energy_per_bonus
        return [
            (energy, missiles.needed_roll(self.state, self.command.model_copy(update={"energy": energy})))
            for energy in sorted({1, *range(step, min(monster.energy, species.breath_energy) + 1, step)})
        ]

    @cached_property
    def moments(self) -> list[tuple[float | None, str]]:
        """When he may shoot: at once, or at each later point that adds to his roll."""
        limits = self.state.rules.missiles.bonus_after
        stretches = missiles.in_range_while(self.state, self.shooter)
        if stretches is None:
            return [
                (None, f"up to {inches(limits[0])}"),
                *((far + 0.1, f"over {inches(far)}") for far in limits),
            ]
        points = missiles.later_moments(self.state, self.shooter)
        return [(None, inches(stretches[0][0])), *((flown, inches(flown)) for flown in points)]

    @cached_property
    def marks(self) -> Marks:
        monster = self.shooter
        if not isinstance(monster, Monster) or monster.at is None:
            return Marks(
                picked=(owner_of(monster.id),), reach={owner_of(other.id): "in" for other in self.waiting}
            )
        return Marks(rings=(Ring(monster.at, self.state.species(monster).intercept_range, is_dashed=True),))
