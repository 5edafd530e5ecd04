"""The task of placing models one after another, each from two tape measurements."""

import math
from functools import cached_property

from assistant.engine.models import FrozenModel
from assistant.engine.number_parser import BadNumber
from assistant.engine.text import inches, say
from assistant.games.ogre.rules.board.position_accuracy import DEFAULT_DOUBT
from assistant.games.ogre.rules.setup.deployment import Place
from assistant.games.ogre.rules.state import Model, State, Unit, owner_of
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.keypad_state import Key, KeypadState
from assistant.games.ogre.ui.play.tasks.keypad import KeypadTask
from assistant.games.ogre.ui.play.tasks.task import Highlights
from assistant.geometry import tape_intersection
from assistant.geometry.plane import EDGES, Edge, Point, rounded
from assistant.geometry.tape_intersection import NoCrossing, TapeCrossing, TapeReading

# The uncertainty of one reading. Two at right angles give the usual uncertainty of a position by tape.
READING_DOUBT = DEFAULT_DOUBT["tape"] / math.sqrt(2)
# A tap within this many inches of a corner or a spot chooses it.
NEAR = 3
CORNERS = {"/north-west": (0, 0), "/north-east": (1, 0), "/south-east": (1, 1), "/south-west": (0, 1)}
SIDES: dict[str, Edge] = {f"/{edge}": edge for edge in EDGES}


def model_to_place(state: State, thing: str) -> str | None:
    """Finds the model to place when a thing is tapped: itself, a part's Ogre, or a rider's vehicle."""
    model = state.models.get(owner_of(thing))
    if model is None or not state.is_present(model):
        return None
    return model.rides if isinstance(model, Unit) and model.rides else model.id


def open_keypad(state: State, draft: Draft, thing: str) -> Draft:
    """Opens the keypad to place a model from its two nearest edges. The other picked models are queued."""
    if not (first := model_to_place(state, thing)):
        return draft
    queue = dict.fromkeys(filter(None, (model_to_place(state, other) for other in draft.picked)))
    keypad = KeypadState(thing=first, anchors=_nearest_edges(state, first), queue=tuple(queue))
    return draft.with_changes(keypad=keypad, pending=None, dialog=None)


def _nearest_edges(state: State, model: str) -> tuple[str, str]:
    (x, y), bounds = state.model(model).at or (0, 0), state.bounds
    return "/west" if x <= bounds.width / 2 else "/east", "/north" if y <= bounds.height / 2 else "/south"


class TapePlacementTask(KeypadTask):
    panel = "tape"

    @cached_property
    def model(self) -> Model:
        return self.state.model(self.keypad.thing)

    @cached_property
    def models(self) -> list[Model]:
        return [model for key, model in self.state.models.items() if model_to_place(self.state, key) == key]

    @cached_property
    def landmarks(self) -> dict[str, tuple[str, Edge | Point, float]]:
        """The edges, corners and models that a tape can run from, each as a name, a place and an error."""
        width, height = self.state.bounds.width, self.state.bounds.height
        found: dict[str, tuple[str, Edge | Point, float]] = {
            key: (f"{edge.capitalize()} edge", edge, 0) for key, edge in SIDES.items()
        }
        for key, (x, y) in CORNERS.items():
            found[key] = (f"{key[1:].capitalize()} corner", (x * width, y * height), 0)
        for model in self.models:
            if model.at and model.id != self.model.id:
                found[model.id] = (self.state.name(model.id), model.at, model.fix.doubt)
        return found

    @cached_property
    def anchors(self) -> list[str | None]:
        return [anchor if anchor in self.landmarks else None for anchor in self.keypad.anchors]

    @cached_property
    def anchor_choices(self) -> list[tuple[str | None, str]]:
        return [(None, "Tap a model…"), *((key, name) for key, (name, _, _) in self.landmarks.items())]

    @cached_property
    def anchor_switch(self) -> tuple[str, KeypadState]:
        """The label and keypad state of the button that switches between measuring from edges and models."""
        if all(anchor in SIDES for anchor in self.anchors):
            return "From models", self.keypad.with_changes(anchors=(None, None), typed=("", ""), active=0)
        edges = _nearest_edges(self.state, self.model.id)
        return "From edges", self.keypad.with_changes(anchors=edges, typed=("", ""), active=0)

    def on_map(self, index: int) -> float | None:
        """Returns what a tape would read if the model stood where the map has it."""
        if not ((anchor := self.anchors[index]) and (at := self.model.at)):
            return None
        place = self.landmarks[anchor][1]
        return self.state.bounds.depth(place, at) if isinstance(place, str) else math.dist(place, at)

    @cached_property
    def tapes(self) -> list[TapeReading]:
        """The tape readings that have both a starting point and a valid length."""
        return [
            TapeReading(landmark[1], length, math.hypot(READING_DOUBT, landmark[2]))
            for anchor, length in zip(self.anchors, self.lengths, strict=True)
            if (landmark := self.landmarks.get(anchor or "")) and not isinstance(length, BadNumber)
        ]

    @cached_property
    def _outcome(self) -> TapeCrossing | str:
        if None in self.anchors:
            return "Choose what each tape runs from."
        if faults := [length for length in self.lengths if isinstance(length, BadNumber)]:
            return str(faults[0])
        try:
            return tape_intersection.cross_tapes(self.state.bounds, *self.tapes)
        except NoCrossing as miss:
            gap = inches(max(miss.gap, 0.1))
            return {
                "parallel": "Those edges do not meet. Choose two that share a corner.",
                "same_anchor": "Both tapes run from the same spot. Choose another for one of them.",
                "short": say("The tapes cannot meet: together they are {} too short.", gap),
                "long": say("The tapes cannot meet: one is {} too long for the other.", gap),
                "off_board": self._too_long_message() or "The tapes meet only off the board.",
            }[miss.cause]

    def _too_long_message(self) -> str | None:
        """Reports a tape longer than the board, usually from centimetres read as inches or a missed point."""
        bounds = self.state.bounds
        for number, tape in enumerate(self.tapes, 1):
            across = bounds.width if tape.anchor in ("west", "east") else bounds.height
            if isinstance(tape.anchor, str) and tape.length > across:
                return say("Tape {} ends off the board, which is {} across.", number, inches(across))
        return None

    @cached_property
    def crossing(self) -> TapeCrossing | None:
        return self._outcome if isinstance(self._outcome, TapeCrossing) else None

    @cached_property
    def fault(self) -> str | None:
        typed = self.lengths[self.keypad.active]
        if isinstance(typed, BadNumber):
            return str(typed)
        return self._outcome if isinstance(self._outcome, str) else None

    @cached_property
    def spots(self) -> dict[str, Point]:
        """The points where the tapes meet, by letter. A is the nearer to where the map has the model."""
        spots = map(rounded, self.crossing.spots if self.crossing else ())
        by_distance = sorted(spots, key=lambda spot: math.dist(spot, self.model.at or spot))
        return dict(zip("AB", by_distance, strict=False))

    @cached_property
    def shift(self) -> float | None:
        """How far spot A is from where the map has the model."""
        return math.dist(self.model.at, self.spots["A"]) if self.model.at and self.spots else None

    def place_at(self, letter: str) -> Place | Draft:
        if not (self.crossing and letter in self.spots):
            return self.draft
        doubt = min(round(self.crossing.doubt, 2), 240)
        return Place(to={self.model.id: self.spots[letter]}, how="tape", doubt=doubt)

    def key(self, key: Key) -> Draft | FrozenModel:
        if key in ("A", "B"):
            return self.place_at(key)
        return self._next_model(self.state) if key == "Skip" else super().key(key)

    def enter(self) -> Draft | FrozenModel:
        """Places the model or moves to the other tape. If two spots fit, the player must choose a letter."""
        keypad = self.keypad
        if len(self.spots) == 1:
            return self.place_at("A")
        if not (isinstance(self.lengths[keypad.active], BadNumber) or keypad.typed[1 - keypad.active]):
            return self.with_keypad(active=1 - keypad.active)
        return self.with_keypad(shows_faults=True)

    def with_anchor(self, index: int, anchor: object) -> Draft:
        anchors = [anchor if at == index else old for at, old in enumerate(self.anchors)]
        return self.with_keypad(anchors=anchors)

    def tap(self, thing: str) -> Draft:
        """Makes the tapped model a tape's starting point if one is missing, or else the model to place."""
        model = model_to_place(self.state, thing) or thing
        if None in self.anchors:
            is_new = model in self.landmarks and model not in self.anchors
            return self.with_anchor(self.anchors.index(None), model) if is_new else self.draft
        if model == self.model.id or model_to_place(self.state, model) is None:
            return self.draft
        return self.with_keypad(thing=model, typed=("", ""), active=0)

    def tap_map(self, thing: str | None, at: Point) -> Draft | FrozenModel:
        if self.spots and math.dist(at, self.spots[letter := self._letter_nearest(at)]) <= NEAR:
            return self.place_at(letter)
        for corner in CORNERS if thing not in self.state.models else ():
            if not isinstance(place := self.landmarks[corner][1], str) and math.dist(at, place) <= NEAR:
                return self.tap(corner)
        return self.tap(thing) if thing else self.draft

    def _letter_nearest(self, at: Point) -> str:
        return min(self.spots, key=lambda letter: math.dist(at, self.spots[letter]))

    def after(self, command_type: str, state: State) -> Draft:
        return self._next_model(state) if command_type == "place" else self.draft

    def _next_model(self, state: State) -> Draft:
        """Moves on to the next picked model, or else the nearest one, and keeps the anchors."""
        keypad, here = self.keypad, state.model(self.model.id).at
        done = tuple(dict.fromkeys((*keypad.done, self.model.id)))
        left = [model for model in self.models if model.id not in (*done, *self.anchors)]
        if not left:
            return self.draft.with_changes(keypad=None)

        def turn_of(model: Model) -> tuple[int, float]:
            place = keypad.queue.index(model.id) if model.id in keypad.queue else len(keypad.queue)
            return place, math.dist(here, model.at) if here and model.at else 0

        return self.with_keypad(thing=min(left, key=turn_of).id, typed=("", ""), active=0, done=done)

    @cached_property
    def lines(self) -> list[tuple[Point, Point]]:
        """For each tape that runs from an edge, the line on which it may end."""
        bounds = self.state.bounds
        return [
            (bounds.point(edge, 0, tape.length), bounds.point(edge, bounds.length_of(edge), tape.length))
            for tape in self.tapes
            if isinstance(edge := tape.anchor, str)
        ]

    @cached_property
    def edges(self) -> dict[str, Point]:
        """Where to write the name of each edge on the map, which may have been turned."""
        bounds = self.state.bounds
        return {edge: bounds.point(edge, bounds.length_of(edge) / 2) for edge in EDGES}

    @cached_property
    def highlights(self) -> Highlights:
        anchors = {anchor: f"tape {index}" for index, anchor in enumerate(self.anchors, 1) if anchor}
        return Highlights(picked=(self.model.id,), badges=anchors)
