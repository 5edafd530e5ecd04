"""Draws a game's board on a page, in greys and hatching, with north at the top."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.engine.text import CM_PER_INCH, inches
from assistant.games.ogre.rules.map_facts import footprint
from assistant.games.ogre.rules.side_colours import armies
from assistant.games.ogre.rules.state import State
from assistant.geometry.plane import Point
from assistant.pdf.pages import BLACK, GREY, WHITE, Page, Pen, Rect
from assistant.pdf.text_layout import text_width

AREAS = {
    "hill": Pen(0.45, 0.6, 0.95),
    "woods": Pen(0.4, 0.5, 0.9, hatch="oo"),
    "swamp": Pen(0.4, 0.5, WHITE, (2, 1.5), hatch="..."),
    "water": Pen(0.3, 0.6, 0.86, hatch="---", hatch_ink=0.65),
    "town": Pen(0.4, 0.4, 0.84),
    "rubble": Pen(0.3, 0.4, WHITE, hatch="xxxx", hatch_ink=0.3),
    "crater": Pen(BLACK, 0.8, 0.7),
    "clear": Pen(None, fill=WHITE),
}
LINES = {
    "stream": [Pen(0.6, 2.2)],
    "ridge": [Pen(0.25, 3.5, dashes=(0.6, 1.8)), Pen(0.25, 0.7)],
    "road": [Pen(0.25, 3.2), Pen(WHITE, 2.2)],
    "rail": [Pen(BLACK, 4, dashes=(0.5, 2.5)), Pen(BLACK, 1)],
}
CLIFF = Pen(0.2, 2.6, dashes=(0.8, 1.2))
DAMAGED = Pen(0.3, 0.4, WHITE, hatch="////", hatch_ink=0.3)
STRUCTURE = Pen(BLACK, 0.9, 0.55)
SCALE_ROOM = 0.16


@dataclass(frozen=True, slots=True)
class DrawnBoard:
    """The place of a board on a page. `scale` is inches of paper for each inch of table."""

    box: Rect
    scale: float

    def point(self, at: Point) -> Point:
        return (self.box.left + at[0] * self.scale, self.box.top + at[1] * self.scale)

    def shape(self, shape: BaseGeometry) -> BaseGeometry:
        return shapely.transform(shape, lambda points: points * self.scale + (self.box.left, self.box.top))


def draw_board(page: Page, box: Rect, state: State, labels: bool = True) -> DrawnBoard:
    """Draws the board as large as fits, at the top of the box. `labels` adds the scale and the names."""
    board, edge = state.scenario.board, SCALE_ROOM if labels else 0
    scale = min((box.width - edge) / board.width, (box.height - edge) / board.height)
    left = box.left + edge + (box.width - edge - board.width * scale) / 2
    drawn = DrawnBoard(Rect(left, box.top + edge, board.width * scale, board.height * scale), scale)
    with page.clipped(drawn.box):
        _draw_terrain(page, drawn, state)
        _draw_buildings(page, drawn, state)
    page.box(drawn.box, Pen(weight=1))
    if labels:
        _draw_scale(page, drawn, state)
        _draw_names(page, drawn, state)
    return drawn


def draw_models(page: Page, drawn: DrawnBoard, state: State, labels: bool = True) -> None:
    """Draws the models on a printed board: monsters in black, the first army in white and others darker."""
    with page.clipped(drawn.box.inset(-0.12)):
        for monster in state.monsters.values():
            if monster.at and not monster.has_left and (shape := footprint(state, monster)):
                page.shape(drawn.shape(shape), Pen(fill=WHITE if monster.is_dead else BLACK))
                if labels:
                    draw_caption(page, drawn, monster.at, state.name(monster.id), -0.13)
        for unit in state.units.values():
            if unit.at and unit.is_hulk:
                page.text(drawn.point(unit.at), "✕", 6, align="centre")
            elif unit.at and unit.is_active and not unit.rides:
                fill = (WHITE, BLACK, 0.78, 0.4)[armies(state).index(unit.side)]
                x, y = drawn.point(unit.at)
                width = min(text_width(unit.label, 5, "bold"), 0.4) + 0.04 if labels else 0.05
                height = 0.1 if labels else 0.05
                page.box(Rect(x - width / 2, y - height / 2, width, height), Pen(weight=0.5, fill=fill))
                if labels:
                    ink = WHITE if fill < 0.5 else BLACK
                    page.text((x, y), unit.label, 5, "bold", align="centre", width=0.4, ink=ink)


def draw_key(page: Page, box: Rect, state: State) -> float:
    """Draws the key to this board's terrain from the top of the box, and returns the y below it."""
    ground = state.ground
    kinds: set[str] = {kind for kind, _ in ground.pieces} | set(state.ruins.values())
    kinds |= {"crater"} if any(crater.at for crater in state.craters) else set()
    kinds |= {"cliff"} if any(hill.is_cliff for hill in ground.hills) else set()
    kinds |= {"structure"} if ground.structures else set()
    areas, lines = AREAS | {"damaged": DAMAGED, "structure": STRUCTURE}, LINES | {"cliff": [CLIFF]}
    x, y = box.left, box.top + 0.08
    for kind in [kind for kind in (*areas, *lines) if kind in kinds - {"clear"}]:
        width = 0.42 + text_width(kind, 7)
        if x + width > box.right:
            x, y = box.left, y + 0.2
        if kind in areas:
            page.box(Rect(x, y - 0.07, 0.24, 0.14), areas[kind])
        for pen in lines.get(kind, ()):
            page.line([(x, y), (x + 0.24, y)], pen)
        page.text((x + 0.29, y), kind, 7)
        x += width
    return y + 0.12


def _draw_terrain(page: Page, drawn: DrawnBoard, state: State) -> None:
    ground = state.ground
    for hill in ground.hills:
        page.shape(drawn.shape(hill.shape), Pen(0.45, 0.6, 0.99 - 0.04 * min(hill.level, 5)))
    for kind, shape in ground.areas:
        page.shape(drawn.shape(shape), AREAS[kind])
    for block in ground.town.values():
        page.shape(drawn.shape(block.shape), Pen(0.5, 0.3))
    for hill in ground.hills:
        page.shape(drawn.shape(hill.shape), CLIFF if hill.is_cliff else Pen(0.45, 0.6))
    for name, pens in LINES.items():
        for pen in pens:
            page.shape(drawn.shape(shapely.MultiLineString(ground.lines(name))), pen)


def _draw_buildings(page: Page, drawn: DrawnBoard, state: State) -> None:
    ground = state.ground
    for bridge in ground.bridges.values():
        for pen in (Pen(BLACK, 5.5), Pen(WHITE, 3)):
            page.line([drawn.point(end) for end in bridge.points], pen)
    for block, ruin in state.ruins.items():
        if block in ground.outlines:
            page.shape(drawn.shape(ground.outlines[block]), AREAS["rubble"] if ruin == "rubble" else DAMAGED)
    for crater in state.craters:
        if crater.at:
            radius = state.rules.blast.crater_radius * drawn.scale
            page.circle(drawn.point(crater.at), radius, AREAS["crater"])
    for structure, points in state.structure_points.items():
        page.shape(drawn.shape(ground.outlines[structure]), STRUCTURE if points else AREAS["rubble"])


def _draw_scale(page: Page, drawn: DrawnBoard, state: State) -> None:
    """Draws grid lines measured from the north-west corner, as positions are."""
    board, box, is_metric = state.scenario.board, drawn.box, page.paper.unit == "cm"
    inch = CM_PER_INCH if is_metric else 1
    steps = (10, 20, 50, 100, 1000) if is_metric else (3, 6, 12, 24, 48, 240)
    step = next((step for step in steps if step / inch * drawn.scale >= 0.42), steps[-1])
    for mark in range(step, int(max(board.width, board.height) * inch) + 1, step):
        x, y = drawn.point((mark / inch, mark / inch))
        name = f"{mark} cm" if is_metric else inches(mark)
        if x < box.right - 0.17:
            page.line([(x, box.top), (x, box.bottom)], Pen(0.6, 0.3, dashes=(0.5, 2)))
            page.text((x, box.top - 0.08), name, 6, align="centre", ink=GREY)
        if y < box.bottom - 0.17:
            page.line([(box.left, y), (box.right, y)], Pen(0.6, 0.3, dashes=(0.5, 2)))
            page.text((box.left - 0.08, y), name, 6, align="centre", ink=GREY, angle=90)
    page.text((box.left, box.top - 0.08), "N↑", 6, "bold")


def _draw_names(page: Page, drawn: DrawnBoard, state: State) -> None:
    ground = state.ground
    for hill in ground.hills:
        if hill.label_at:
            page.text(drawn.point(hill.label_at), f"▲{hill.level}", 6, align="centre", ink=GREY)
    for block in ground.town.values():
        west, north, east, south = block.shape.bounds
        if (east - west) * drawn.scale >= text_width(block.label, 5) and (south - north) * drawn.scale > 0.09:
            backing = WHITE if block.id in state.ruins else None
            page.text(drawn.point(block.centre), block.label, 5, align="centre", ink=0.2, backing=backing)
    for structure in ground.structures.values():
        foot = (ground.centre_of(structure.id)[0], ground.outlines[structure.id].bounds[3])
        draw_caption(page, drawn, foot, structure.name, 0.07)


def draw_caption(page: Page, drawn: DrawnBoard, at: Point, name: str, below: float) -> None:
    """Writes a name near a point of the board, keeping it inside the map."""
    box, (x, y) = drawn.box, drawn.point(at)
    half = min(text_width(name, 6, "bold"), 1.5) / 2 + 0.04
    x = min(max(x, box.left + half), box.right - half) if box.width > 2 * half else box.centre[0]
    y = min(max(y + below, box.top + 0.07), box.bottom - 0.07)
    page.text((x, y), name, 6, "bold", align="centre", width=1.5, backing=WHITE)
