"""What one device has half built, and the gestures that change it. The device keeps it between taps."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictInt

from assistant.engine.values import Id, Value
from assistant.games.ogre.commands import Ids, Positive
from assistant.games.ogre.odds.plan import Goal
from assistant.games.ogre.rulebook import Length, Spot, Terrain
from assistant.games.ogre.state import State
from assistant.web.ogre.journey import Journey
from assistant.web.ogre.keying import Key, Keying, Measured

Dialog = Literal[
    "menu",
    "advice",
    "log",
    "rule",
    "sheet",
    "heal",
    "verdict",
    "briefing",
    "labels",
    "correct",
    "turn",
    "solo",
]
Errand = Literal["place", "move", "fire", "by_hand"]

# These say how the device looks at the game, not what it is about to do.
OUTLOOK = frozenset({"view", "dialog", "rule", "log_until", "sheet", "went_back", "goal", "energy_kept"})
MOST_MEASURED = 200


class Held(Value):
    """A command that waits for dice, or for the players to overrule an objection."""

    command: dict[str, Any]
    dice: tuple[StrictInt | None, ...] = Field(default=(), max_length=10_000)
    anyway: tuple[Id, ...] = Field(default=(), max_length=100)

    @property
    def has_dice(self) -> bool:
        return any(die is not None for die in self.dice)

    def without_a_die(self) -> Self:
        """Takes back the die that is furthest down the list."""
        dice = list(self.dice[:-1])
        while dice and dice[-1] is None:
            dice.pop()
        return self.model_copy(update={"dice": tuple(dice)})

    def with_die(self, index: int, total: int) -> Self:
        dice = [*self.dice, *[None] * (index + 1 - len(self.dice))]
        dice[index] = total
        return self.model_copy(update={"dice": tuple(dice)})


class Draft(Value):
    """`errand` is a task that the players chose over the phase's own. `marking` sends taps to a side list.

    The errand `by_hand` is the phase's own task, in place of the tablet's order.
    `with_units` is for a side that has a monster too. `went_back` is a revision, and how many steps it undid.
    `pool` is the guns or targets that advice counts in, where the players have said.
    """

    view: Literal["map", "roster"] | None = None
    dialog: Dialog | None = None
    rule: Id | None = None
    log_until: Annotated[int, Field(ge=0, le=10**9)] | None = None

    sheet: Id | None = None
    went_back: tuple[int, int] | None = None
    goal: Goal = "kill"
    energy_kept: Annotated[int, Field(ge=0, le=100_000)] = 0

    moment: str = ""
    held: Held | None = None
    errand: Errand | None = None
    side: Id | None = None
    journey: Journey = Journey()
    focus: Id | None = None
    picked: Ids = ()
    target: Id | None = None
    marking: bool = False
    with_units: bool = False
    ranges: dict[Id, Length] = Field(default_factory=dict)
    terrain: dict[Id, Terrain] = Field(default_factory=dict)
    keying: Keying | None = None
    measured: tuple[Measured, ...] = Field(default=(), max_length=MOST_MEASURED)

    shots: dict[Id, Positive] = Field(default_factory=dict)
    one_by_one: bool = False
    near: Ids | None = None
    lasers: Ids = ()
    breath: Positive | None = None
    one_squad: bool | None = None
    pool: Ids | None = None

    launcher: Id | None = None
    at: Spot | None = None
    via: tuple[Spot, ...] = Field(default=(), max_length=50)
    enter_at: Spot | None = None
    ring: Length | None = None
    flown: Length | None = None
    in_water: bool | None = None

    def but(self, /, **changes: Any) -> Self:
        return self.model_validate({**dict(self), **changes})

    def cleared(self) -> "Draft":
        return Draft(**{name: getattr(self, name) for name in (*OUTLOOK, "moment", "measured")})

    def with_measured(self, thing: str, to: str, length: float | None) -> Self:
        others = [old for old in self.measured if (old.thing, old.to) != (thing, to)]
        new = [] if length is None else [Measured(thing=thing, to=to, length=length)]
        return self.but(measured=(*others, *new)[-MOST_MEASURED:])

    def measured_to(self, to: str) -> dict[str, float]:
        return {one.thing: one.length for one in self.measured if one.to == to}

    @property
    def taping(self) -> Keying | None:
        """Placing by tape goes on through an undo, or a change of phase."""
        return self.keying if self.keying and not self.keying.is_range else None

    def afresh(self) -> "Draft":
        """Cleared, but still on the same errand."""
        return self.cleared().but(errand=self.errand, side=self.side)

    def fitted_to(self, state: State) -> "Draft":
        """Starts afresh when play has moved on, and otherwise forgets only what has left the board."""
        draft = self
        if self.moment != (moment := _moment(state)):
            same_fight = state.overrun and "overrun" in self.moment
            draft = self.cleared().but(moment=moment, breath=self.breath if same_fight else None)
            is_same_phase = self.moment.split()[:3] == moment.split()[:3]
            draft = draft.but(keying=self.taping, measured=self.measured if is_same_phase else ())

        def is_there(thing: str | None) -> bool:
            return thing is not None and state.has(thing) and state.is_on_board(thing)

        target = draft.target if is_there(draft.target) else None
        launcher = state.units.get(draft.launcher or "")
        has_positions = any(model.at for model in state.models.values())
        return draft.but(
            view=draft.view or ("map" if has_positions else "roster"),
            sheet=draft.sheet if draft.sheet in state.models else None,
            focus=draft.focus if draft.focus and state.has(draft.focus) else None,
            picked=tuple(filter(is_there, draft.picked)),
            target=target,
            keying=draft.keying if draft.keying and is_there(draft.keying.thing) else None,
            near=draft.near and tuple(filter(is_there, draft.near)),
            pool=draft.pool and tuple(filter(state.has, draft.pool)),
            ranges={thing: inches for thing, inches in draft.ranges.items() if is_there(thing)},
            terrain={thing: terrain for thing, terrain in draft.terrain.items() if is_there(thing)},
            launcher=launcher.id if launcher and launcher.is_active and launcher.has_missile else None,
        )


def _moment(state: State) -> str:
    parts: list[object] = [state.turn, state.side, state.phase, state.ending, len(state.craters)]
    if state.overrun:
        parts += ["overrun", state.overrun.round, state.overrun.movers_fire]
    if state.flight:
        parts += [state.flight.launcher, state.flight.is_through, len(state.flight.tried)]
    return " ".join(map(str, parts))


def toggled(ids: tuple[str, ...], thing: str) -> tuple[str, ...]:
    return tuple(other for other in ids if other != thing) if thing in ids else (*ids, thing)


class Gesture(Value):
    """One tap or drag. With no field set, the device only wants the screen as it now stands."""

    clear: bool = False
    set: dict[str, Any] = Field(default_factory=dict)
    put: tuple[Literal["ranges", "terrain", "shots", "anchors"], Id, Any] | None = None
    tap: Id | None = None
    tape: Id | None = None
    key: Key | None = None
    at: Spot | None = None
    handle: tuple[Literal["at", "enter_at", "via", "bend"], Annotated[int, Field(ge=0)]] | None = None

    do: dict[str, Any] | None = None
    die: tuple[Annotated[int, Field(ge=0, lt=10_000)], StrictInt] | None = None
    roll: bool = False
    stop: bool = False
    play_on: bool = False
    anyway: tuple[Id, ...] = Field(default=(), max_length=50)
