"""Finds the separate attacks whose dice can be rolled in one fistful (OG-6)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from assistant.games.ogre.rules.combat.fire import Fire, separate_shots, why_no_hits
from assistant.games.ogre.rules.combat.weapons import weapon
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.guns_by_kind import gun_name
from assistant.games.ogre.rules.tally.hits import Shot, has_mixed_kind, why_order_matters


@dataclass(frozen=True, slots=True)
class FistfulRow:
    """The dice for one kind of gun. Each is an attack of `strength`, which hits on `needs` or more.

    `command` makes just these attacks, and wants only its `hits`.
    """

    kind: str
    name: str
    dice: int
    strength: float
    needs: int
    command: Fire


@dataclass(frozen=True, slots=True)
class Fistful:
    """The first attacks of a run, which are safe to roll together whatever they show.

    The `rest` of the attacks come afterwards.
    """

    rows: tuple[FistfulRow, ...]
    rest: int


def fistful(state: State, command: Fire, rolled: Mapping[str, int] | None = None) -> Fistful:
    """Splits a run of separate attacks at the first one for which the order could matter.

    `rolled` limits it to that many dice of each kind, as those are already on the table.
    """
    whole = separate_shots(state, command.model_copy(update={"hits": {}}))
    run = _first_of_each_kind(whole, rolled) if rolled else whole
    size, too_many = 0, 1 if why_no_hits(state, command) else len(run) + 1
    while too_many - size > 1:
        middle = (size + too_many) // 2
        size, too_many = (middle, too_many) if _is_safe(state, run[:middle]) else (size, middle)
    by_kind: dict[str, list[Shot]] = {}
    for shot in run[:size]:
        if shot.attack.needs_roll:
            by_kind.setdefault(shot.kind, []).append(shot)
    rows = tuple(_row_for(state, command, shots) for shots in by_kind.values())
    return Fistful(rows, len(whole) - sum(row.dice for row in rows))


def _first_of_each_kind(run: Sequence[Shot], counts: Mapping[str, int]) -> list[Shot]:
    return [shot for kind, count in counts.items() for shot in [s for s in run if s.kind == kind][:count]]


def _is_safe(state: State, run: Sequence[Shot]) -> bool:
    """Tells whether the order cannot matter even if every attack hits, which is the worst case."""
    hits = [shot.attack for shot in run if shot.attack.can_harm]
    misses = [shot.attack for shot in run if not shot.attack.can_harm]
    return not (has_mixed_kind(run) or why_order_matters(state, hits, misses))


def _row_for(state: State, command: Fire, run: Sequence[Shot]) -> FistfulRow:
    shots = Counter[str]()
    for shot in run:
        shots[shot.firer] += shot.shots
    update = {"firers": tuple(shots), "shots": dict(shots), "kinds": None, "hits": None, "stop_after": None}
    firer, kind, _, attack = run[0]
    name, only_these = gun_name(state, weapon(state, firer)), command.model_copy(update=update)
    return FistfulRow(kind, name, len(run), attack.strength, attack.least_hit, only_these)
