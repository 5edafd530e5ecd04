"""Builds the Tally view's cards: one for each side's kinds of unit, Ogre, train half and kind of scenery."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from assistant.engine.formatting import counted
from assistant.engine.text import inches, say
from assistant.games.ogre.rules.combat.cruise_missiles import can_launch
from assistant.games.ogre.rules.movement.train_speed import speed_words
from assistant.games.ogre.rules.ogre_status import current_move
from assistant.games.ogre.rules.state import TREADS, State, Unit, owner_of
from assistant.games.ogre.rules.tally.words import train_end
from assistant.games.ogre.ui.play.tally.choices import CountOf
from assistant.games.ogre.ui.play.tally.conditions import headcount, notes_on, scenery_sets
from assistant.games.ogre.ui.play.train_controls import TrainControls

MOST_IN_A_LINE = 7
_BLOCK_NAMES = {"town": "Town", "woods": "Woods", "road": "Roads"}


@dataclass(frozen=True, slots=True)
class Numbers:
    """A row of numbers to tap. Those up to `ready` can be chosen, and the rest up to `total` cannot now."""

    of: CountOf
    key: str
    chosen: int
    ready: int
    total: int = 0
    label: str = ""
    side: str | None = None


@dataclass(frozen=True, slots=True)
class Part:
    """One kind of an Ogre's parts: a target, with a box for each that is `left` or `lost`."""

    id: str
    name: str
    stats: str
    left: int
    lost: int
    numbers: Numbers | None


@dataclass(frozen=True, slots=True)
class Card:
    """A card whose head is a button that taps `thing`. `launcher` is a unit that can launch a missile.

    `boxes` is how many numbers it had at the start, which fixes its size, and `lost` how many are gone.
    Of those, `escaped` left the table.
    """

    key: str
    thing: str
    name: str
    stats: str
    notes: str
    is_target: bool
    is_gone: bool
    rows: Sequence[Numbers]
    side: str | None = None
    parts: Sequence[Part] = field(default_factory=list)
    launcher: str | None = None
    boxes: int = 0
    lost: int = 0
    escaped: int = 0
    train: TrainControls | None = None

    @property
    def size(self) -> str:
        """The card's shape: a short line, two lines, or the whole width."""
        most = max((self.boxes, *(max(row.ready, row.total) for row in self.rows))) if self.rows else 0
        if self.parts or self.train or most > MOST_IN_A_LINE:
            return "ogre" if self.parts else "wide"
        return "tall" if most > 2 or self.rows[1:] or any(row.label for row in self.rows) else "short"


class Counting(Protocol):
    """What a task tells the cards: the target, who is shown, and which numbers can be tapped."""

    state: State
    can_launch: bool

    @property
    def target(self) -> str | None: ...

    def is_ordered(self, card: Card) -> bool: ...

    def shown(self, units: list[Unit]) -> list[Unit]: ...

    def numbers_for(self, units: list[Unit]) -> list[Numbers]: ...

    def numbers_for_other(self, thing: str) -> list[Numbers] | None: ...

    def state_for_guns(self, side: str) -> State: ...

    def controls_for(self, front: Unit) -> TrainControls | None: ...


def cards_by_side(task: Counting) -> dict[str | None, list[Card]]:
    """Gives each side's cards, with the kinds that are gone at the end. Monsters and scenery are under None,
    as is everything else if only one side has units.
    """
    state = task.state
    kinds: dict[tuple[str, str], list[Unit]] = {}
    for unit in state.units.values():
        if unit.status != "spent" or state.kind(unit).is_off_board:
            is_unique = state.kind(unit).is_ogre or state.kind(unit).is_train
            kinds.setdefault((unit.side, unit.id if is_unique else unit.kind), []).append(unit)
    cards = [
        _unit_card(task, key, shown) for (_, key), units in kinds.items() if (shown := task.shown(units))
    ]
    cards += _other_cards(task)
    cards.sort(key=lambda card: (card.is_gone, card.thing not in state.monsters, not card.parts))
    cards.sort(key=lambda card: not task.is_ordered(card))
    if len({*(side for side, _ in kinds), *(each.side for each in state.reserves)}) < 2:
        return {None: cards} if cards else {}
    sides = [*(side.id for side in state.scenario.sides), None]
    sides.sort(key=lambda side: not any(card.side == side and task.is_ordered(card) for card in cards))
    return {side: own for side in sides if (own := [card for card in cards if card.side == side])}


def _unit_card(task: Counting, key: str, units: list[Unit]) -> Card:
    state, kind, side = task.state, task.state.kind(units[0]), units[0].side
    alive = [unit for unit in units if unit.is_active]
    first = min(alive or units, key=lambda unit: (unit.is_disabled, bool(unit.rides)))
    rows = task.numbers_for(alive) if alive else []
    launchers = [unit.id for unit in alive if unit.has_missile and task.can_launch]
    later = task.state_for_guns(side) if launchers else state
    notes = notes_on(state, alive) if alive else "none left" if units[1:] else notes_on(state, units)
    name = f"{kind.name}, {train_end(state, first)}" if kind.is_train else kind.name
    is_leading = kind.is_train and state.halves_left(first)[:1] == [first]
    return Card(
        f"{side} {key}",
        first.id,
        state.name(first.id) if kind.is_ogre else name,
        _stats(state, alive, has_numbers=bool(rows), is_brief=bool(notes)) if alive else "",
        notes,
        owner_of(task.target or "") in (unit.id for unit in units),
        not alive,
        [row for row in rows if not (kind.is_ogre and row.of == "guns")],
        side,
        list(_parts(state, first, rows)) if kind.is_ogre and alive else [],
        next((unit for unit in launchers if can_launch(later.units[unit])), None),
        headcount(units),
        headcount(units) - headcount(alive),
        headcount([unit for unit in units if unit.status == "left"]),
        task.controls_for(first) if is_leading else None,
    )


def _stats(state: State, units: list[Unit], *, has_numbers: bool, is_brief: bool) -> str:
    kind = state.kind(units[0])
    move = current_move(state.rules, units[0])
    if kind.is_ogre:
        return say("Move {}", inches(move))
    if kind.is_train:
        return "Speed " + speed_words(state.rules, units[0].speed)
    if not (has_numbers and kind.attack):
        return f"{headcount(units)} left"
    gun = say("{} at {}", kind.attack, inches(kind.range))
    if is_brief or not move:
        return gun
    return gun + " · Move " + inches(move) + ("+" + inches(kind.second_move) if kind.second_move else "")


def _parts(state: State, ogre: Unit, rows: Sequence[Numbers]) -> Iterator[Part]:
    kind, by_gun = state.kind(ogre), {row.key: row for row in rows}
    for name, had in kind.weapons.items():
        part, thing, left = state.rules.parts[name], f"{ogre.id}/{name}", ogre.parts[name]
        stats = say("{} at {}", part.attack, inches(part.range))
        stats += f" · {ogre.stored} stored" if part.supply == "stored" else ""
        yield Part(thing, part.word, stats, left, had - left, by_gun.get(thing))
    if ogre.treads:
        yield Part(f"{ogre.id}/{TREADS}", "Treads", f"{ogre.treads} left", ogre.treads, 0, None)


def _other_cards(task: Counting) -> Iterator[Card]:
    """Yields the cards of structures, bridges and blocks, and of monsters when they have a number to tap."""
    state, ground = task.state, task.state.ground
    firsts = {block.kind: block.id for block in ground.blocks.values() if block.id not in ground.bridges}
    for thing in (*state.monsters, *state.structure_points, *ground.bridges, *firsts.values()):
        sets = scenery_sets(state, thing, with_rubble=True)
        every = [each for ids in sets.values() for each in ids]
        left = [each for each in every if state.is_on_board(each)]
        rows = task.numbers_for_other(left[0] if left else thing)
        is_untouchable = thing in state.monsters or firsts.get("road") == thing
        if rows is None or (is_untouchable and not rows):
            continue
        name, stats, notes = state.name(thing), "", "" if left else "destroyed"
        if thing in state.structure_points:
            stats = f"{state.structure_points[thing]} of {ground.structures[thing].structure_points} SP"
        elif thing in firsts.values():
            name = _BLOCK_NAMES[ground.blocks[thing].kind]
            stats = f"{len(left)} of {counted(len(every), 'block')}"
            notes = f"{len(sets['damaged'])} damaged" if "damaged" in sets else ""
        yield Card(thing, (left or every)[0], name, stats, notes, task.target in every, not left, rows)
