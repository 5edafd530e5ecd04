"""The tasks for a cruise missile in flight: shooting at it, and its blast."""

from collections.abc import Hashable
from functools import cached_property

from assistant.engine.text import inches
from assistant.games.ogre.rules.combat import blast, cruise_missiles
from assistant.games.ogre.rules.state import Monster, State, owner_of, part_of
from assistant.games.ogre.rules.tally.alike import likeness
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tasks.missile_aim import BlastTemplateTask
from assistant.games.ogre.ui.play.tasks.task import Highlights, RangeRing, RangeToMeasure
from assistant.geometry.plane import Point

NEAR_MISSES = 3


class MissileFlightTask(BlastTemplateTask):
    @cached_property
    def aimed(self) -> blast.Explode:
        return blast.with_launch_details(self.state, self.drafted_blast)

    @cached_property
    def route(self) -> tuple[Point, ...]:
        return cruise_missiles.current_flight(self.state).route

    @cached_property
    def missile(self) -> str:
        """The id under which the draft keeps the ranges measured to the missile's route."""
        return f"/{cruise_missiles.current_flight(self.state).launcher}"[:64]

    @cached_property
    def passes(self) -> dict[str, float]:
        """How near the missile comes to each model, as measured by tape."""
        return self.draft.measured_to(self.missile)

    @cached_property
    def waiting(self) -> list[cruise_missiles.Shooter]:
        """The guns and monsters that may still shoot at the missile."""
        return cruise_missiles.interceptors(self.state, self.passes)

    def range_to_route(self, thing: str) -> RangeToMeasure | None:
        state, thing = self.state, owner_of(thing)
        shooters = [gun for gun in cruise_missiles.shooters_left(state) if owner_of(gun.id) == thing]
        if not shooters:
            return None
        limits = tuple(cruise_missiles.range_of(state, shooter) for shooter in shooters)
        on_map = cruise_missiles.nearest_pass(state, state.model(thing).at)
        words = f"{state.name(thing)} to the missile, at its nearest"
        return RangeToMeasure(thing, self.missile, words, limits, on_map, self.passes.get(thing))

    def range_of(self, thing: str) -> RangeToMeasure | None:
        keypad = self.draft.keypad
        return self.range_to_route(thing) if keypad and keypad.is_to_route else super().range_of(thing)

    @cached_property
    def to_measure(self) -> list[str]:
        return [] if self.draft.keypad and self.draft.keypad.is_to_route else super().to_measure

    @cached_property
    def near_misses(self) -> list[str]:
        """The models that are only just out of range on the map, which the players may want to measure."""
        state, waiting = self.state, {owner_of(shooter.id) for shooter in self.waiting}
        shortfalls = []
        for gun in cruise_missiles.shooters_left(state):
            if (model := owner_of(gun.id)) not in waiting:
                nearest = cruise_missiles.nearest_pass(state, state.model(model).at) or 0
                shortfalls.append((nearest - cruise_missiles.range_of(state, gun), model))
        return list(dict.fromkeys(model for _, model in sorted(shortfalls)))[:NEAR_MISSES]


class BlastTask(MissileFlightTask):
    panel = "blast"
    folds_dice = True

    def __init__(self, state: State, draft: Draft) -> None:
        super().__init__(state, draft)
        self.flight = cruise_missiles.current_flight(state)
        self.is_fixed = self.flight.at is not None

    def tap_map(self, thing: str | None, at: Point) -> Draft:
        """Places the blast at the tap, but only while nothing is known of where it lies."""
        return self.draft if self.aimed.at or self.flight.ranges else super().tap_map(thing, at)

    @property
    def map_hint(self) -> str:
        if self.is_fixed or self.flight.ranges:
            return ""
        return "Drag the blast to shift it." if self.aimed.at else super().map_hint

    @cached_property
    def is_shifted(self) -> bool:
        return self.is_fixed and self.aimed.at != self.flight.at

    @cached_property
    def command(self) -> blast.Explode:
        return self.aimed.model_copy(update={"passes": self.passes})


class InterceptTask(MissileFlightTask):
    panel = "intercept"
    is_adjustable = False

    def tap(self, thing: str) -> Draft:
        chosen = next((gun.id for gun in self.waiting if thing in (gun.id, owner_of(gun.id))), None)
        return self.draft.with_changes(target=chosen, flown=None) if chosen else self.draft

    def tap_map(self, thing: str | None, at: Point) -> Draft:
        return self.tap(thing) if thing else self.draft

    @cached_property
    def shooters(self) -> list[cruise_missiles.Shooter]:
        """Those that may shoot. Off the map, one stands for each set that are alike."""
        state, found = self.state, dict[Hashable, cruise_missiles.Shooter]()
        for shooter in self.waiting:
            is_itself = state.tracking == "map" or isinstance(shooter, Monster)
            unit = None if is_itself else state.units[owner_of(shooter.id)]
            key = (likeness(state, unit), part_of(shooter.id)) if unit else shooter.id
            if key not in found or shooter.id == self.shooter.id:
                found[key] = shooter
        return list(found.values())

    def dragged(self, handle: str, index: int, to: Point) -> Draft:
        return self.draft

    @cached_property
    def measured(self) -> float | None:
        return self.passes.get(owner_of(self.shooter.id))

    @cached_property
    def is_doubtful(self) -> bool:
        if self.measured is not None or cruise_missiles.stretches_in_range(self.state, self.shooter) is None:
            return False
        return not cruise_missiles.is_surely_in_range(self.state, self.shooter)

    @cached_property
    def command(self) -> cruise_missiles.Intercept:
        draft, shooter = self.draft, self.shooter
        shots = min(draft.shots.get(shooter.id, 1), self.spare_missiles) or None
        return cruise_missiles.Intercept(
            by=shooter.id, energy=draft.breath or 1, shots=shots, flown=draft.flown, range=self.measured
        )

    @cached_property
    def shooter(self) -> cruise_missiles.Shooter:
        return next((shooter for shooter in self.waiting if shooter.id == self.draft.target), self.waiting[0])

    @cached_property
    def spare_missiles(self) -> int:
        """How many missiles an Ogre has left to spend on this shot."""
        shooter = self.shooter
        return shooter.left if not isinstance(shooter, Monster) and shooter.is_spent_by_firing else 0

    @cached_property
    def energies(self) -> list[tuple[int, int]]:
        """The amounts of energy that a monster could usefully spend, each with the roll it then needs."""
        monster = self.shooter
        if not isinstance(monster, Monster):
            return []
        options = cruise_missiles.energy_options(self.state, monster)
        shots = [self.command.model_copy(update={"energy": energy}) for energy in options]
        return [(shot.energy, cruise_missiles.needed_roll(self.state, shot)) for shot in shots]

    @cached_property
    def shot_distances(self) -> list[tuple[float | None, str]]:
        """The distances flown at which to shoot: at once, and at each later point that adds to the roll."""
        limits = self.state.rules.missiles.bonus_after
        stretches = cruise_missiles.stretches_in_range(self.state, self.shooter, self.measured)
        if stretches is None:
            later = [(far + 0.1, "over " + inches(far)) for far in limits]
            return [(None, "up to " + inches(limits[0])), *later]
        points = cruise_missiles.bonus_distances(self.state, self.shooter)
        return [(None, inches(stretches[0][0])), *((flown, inches(flown)) for flown in points)]

    @cached_property
    def highlights(self) -> Highlights:
        monster = self.shooter
        if not isinstance(monster, Monster) or monster.at is None:
            waiting = [owner_of(other.id) for other in self.waiting]
            return Highlights(picked=(owner_of(monster.id),), reach=dict.fromkeys(waiting, "in"))
        return Highlights(
            rings=(RangeRing(monster.at, self.state.species(monster).intercept_range, is_dashed=True),)
        )
