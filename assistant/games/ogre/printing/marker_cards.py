"""Draws the markers that lie on a board's corners and edges, and a plan of where they go."""

from assistant.games.ogre.printing.cut_outs import CutOut, draw_arrow, draw_tag
from assistant.games.ogre.rules.board.tags import MARKER_INSET, BoardMarker
from assistant.geometry.plane import Bounds
from assistant.pdf.pages import BLACK, GREY, PALE, RULE, Page, Pen, Rect

SIDE = 2 * MARKER_INSET
WORDS_STRIP = 0.35
BAND = 0.045


def marker_card(marker: BoardMarker) -> CutOut:
    """Makes a marker. Its words are on a side that faces into the board, and a grey band along its edges."""

    def draw(page: Page, box: Rect) -> None:
        has_words_above = "south" in marker.edges
        x, y = box.centre[0], box.top + MARKER_INSET + WORDS_STRIP * has_words_above
        draw_tag(page, marker.number, (x, y), marker.size)
        bands = {
            "north": Rect(box.left, box.top, box.width, BAND),
            "east": Rect(box.right - BAND, box.top, BAND, box.height),
            "south": Rect(box.left, box.bottom - BAND, box.width, BAND),
            "west": Rect(box.left, box.top, BAND, box.height),
        }
        for edge in marker.edges:
            page.box(bands[edge], Pen(None, fill=RULE))
        where = "Grey sides on the board’s edges"
        if not marker.edges[1:]:
            band, runs_east = bands[marker.edges[0]], marker.edges[0] in ("north", "south")
            mark = (
                Rect(x - BAND, band.top, 2 * BAND, BAND)
                if runs_east
                else Rect(band.left, y - BAND, BAND, 2 * BAND)
            )
            page.box(mark, Pen(None, fill=BLACK))
            along, start = (marker.at[0], "west") if runs_east else (marker.at[1], "north")
            where = f"Black mark {page.paper.exact(along)} from the {start}"
        top = box.top + 0.04 if has_words_above else box.bottom - WORDS_STRIP - 0.05
        page.text((box.left + 0.15, top + 0.09), marker.name, 12, "bold", width=1.85)
        page.text((box.left + 0.15, top + 0.27), where, 8, width=1.85)
        draw_arrow(page, (box.right - 0.33, top + 0.03), 0.13, Pen(None, fill=BLACK))
        page.text((box.right - 0.33, top + 0.27), "North", 8, "bold", align="centre")

    return CutOut(SIDE, SIDE + WORDS_STRIP, draw)


def draw_plan(page: Page, box: Rect, bounds: Bounds, markers: list[BoardMarker]) -> None:
    """Draws the board, as large as fits, with a square for each marker."""
    room = box.inset(0.2)
    scale = min(room.width / bounds.width, room.height / bounds.height)
    width, height = bounds.width * scale, bounds.height * scale
    board = Rect(room.centre[0] - width / 2, room.top, width, height)
    page.box(board, Pen(GREY, fill=PALE))
    for marker in markers:
        x, y = (board.left + marker.at[0] * scale, board.top + marker.at[1] * scale)
        side = max(SIDE * scale, 0.05)
        page.box(Rect(x - side / 2, y - side / 2, side, side), Pen(None, fill=BLACK))
    page.text((board.centre[0], board.top - 0.1), "North", 8, "bold", align="centre")
    size = f"{page.paper.exact(bounds.width)} by {page.paper.exact(bounds.height)}"
    page.text((board.centre[0], board.bottom + 0.12), size, 8, align="centre")
