"""What every task shares, and the two that need nothing more."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal

from assistant.engine.models import FrozenModel
from assistant.games import GAMES
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.combat.weapons import weapons_of
from assistant.games.ogre.rules.rulebook.figures import Terrain
from assistant.games.ogre.rules.state import Model, Monster, State, Unit, owner_of
from assistant.games.ogre.rules.turn import Recover
from assistant.games.ogre.ui.play.draft import Draft
from assistant.geometry.plane import Point
from assistant.web.play.attempt import CommandPreview, command_json
from assistant.web.play.draft import PendingCommand


@dataclass(frozen=True, slots=True)
class Ring:
    centre: Point
    radius: float
    is_dashed: bool = False


@dataclass(frozen=True, slots=True)
class Marks:
    """How a task shows on the map and the roster. `reach` says who is in range, and `badges` adds a word."""

    picked: tuple[str, ...] = ()
    target: str | None = None
    reach: dict[str, map_facts.RangeStatus] = field(default_factory=dict)
    badges: dict[str, str] = field(default_factory=dict)
    rings: tuple[Ring, ...] = ()
    drag: Literal["move", "place"] | None = None
    draggable: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Span:
    """A range that a tape can settle, from a thing `to` what the task is about."""

    thing: str
    to: str
    words: str
    limits: tuple[float, ...]
    on_map: float | None
    measured: float | None


class Task:
    """`command` is what the dice at the foot of the panel would commit. Folded dice wait behind a button."""

    template: ClassVar[str]
    folds_dice = False

    def __init__(self, state: State, draft: Draft) -> None:
        self.state = state
        self.draft = draft

    def tap(self, thing: str) -> Draft | FrozenModel:
        """A tap on a model, structure or block: the new draft, or a command to send."""
        return self.draft

    def tap_map(self, thing: str | None, at: Point) -> Draft | FrozenModel:
        return self.tap(thing) if thing else self.draft

    def after(self, command_type: str, state: State) -> Draft:
        """The draft once this device's own command has been applied."""
        return self.draft.afresh()

    def stop_early(self, held: PendingCommand) -> PendingCommand | None:
        """A run of attacks, cut short after the dice entered so far."""
        return None

    def span_of(self, thing: str) -> Span | None:
        return None

    def with_range(self, span: Span, length: float | None) -> Draft:
        return self.draft.with_measured(span.thing, span.to, length)

    @cached_property
    def to_measure(self) -> list[str]:
        """The things that the keypad goes through, one after another."""
        return []

    @cached_property
    def command(self) -> FrozenModel | None:
        return None

    @cached_property
    def attack(self) -> Attack | None:
        return None

    @cached_property
    def marks(self) -> Marks:
        return Marks(rings=self.focus_rings)

    @cached_property
    def attempt(self) -> CommandPreview | None:
        if self.command is None:
            return None
        held = self.draft.held
        return self.preview_command(
            self.command, held if held and held.command == command_json(self.command) else None
        )

    def preview_command(self, command: FrozenModel, held: PendingCommand | None = None) -> CommandPreview:
        return CommandPreview.of(GAMES["ogre"], self.state, command, held)

    @cached_property
    def side(self) -> str:
        """The side that acts: the one in play, or the one chosen for an errand out of turn."""
        return self.draft.side if self.draft.side in self.state.scenario.teams else self.state.side

    @cached_property
    def monster(self) -> Monster:
        """For the tasks of a side that has one."""
        return self.state.monsters.get(self.side) or next(iter(self.state.monsters.values()))

    @cached_property
    def own_units(self) -> list[Unit]:
        return [unit for unit in self.units if unit.side == self.side]

    @cached_property
    def enemies(self) -> list[Model]:
        return self.state.enemies_of(self.side)

    @cached_property
    def units(self) -> list[Unit]:
        return [unit for unit in self.state.units.values() if self.state.is_present(unit)]

    @cached_property
    def picked_units(self) -> list[Unit]:
        return [self.state.units[thing] for thing in self.draft.picked if thing in self.state.units]

    @cached_property
    def ranges(self) -> dict[str, float]:
        """Those that the players have stated, as a command takes them."""
        return self.draft.ranges

    def terrain_of(self, thing: str) -> Terrain:
        return map_facts.terrain_of(self.state, thing, self.draft.terrain)

    def rings_around(self, model: Model) -> tuple[Ring, ...]:
        if model.at is None or not model.is_active:
            return ()
        if isinstance(model, Unit):
            limits = sorted({gun.range for gun in weapons_of(self.state, model)})
            return tuple(Ring(model.at, limit) for limit in limits)
        species = self.state.species(model)
        return (
            Ring(model.at, species.breath_range),
            Ring(model.at, species.breath_far_range, is_dashed=True),
        )

    @cached_property
    def focus_rings(self) -> tuple[Ring, ...]:
        model = self.state.models.get(owner_of(self.draft.focus or ""))
        return self.rings_around(model) if model else ()


class Recovering(Task):
    template = "recovery"

    @cached_property
    def command(self) -> Recover:
        return Recover()


class Ended(Task):
    template = "ended"
