"""Draws boxes to tick or write in with a pencil."""

from collections.abc import Sequence
from itertools import groupby

from assistant.games.ogre.printing.silhouettes import draw_silhouette
from assistant.pdf.pages import BLACK, GREY, WHITE, Page, Pen, Rect
from assistant.pdf.text_flow import Cell, TextFlow

_SPENT = Pen(weight=0.5, fill=0.82)
_TAG = 0.8
_PICTURE = 1.08


def mark_box(page: Page, box: Rect, is_marked: bool, number: str = "") -> None:
    page.box(box, _SPENT if is_marked else Pen(weight=0.5))
    if is_marked:
        west, north, east, south = box.left, box.top, box.right, box.bottom
        page.lines([[(west, north), (east, south)], [(west, south), (east, north)]])
    page.text(box.centre, number, 7, align="centre", ink=GREY, backing=_SPENT.fill if is_marked else None)


def boxes_cell(count: int, marked: int, side: float = 0.15, is_centred: bool = True) -> Cell:
    """Makes a table cell of tick boxes, with `marked` crossed out, or text if they would not fit."""

    def draw(page: Page, cell: Rect) -> None:
        step, y = min(side + 0.04, (cell.width - 0.06) / max(count, 1)), cell.centre[1]
        if step < 0.1:
            page.text((cell.left + 0.04, y), f"{count - marked} of {count}", 8, width=cell.width)
            return
        left, size = cell.centre[0] - count * step / 2 if is_centred else cell.left + 0.03, step - 0.04
        for box in range(count):
            mark_box(page, Rect(left + box * step + 0.02, y - size / 2, size, size), box >= count - marked)

    return draw


def draw_move_track(flow: TextFlow, moves: Sequence[float], left: int, height: float) -> None:
    """GZ-35, OG-15: draws boxes to cross off from the top, beside the Move that they give.

    `moves` has the Move with one box left, with two, and so on. Many short stretches share their rows.
    """
    numbers = range(len(moves), 0, -1)
    stretches = [(move, list(run)) for move, run in groupby(numbers, lambda number: moves[number - 1])]
    longest = max(len(run) for _, run in stretches)
    side = (flow.room.width - _TAG) / (min(max(longest, 10), 24) if len(stretches) <= 12 else 20)
    row, x = flow.room, flow.room.right
    for move, run in stretches:
        if len(stretches) <= 12 or x + _TAG + len(run) * side > flow.room.right + 1e-6:
            row, x = flow.take(height), flow.room.left
        flow.page.box(tag := Rect(x, row.top, _TAG, height), Pen(WHITE, 0.5, BLACK))
        words = f"Move {flow.page.paper.exact(move)}"
        flow.page.text(tag.centre, words, 8, "bold", align="centre", width=_TAG - 0.08, ink=WHITE)
        x += _TAG
        for number in run:
            if x + side > row.right + 1e-6:
                row, x = flow.take(height), flow.room.left + _TAG
            mark_box(flow.page, Rect(x, row.top, side, height), number > left, str(number))
            x += side
    flow.y += 0.08


def draw_fields(flow: TextFlow, entries: Sequence[tuple[str, str, float]], picture: str = "") -> None:
    """Draws any silhouette, then boxes to write in. Each has a name, a value and a share of the width."""
    row, gap = flow.take(0.62), 0.08
    if picture:
        draw_silhouette(flow.page, Rect(row.left, row.top - 0.04, _PICTURE - gap, 0.6), picture)
        row = Rect(row.left + _PICTURE, row.top, row.width - _PICTURE, row.height)
    scale, x = (row.width - gap * (len(entries) - 1)) / sum(share for *_, share in entries), row.left
    for name, value, share in entries:
        box = Rect(x, row.top, share * scale, 0.52)
        flow.page.box(box, Pen(weight=0.9))
        flow.page.text((x + 0.06, box.top + 0.1), name, 7, width=box.width - 0.12, ink=GREY)
        flow.page.text((x + 0.06, box.top + 0.33), value, 14, "bold", width=box.width - 0.12)
        x = box.right + gap
