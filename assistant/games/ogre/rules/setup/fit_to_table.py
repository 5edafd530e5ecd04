"""Fits a scenario to the players' own table and town. It is all a house rule.

The ground between the armies sets how many turns of fire an attacker must cross, so it keeps its depth while
it can. The set-up zones take up the difference. On a longer table they gain their ground at the very back, so
that the objectives are no further from the enemy. Sideways, everything is spread in proportion.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from assistant.engine.formatting import counted, percent
from assistant.engine.models import FrozenModel, raise_if_faults
from assistant.engine.objections import Refusal
from assistant.engine.text import inches, say
from assistant.games.ogre.rules.board.layout import Board
from assistant.games.ogre.rules.board.resize_towns import with_town_blocks
from assistant.games.ogre.rules.board.shapes import BoardGeometry
from assistant.games.ogre.rules.board.stretch_board import AxisStretch, Stretch, stretch_board
from assistant.games.ogre.rules.setup.scenario import OgreScenario, Side
from assistant.games.ogre.rules.setup.town_objectives import victory_for_town
from assistant.geometry.plane import Bounds, Edge

SHORTEST_SIDE, LONGEST_SIDE = 18, 240
MAX_TOWN_BLOCKS = 500
TableSide = Annotated[float, Field(ge=SHORTEST_SIDE, le=LONGEST_SIDE)]
_AXES: tuple[tuple[Edge, Edge], ...] = (("west", "east"), ("north", "south"))
# On a short table a zone gives up a third of its depth before the armies come closer, but keeps room for 4″.
_ZONE_SHARE, _SHALLOW_ZONE = 2 / 3, 4
# On a long table, only this many inches at the back of each zone are stretched.
_BACK = 0.5
_ANY_LENGTH = re.compile(r"\d\s*(?:″|”|\"|inch|cm\b)")
# This leaves out the end of a range or of a size, as in 3–4″ or 48 × 12″.
_PLAIN_LENGTH = re.compile(r"(?<![\d.–-])(?<!× )(?<!by )\d+(?:\.\d+)?″")


class OwnTable(FrozenModel):
    """The players' table: its two sides in inches, either way round, and the number of blocks in their town.

    What is left out is as the scenario has it. A scenario that has no town is not given one.
    """

    width: TableSide | None = None
    height: TableSide | None = None
    town_blocks: Annotated[int, Field(ge=0, le=MAX_TOWN_BLOCKS)] | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.width is None) != (self.height is None):
            missing = "height" if self.width else "width"
            raise_if_faults([((missing,), "is needed too, as a table has two sides")])
        return self


@dataclass(frozen=True, slots=True)
class FittedScenario:
    """A scenario on the players' table. `note` says what has changed, and is in its briefing too."""

    scenario: OgreScenario
    note: str = ""


def fit_to_table(scenario: OgreScenario, table: OwnTable | None, block_size: float) -> FittedScenario:
    """Fits a scenario to a table. Raises Refusal if the table has no room for the town."""
    return (table and _fit(scenario.packed, table, block_size)) or FittedScenario(scenario)


@lru_cache(maxsize=8)
def _fit(packed: bytes, table: OwnTable, block_size: float) -> FittedScenario | None:
    scenario = OgreScenario.model_validate_json(packed)
    old, new = scenario.board.bounds, _turned_to_suit(scenario, table)
    usual = _count_blocks(scenario.board, block_size)
    if new == old and (not usual or table.town_blocks in (None, usual)):
        return None
    board, sides, briefing, notes = scenario.board, scenario.sides, scenario.briefing, list[str]()
    if new != old:
        stretch = Stretch(*(_stretch_between(scenario, new, *edges) for edges in _AXES))
        sides = tuple(_moved_side(side, old, stretch) for side in sides)
        board = stretch_board(board, stretch, [model.at for side in sides for model in side.fixed])
        briefing = tuple(_briefing_for(scenario, sides))
        notes += _size_notes(scenario, stretch)
    share = min(1, new.width * new.height / (old.width * old.height))
    wanted = math.ceil(usual * share) if table.town_blocks is None or not usual else table.town_blocks
    board = with_town_blocks(board, wanted, block_size)
    blocks = _count_blocks(board, block_size)
    if blocks < wanted == table.town_blocks:
        room = f"On this table, {scenario.title} has room for {counted(blocks, 'town block')}, not {wanted}."
        raise Refusal("bad_setup", f"{room} Choose fewer buildings or a larger table.")
    data: dict[str, Any] = scenario.model_dump() | {
        "board": board,
        "sides": [side.model_dump() for side in sides],
    }
    if blocks != usual:
        data["victory"] = scenario.victory and victory_for_town(scenario.victory, blocks, usual)
        notes += _town_notes(scenario, blocks, usual, has_verdict=data["victory"] is not None)
        for each in (each for side in data["sides"] for each in side["reinforcements"] if not blocks):
            each["enters"] = "edge" if each["enters"] == "town" else each["enters"]
    note = " ".join(notes)
    data["briefing"] = [note, *(briefing or [scenario.summary])]
    return FittedScenario(OgreScenario.model_validate(data), note)


def _count_blocks(board: Board, block_size: float) -> int:
    return len(BoardGeometry(board, block_size).town)


def _is_fought_along(scenario: OgreScenario, edges: tuple[Edge, Edge]) -> bool:
    return {*edges} <= {side.edge for side in scenario.sides}


def _turned_to_suit(scenario: OgreScenario, table: OwnTable) -> Bounds:
    """Lays the table the way round that changes the board least, above all between the armies' edges."""
    old = scenario.board.bounds
    if table.width is None or table.height is None:
        return old
    across, down = (1 + 4 * _is_fought_along(scenario, edges) for edges in _AXES)

    def change(new: Bounds) -> float:
        wider, deeper = math.log(new.width / old.width), math.log(new.height / old.height)
        return across * wider**2 + down * deeper**2

    return min(Bounds(table.width, table.height), Bounds(table.height, table.width), key=change)


def _sets_up_in_zone(side: Side) -> bool:
    return side.has_army and side.enters == "set_up"


def _front_of(scenario: OgreScenario, edge: Edge) -> float:
    """Measures how far in from an edge the sides that hold it may start."""
    bounds, depths = scenario.board.bounds, [0.0]
    for side in (side for side in scenario.sides if side.edge == edge):
        points = [side.starts_at] if side.starts_at else []
        if _sets_up_in_zone(side):
            points += side.zone if isinstance(side.zone, tuple) else [bounds.point(edge, 0, side.zone)]
        depths += (bounds.depth(edge, at) for at in points)
    return max(depths)


def _stretch_between(scenario: OgreScenario, new: Bounds, near: Edge, far: Edge) -> AxisStretch:
    old_length, length = (bounds.depth(far, (0, 0)) for bounds in (scenario.board.bounds, new))
    first, last = _front_of(scenario, near), _front_of(scenario, far)
    gap, evenly = old_length - first - last, AxisStretch((0, old_length), (0, length))
    if length == old_length or gap <= 0 or not (first + last and _is_fought_along(scenario, (near, far))):
        return evenly
    scale = max((length - gap) / (first + last), min(_ZONE_SHARE, length / old_length))
    new_first, new_last = (max(_to_half_inch(old * scale), min(old, _SHALLOW_ZONE)) for old in (first, last))
    if new_first + new_last >= length:
        return evenly
    marks = {0: 0, first: new_first, old_length - last: length - new_last, old_length: length}
    if length > old_length:
        marks |= {_BACK: _BACK + new_first - first} if first > _BACK else {}
        marks |= {old_length - _BACK: length - _BACK - new_last + last} if last > _BACK else {}
    return AxisStretch(*zip(*sorted(marks.items()), strict=True))


def _to_half_inch(length: float) -> float:
    return round(length * 2) / 2


def _moved_side(side: Side, old: Bounds, stretch: Stretch) -> Side:
    def depth(before: float) -> float:
        return _to_half_inch(stretch.bounds.depth(side.edge, stretch.point(old.point(side.edge, 0, before))))

    changes: dict[str, Any] = {
        "starts_at": side.starts_at and stretch.point(side.starts_at),
        "fixed": tuple(model.model_copy(update={"at": stretch.point(model.at)}) for model in side.fixed),
    }
    if isinstance(side.zone, tuple):
        changes["zone"] = stretch.outline(side.zone)
    elif _sets_up_in_zone(side):
        changes["zone"] = depth(side.zone)
    if limit := side.forward_limit:
        changes["forward_limit"] = limit.model_copy(update={"rear_zone": depth(limit.rear_zone)})
    return side.model_copy(update=changes)


def _depths_of(sides: Sequence[Side]) -> Iterator[float]:
    for side in sides:
        if _sets_up_in_zone(side) and not isinstance(side.zone, tuple):
            yield side.zone
        if side.forward_limit:
            yield side.forward_limit.rear_zone


def _briefing_for(scenario: OgreScenario, sides: Sequence[Side]) -> Iterator[str]:
    """Puts the zones' new depths into the briefing, and warns of any length that it cannot account for."""
    pairs = set(zip(_depths_of(scenario.sides), _depths_of(sides), strict=True))
    depths: dict[str, str] = {
        inches(old, places=2): inches(new) for old, new in pairs if sum(each == old for each, _ in pairs) == 1
    }
    doubtful = [
        text
        for text in scenario.briefing
        if len(_ANY_LENGTH.findall(text)) > sum(each in depths for each in _PLAIN_LENGTH.findall(text))
    ]
    if doubtful:
        yield "Some distances below were written for a table of another size."
        yield from (
            say("On yours, {} may set up within {} of the {} edge.", side.name, inches(side.zone), side.edge)
            for side in sides
            if _sets_up_in_zone(side) and not isinstance(side.zone, tuple)
        )
    for text in scenario.briefing:
        yield text if text in doubtful else _PLAIN_LENGTH.sub(lambda found: depths[found[0]], text)


def _size_notes(scenario: OgreScenario, stretch: Stretch) -> Iterator[str]:
    bounds = stretch.bounds
    edges = "north and south" if bounds.width > bounds.height else "east and west"
    yield f"Fitted to your table{f', with its long edges {edges}' * (bounds.width != bounds.height)}."
    for (near, far), moved in zip(_AXES, (stretch.across, stretch.down), strict=True):
        start, end = _front_of(scenario, near), moved.before[-1] - _front_of(scenario, far)
        if _is_fought_along(scenario, (near, far)) and start < end:
            more = moved(end) - moved(start) - (end - start)
            if abs(more) > 0.5:
                how = f"{percent(abs(more) / (end - start))} {'further apart' if more > 0 else 'closer'}"
                yield f"The sides start {how} than usual, which may change the balance."
            elif moved.after[-1] == moved.before[-1]:
                yield "The sides start as far apart as usual."
            else:
                how = "deeper" if moved.after[-1] > moved.before[-1] else "shallower"
                yield f"The sides start as far apart as usual, from {how} set-up zones."
            return


def _town_notes(scenario: OgreScenario, blocks: int, usual: int, has_verdict: bool) -> Iterator[str]:
    if blocks:
        yield f"The town is {counted(blocks, 'block')}, not the usual {usual}."
        return
    yield "There is no town, so ignore all that is said of one."
    if scenario.victory and not has_verdict:
        yield "That leaves no verdict: play until you call the game."
    if any(each.enters == "town" for side in scenario.sides for each in side.reinforcements):
        yield "Reinforcements that would appear in it enter by their side’s edge."
