"""Finds the separate attacks whose dice can be rolled in one fistful (OG-6)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.games.ogre.rules.combat.fire import Fire, separate_shots, why_no_hits
from assistant.games.ogre.rules.combat.weapons import weapon
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.guns_by_kind import gun_name
from assistant.games.ogre.rules.tally.hits import Shot, has_mixed_kind, why_order_matters


@dataclass(frozen=True, slots=True)
class FistfulRow:
    """The dice for one kind of gun. Each is an attack of `strength`, which hits on `needs` or more."""

    kind: str
    name: str
    dice: int
    strength: float
    needs: int


@dataclass(frozen=True, slots=True)
class Fistful:
    """The first attacks of a run, which are safe to roll together whatever they show.

    `command` makes just those, and wants only its `hits`. The `rest` go die by die, and `rest_command` makes
    them. Either command is None if it would have no attacks.
    """

    rows: tuple[FistfulRow, ...]
    command: Fire | None
    rest: int
    rest_command: Fire | None


def fistful(state: State, command: Fire) -> Fistful:
    """Splits a run of separate attacks at the first one for which the order could matter."""
    run = separate_shots(state, command.model_copy(update={"hits": {}}))
    size, too_many = 0, 1 if why_no_hits(state, command) else len(run) + 1
    while too_many - size > 1:
        middle = (size + too_many) // 2
        size, too_many = (middle, too_many) if _is_safe(state, run[:middle]) else (size, middle)
    rolled = [shot for shot in run[:size] if shot.attack.needs_roll]
    dice, size = Counter(shot.kind for shot in rolled), size if rolled else 0
    rows = tuple(
        FistfulRow(kind, gun_name(state, weapon(state, firer)), dice[kind], attack.strength, attack.least_hit)
        for kind, (firer, _, _, attack) in {shot.kind: shot for shot in rolled}.items()
    )
    return Fistful(rows, _only(command, run[:size]), len(run) - size, _only(command, run[size:]))


def _is_safe(state: State, run: Sequence[Shot]) -> bool:
    """Tells whether the order cannot matter even if every attack hits, which is the worst case."""
    hits = [shot.attack for shot in run if shot.attack.can_harm]
    misses = [shot.attack for shot in run if not shot.attack.can_harm]
    return not (has_mixed_kind(run) or why_order_matters(state, hits, misses))


def _only(command: Fire, run: Sequence[Shot]) -> Fire | None:
    shots = Counter[str]()
    for shot in run:
        shots[shot.firer] += shot.shots
    update = {"firers": tuple(shots), "shots": dict(shots), "kinds": None, "hits": None, "stop_after": None}
    return command.model_copy(update=update) if run else None
