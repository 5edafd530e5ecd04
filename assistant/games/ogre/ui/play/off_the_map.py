"""Sorts the units that are in the tally, and not on the map, into the buttons that stand for them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.tally.alike import sets_of_alike, units_like
from assistant.games.ogre.ui.play.kind_counts import KindCount, count_by_kind
from assistant.games.ogre.ui.play.tally.conditions import condition_words


@dataclass(frozen=True, slots=True)
class TalliedGuns:
    """The ready guns of one kind that are off the map, and how many are `chosen` to fire.

    `part` names the weapon, if it is not the unit's own gun.
    """

    key: str
    kind: KindCount
    part: str
    chosen: int


def tallied_sets(state: State, units: Iterable[Unit]) -> list[tuple[KindCount, str]]:
    """Counts the like units that have no position, with words for each set if its kind has several."""
    sets = sets_of_alike(state, (unit for unit in units if not unit.at))
    kinds = Counter((each[0].side, each[0].kind) for each in sets)
    return [
        (
            count_by_kind(state, (unit.id for unit in each))[0],
            condition_words(state, each[0]) if kinds[each[0].side, each[0].kind] > 1 else "",
        )
        for each in sets
    ]


def next_in_tally(before: State, after: State, thing: str | None) -> str | None:
    """Finds another unit in the tally that was like this one, once it has gone or joined the map."""
    unit = before.units.get(thing or "")
    kin = units_like(before, unit) if unit and not unit.at else []
    later = (after.units[each.id] for each in kin if each.id in after.units and each is not unit)
    return next((each.id for each in later if each.is_active and not each.at), None)
