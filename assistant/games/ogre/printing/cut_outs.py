"""Draws tags, and lays out cards edge to edge, so that one cut serves two of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import shapely
from shapely import affinity

from assistant.geometry.plane import Point
from assistant.pdf.pages import BLACK, RULE, Page, Pen, Rect
from assistant.pdf.text_flow import TextFlow
from assistant.photos.tag_family import cells_of


@dataclass(frozen=True, slots=True)
class CutOut:
    """A card to cut out. `draw` is given its place on the page."""

    width: float
    height: float
    draw: Callable[[Page, Rect], None]


def lay_out(flow: TextFlow, cards: Iterable[CutOut], gap: float = 0) -> None:
    """Fills rows from the left. A card that is taller than its row starts the next."""
    row, x = flow.room, flow.room.right
    for card in cards:
        if x + card.width > row.right or card.height > row.height + 1e-9:
            row, x = flow.take(gap + card.height), flow.room.left
        box = Rect(x, row.top + gap, card.width, card.height)
        card.draw(flow.page, box)
        flow.page.box(box, Pen(RULE, 0.3))
        x += card.width + gap


def draw_tag(page: Page, number: int, centre: Point, size: float) -> None:
    """Draws a tag's black cells as one shape, so that no viewer or printer leaves a hairline between them."""
    rows = cells_of(number)
    black = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "0"]
    shape = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in black]).simplify(0)
    cell, left, top = size / len(rows), centre[0] - size / 2, centre[1] - size / 2
    page.shape(affinity.affine_transform(shape, [cell, 0, 0, cell, left, top]), Pen(None, fill=BLACK))


def draw_arrow(page: Page, tip: Point, length: float, pen: Pen) -> None:
    """Draws an arrowhead that points up the page."""
    x, y = tip
    corners = [(0, 0), (1.5, 1), (0.6, 1), (0, 0.6), (-0.6, 1), (-1.5, 1)]
    page.shape(shapely.Polygon([(x + right * length, y + down * length) for right, down in corners]), pen)
