"""Prints a side's units as a table: one row for each on the map, and otherwise one for each kind."""

from collections import Counter
from collections.abc import Iterator

from assistant.games.ogre.pictures import picture_of
from assistant.games.ogre.printing import model_text
from assistant.games.ogre.printing.silhouettes import silhouette_cell
from assistant.games.ogre.printing.tick_boxes import boxes_cell
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.victory.progress import points_of
from assistant.pdf.print_settings import PrintSettings
from assistant.pdf.text_flow import Cell, TableColumn, TextFlow

BOXES_IN_A_ROW = 12
_FIGURES = (
    TableColumn("Att", 0.33),
    TableColumn("Range", 0.56),
    TableColumn("Def", 0.36),
    TableColumn("Move", 0.88),
    TableColumn("Pts", 0.33),
)
_BY_UNIT = (
    TableColumn("Label", 0.54, "left", "bold"),
    TableColumn("", 0.38),
    TableColumn("Unit", 1.1, "left"),
    *_FIGURES,
    TableColumn("Disabled", 0.62),
    TableColumn("Lost", 0.58),
    TableColumn("From W", 0.58),
    TableColumn("From N", 0.58),
    TableColumn("Notes", 1.44, "left", wraps=True),
)
_BY_KIND = (
    TableColumn("", 0.56),
    TableColumn("Unit", 1.5, "left", "bold", wraps=True),
    *_FIGURES,
    TableColumn("Cross off each one lost", 2.1, "left"),
    TableColumn("Notes", 1.3, "left", wraps=True),
)


def print_force(flow: TextFlow, state: State, units: list[Unit]) -> None:
    paper = flow.page.paper
    if state.tracking == "map":
        flow.table(_BY_UNIT, (_unit_row(state, paper, unit) for unit in units), 0.215, is_ruled=True)
    else:
        kinds = ([unit for unit in units if unit.kind == kind] for kind in state.rules.units)
        rows = (row for alike in kinds if alike for row in _kind_rows(state, paper, alike))
        flow.table(_BY_KIND, rows, 0.36, is_ruled=True)


def _figures(state: State, paper: PrintSettings, unit: Unit, squads: int) -> list[str]:
    kind = state.kind(unit)
    return [
        str(kind.attack * squads or "–"),
        paper.exact(kind.range) if kind.range else "–",
        "–" if kind.laser or kind.is_off_board else str(kind.defence * squads),
        model_text.move_text(state, paper, unit),
    ]


def _unit_row(state: State, paper: PrintSettings, unit: Unit) -> list[Cell]:
    """Makes a unit's row. Infantry get a box for each squad that they have now."""
    kind = state.kind(unit)
    lost = unit.squads * (unit.status == "destroyed")
    return [
        unit.label,
        silhouette_cell(picture_of(state, unit.id)),
        f"{kind.word} × {unit.squads}" if kind.is_infantry else kind.name,
        *_figures(state, paper, unit, unit.squads),
        str(points_of(state.rules, [unit]) or "–"),
        boxes_cell(kind.is_vehicle, unit.is_active and unit.is_disabled, 0.13),
        boxes_cell(unit.squads, lost, 0.13),
        *model_text.position_text(paper, unit),
        model_text.condition_text(state, paper, unit),
    ]


def _kind_rows(state: State, paper: PrintSettings, alike: list[Unit]) -> Iterator[list[Cell]]:
    """Makes a kind's row, with a box for each unit or squad. Boxes that do not fit go on in more rows."""
    first, kind = alike[0], state.kind(alike[0])
    kept = [unit for unit in alike if unit.status in ("active", "left")]
    left = sum(unit.squads for unit in kept)
    fielded = state.squads_fielded.get(first.side, {}).get(first.kind, 0) if kind.is_infantry else len(alike)
    whole, conditions = max(left, fielded), Counter[str]()
    for unit in kept:
        conditions[model_text.condition_text(state, paper, unit)] += unit.squads
    notes = ". ".join(f"{count}: " * (count < left) + words for words, count in conditions.items() if words)
    start: list[Cell] = [
        silhouette_cell(picture_of(state, first.id)),
        f"{left} × {kind.counted_name}",
        *_figures(state, paper, first, 1),
        str(kind.points or "–"),
    ]
    for done in range(0, whole, BOXES_IN_A_ROW):
        boxes = min(BOXES_IN_A_ROW, whole - done)
        marks = boxes_cell(boxes, min(boxes, max(0, done + boxes - left)), 0.12, is_centred=False)
        yield [*[""] * len(start), marks, ""] if done else [*start, marks, notes]
