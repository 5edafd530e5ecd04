"""The base class of the play screen's tasks, and the two simplest tasks."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from string import ascii_uppercase
from typing import ClassVar, Literal

from assistant.engine.models import FrozenModel
from assistant.games import GAMES
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.combat.weapons import weapons_of
from assistant.games.ogre.rules.opening_steps import OpeningCommand, opening_command
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import Model, Monster, State, Unit, owner_of
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.hit_preview import HitPreview, preview_hit
from assistant.games.ogre.ui.play.tally.choices import Count
from assistant.geometry.plane import Point
from assistant.web.play.command_preview import CommandPreviewer
from assistant.web.play.draft import PendingCommand

# The badge of a model whose range the map cannot settle.
MEASURE_IT = "check with the tape"
# The letter of each line in a bot's move, and the badge of the models that it is for.
ORDER_BADGES = {letter: f"order {letter}" for letter in ascii_uppercase}
# How a tapped piece shows: picked or unpicked, as the one target, or as the one being looked at.
TapLook = Literal["picked", "target", "focus"]


@dataclass(frozen=True, slots=True)
class RangeRing:
    centre: Point
    radius: float
    is_dashed: bool = False


@dataclass(frozen=True, slots=True)
class Highlights:
    """What a task highlights on the map.

    `reach` says who is in range, `badges` gives a word to show on a piece, and `drag` is the command that
    dragging one sends.
    """

    picked: tuple[str, ...] = ()
    target: str | None = None
    reach: dict[str, map_facts.RangeStatus] = field(default_factory=dict)
    badges: dict[str, str] = field(default_factory=dict)
    rings: tuple[RangeRing, ...] = ()
    drag: Literal["move", "place"] | None = None
    draggable: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class RangeToMeasure:
    """A range to measure with a tape, from `thing` to `to`. `limits` are the ranges it is checked against."""

    thing: str
    to: str
    words: str
    limits: tuple[float, ...]
    on_map: float | None
    measured: float | None


class Task(CommandPreviewer):
    """The play screen's current mode, such as moving or firing. It handles taps, and fills the `panel`.

    A `thing` is the id of a model, Ogre part, structure or block.
    With `folds_dice`, the panel's dice are hidden until the player taps a button.
    """

    panel: ClassVar[str]
    folder: ClassVar[str] = "panels"
    folds_dice = False

    def __init__(self, state: State, draft: Draft) -> None:
        self.game = GAMES["ogre"]
        self.state: State = state
        self.draft: Draft = draft

    def tap(self, thing: str) -> Draft | FrozenModel:
        """Handles a tap on a model, structure or block, and returns the new draft or a command to send."""
        return self.draft

    def tap_map(self, thing: str | None, at: Point) -> Draft | FrozenModel:
        return self.tap(thing) if thing else self.draft

    def tap_look(self, thing: str) -> TapLook:
        """Says how a tap on a piece will show, so that the page can show it before the server answers."""
        return "focus"

    def toggle(self, things: tuple[str, ...]) -> Draft:
        """Picks several things at once or, if any of them is picked, drops them all."""
        others = tuple(thing for thing in self.draft.picked if thing not in things)
        return self.draft.with_changes(picked=(*others, *things) if others == self.draft.picked else others)

    def count(self, count: Count) -> Draft | FrozenModel:
        """Handles a tap on a number, which says how many of a kind take part."""
        return self.draft

    def after(self, command_type: str, state: State) -> Draft:
        """Returns the draft that the device keeps once its own command has been applied."""
        return self.draft.cleared_within_task()

    def stop_early(self, pending: PendingCommand) -> PendingCommand | None:
        """Cuts a series of attacks short at the dice entered so far, or returns None if it cannot."""
        return None

    def range_of(self, thing: str) -> RangeToMeasure | None:
        """Returns the range that the keypad would measure for this model or structure, if there is one."""
        return None

    def with_range(self, span: RangeToMeasure, length: float | None) -> Draft:
        """Stores a measured range in the draft, or forgets it if `length` is None."""
        return self.draft.with_measured(span.thing, span.to, length)

    def confirm_ranges(self) -> Draft:
        """Notes that all whose range is in doubt are in range, as if the tape had said so."""
        return self.draft

    @cached_property
    def to_measure(self) -> list[str]:
        """The ids of whatever needs its range measured by tape, in the order in which the keypad asks."""
        return []

    @cached_property
    def attack(self) -> Attack | None:
        return None

    @cached_property
    def hit(self) -> HitPreview | None:
        return preview_hit(self.state, self.attack)

    @property
    def end_turn_button(self) -> tuple[str, dict[str, object]]:
        """The words and the command of the button that moves the game on."""
        words = {"setup": "Start", "fire": "End fire", "recovery": "Skip"}.get(self.state.phase, "End move")
        return words, {"type": "next_phase"}

    @cached_property
    def highlights(self) -> Highlights:
        return Highlights(rings=self.focus_rings)

    @cached_property
    def side(self) -> str:
        """The side that acts: the one whose turn it is, or the one chosen to act out of turn."""
        return self.draft.side if self.draft.side in self.state.scenario.teams else self.state.side

    @cached_property
    def monster(self) -> Monster:
        """The monster that the player chose, or else the acting side's first, or else the game's first."""
        own = self.state.monsters_of(self.side)
        chosen = (monster for monster in own if monster.id == self.draft.monster)
        return next(chain(chosen, own, self.state.monsters.values()))

    def is_own_monster(self, thing: str) -> bool:
        return thing in self.state.monsters and self.state.monsters[thing].side == self.side

    def turned_to(self, monster: str) -> Draft:
        """Returns an empty draft in which this is the monster that acts."""
        return self.draft.cleared_within_task().with_changes(monster=monster)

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
        """The ranges that the players have stated, in the form that a command takes."""
        return self.draft.ranges

    def terrain_of(self, thing: str) -> Terrain:
        return map_facts.terrain_of(self.state, thing, self.draft.terrain)

    def rings_around(self, model: Model) -> tuple[RangeRing, ...]:
        if model.at is None or not model.is_active:
            return ()
        if isinstance(model, Unit):
            limits = sorted({gun.range for gun in weapons_of(self.state, model)})
            return tuple(RangeRing(model.at, limit) for limit in limits)
        species = self.state.species(model)
        far_ring = RangeRing(model.at, species.breath_far_range, is_dashed=True)
        return RangeRing(model.at, species.breath_range), far_ring

    @cached_property
    def focus_rings(self) -> tuple[RangeRing, ...]:
        model = self.state.models.get(owner_of(self.draft.focus or ""))
        return self.rings_around(model) if model else ()


class RecoveryTask(Task):
    panel = "recovery"

    @cached_property
    def command(self) -> OpeningCommand:
        return opening_command(self.state)


class GameOverTask(Task):
    panel = "ended"
