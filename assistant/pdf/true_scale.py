"""Prints at true scale, with bars to check the printer, and tiles for what is larger than a page."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count, product

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.engine.text import CM_PER_INCH
from assistant.geometry.grid_map import label_at
from assistant.geometry.plane import Point
from assistant.pdf.pages import BLACK, GREY, WHITE, Document, Page, Pen, Rect
from assistant.pdf.print_settings import PrintSettings
from assistant.pdf.text_flow import TextFlow

OVERLAP = 0.25
MARK = 0.07
CLEARANCE = 0.1
JOINING = (
    "Cut each tile along its dashed top and left lines, lay it on its neighbours so that the round marks "
    "and the lines meet, and tape it."
)


def scale_check_page(document: Document, title: str, aside: str = "", is_landscape: bool = False) -> Page:
    """Adds a page with a 1″ bar at its foot, and a longer one that shows a small error better."""
    page = document.page(title, aside, is_landscape)
    x, y = page.body.left, page.body.bottom - 0.07
    is_metric = page.paper.unit == "cm"
    bars = [(1, "2.54 cm"), (5 / CM_PER_INCH, "5 cm")] if is_metric else [(1, "1″"), (3, "3″")]
    for length, name in bars:
        page.box(Rect(x, y - 0.035, length, 0.07), Pen(None, fill=BLACK))
        x += length + 0.06
        x += page.text((x, y), name, 8, "bold") + 0.2
    words = "Check the bars. Print at 100%."
    page.text((page.body.right, y), words, 8, align="right", width=page.body.right - x)
    page.body = replace(page.body, height=page.body.height - 0.25)
    return page


def scale_check_flow(
    document: Document, title: str, aside: str = "True scale", is_landscape: bool = False
) -> TextFlow:
    pages = (scale_check_page(document, title, aside, is_landscape) for _ in count())
    return TextFlow((page, page.body) for page in pages)


@dataclass(frozen=True, slots=True)
class Tile:
    """One page of a large drawing. `box` is its own part, and it overlaps the tiles right and below."""

    column: int
    row: int
    box: Rect

    @property
    def name(self) -> str:
        return label_at(self.column, self.row)


def tiles_of(shape: BaseGeometry, paper: PrintSettings) -> list[Tile]:
    """Lists, row by row, the tiles that have any of the shape on them."""
    room = scale_check_page(Document("", paper), "Tile").body
    west, north, east, south = shape.bounds
    if east - west < room.width and (slack := room.height - (south - north)) > 0.02:
        top = north - min(CLEARANCE, slack / 2)
        return [Tile(0, 0, replace(room, left=(west + east - room.width) / 2, top=top))]
    west, north, east, south = west - CLEARANCE, north - CLEARANCE, east + CLEARANCE, south + CLEARANCE
    width, height = room.width - OVERLAP, room.height - OVERLAP
    columns, rows = math.ceil((east - west) / width), math.ceil((south - north) / height)
    if columns == 1:
        west = (west + east - width) / 2
    tiles = [
        Tile(column, row, Rect(west + column * width, north + row * height, width, height))
        for row, column in product(range(rows), range(columns))
    ]
    return [
        tile
        for tile in tiles
        if shape.intersects(shapely.box(tile.box.left, tile.box.top, tile.box.right, tile.box.bottom))
    ]


def print_tiles(
    document: Document, title: str, tiles: list[Tile], draw: Callable[[Page, Point], None]
) -> None:
    """Adds a page for each tile, and calls `draw` with the place of the drawing's (0, 0) on that page."""
    for tile in tiles:
        page = scale_check_page(document, title, f"Tile {tile.name}" if len(tiles) > 1 else "True scale")
        with page.clipped(page.body):
            draw(page, (page.body.left - tile.box.left, page.body.top - tile.box.top))
        if len(tiles) > 1:
            _alignment_marks(page, tile, tiles)


def _alignment_marks(page: Page, tile: Tile, tiles: list[Tile]) -> None:
    own = Rect(page.body.left, page.body.top, tile.box.width, tile.box.height)
    page.box(own, Pen(GREY, 0.4, dashes=(4, 3)))
    for x, y in product((own.left, own.centre[0], own.right), (own.top, own.centre[1], own.bottom)):
        if (x, y) != own.centre:
            page.circle((x, y), MARK, Pen(weight=0.4))
            page.lines([[(x - 0.11, y), (x + 0.11, y)], [(x, y - 0.11), (x, y + 0.11)]], Pen(weight=0.4))
    for other in tiles:
        words = f"{other.name} covers this strip"
        if (other.column, other.row) == (tile.column + 1, tile.row):
            at = (own.right + OVERLAP / 2, own.top + own.height / 4)
            page.text(at, words, 7, align="centre", ink=GREY, angle=90, backing=WHITE)
        if (other.column, other.row) == (tile.column, tile.row + 1):
            at = (own.left + own.width / 4, own.bottom + OVERLAP / 2)
            page.text(at, words, 7, align="centre", ink=GREY, backing=WHITE)
