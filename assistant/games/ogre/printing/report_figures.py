"""The battle report's maps and graphs. A side's lines are known by their dashes."""

from collections.abc import Iterable, Sequence

from assistant.games.ogre.printing.board import DrawnBoard, draw_board, draw_models
from assistant.games.ogre.report.graphs import Graph
from assistant.games.ogre.report.tracks import MoveTrail, Wreck, trails_to_label
from assistant.games.ogre.rules.state import State
from assistant.geometry.plane import Point
from assistant.pdf.pages import GREY, RULE, WHITE, Page, Pen, Rect

DASHES = ((), (4, 1.8), (1.2, 1.8), (5, 1.6, 1.2, 1.6))
LEGEND_ROW = 0.16


def draw_battle(
    page: Page, box: Rect, state: State, tracks: Sequence[MoveTrail], wrecks: Iterable[Wreck], is_whole: bool
) -> DrawnBoard:
    drawn = draw_board(page, box, state, labels=is_whole)
    for track in sorted(tracks, key=lambda track: track.is_giant):
        points, dashes = [drawn.point(point) for point in track.points], DASHES[track.style]
        if track.is_giant:
            page.line(points, Pen(WHITE, 3.2))
        page.line(points, Pen(weight=1.8, dashes=dashes) if track.is_giant else Pen(GREY, 0.4, dashes=dashes))
    draw_models(page, drawn, state, labels=is_whole)
    for wreck in wrecks:
        _cross(page, drawn.point(wreck.at))
    for track in trails_to_label(state, tracks, 0.24 / drawn.scale) if is_whole else ():
        end = drawn.point(track.points[-1])
        page.circle(end, 0.075, Pen(fill=WHITE))
        page.text(end, str(track.turn), 5.5, "bold", align="centre")
    return drawn


def _cross(page: Page, at: Point) -> None:
    (x, y), arm = at, 0.035
    strokes = [[(x - arm, y - arm), (x + arm, y + arm)], [(x - arm, y + arm), (x + arm, y - arm)]]
    page.lines(strokes, Pen(WHITE, 2.4))
    page.lines(strokes, Pen(weight=1.1))


def draw_legend(page: Page, box: Rect, names: Iterable[tuple[int, str]], columns: int) -> None:
    """Each name beside a line in its style."""
    width = box.width / columns
    for index, (style, name) in enumerate(names):
        x, y = box.left + index % columns * width, box.top + (index // columns + 0.5) * LEGEND_ROW
        page.line([(x, y), (x + 0.32, y)], Pen(weight=1.4, dashes=DASHES[style]))
        page.text((x + 0.38, y), name, 7, width=width - 0.45)


def draw_graph(page: Page, box: Rect, graph: Graph) -> None:
    page.text((box.left, box.top + 0.08), graph.title, 9, "bold")
    names = [(series.style, series.name) for series in graph.series]
    draw_legend(page, Rect(box.left, box.top + 0.17, box.width, 0), names, 2)
    top = box.top + 0.27 + LEGEND_ROW * -(-len(names) // 2)
    plot = Rect(box.left + 0.35, top, box.width - 0.45, box.bottom - top - 0.3)

    def place(across: float, up: float) -> Point:
        return (plot.left + across * plot.width, plot.bottom - up * plot.height)

    for level in graph.levels:
        up = level / graph.levels[-1]
        page.line([place(0, up), place(1, up)], Pen(RULE, 0.4))
        page.text((plot.left - 0.06, place(0, up)[1]), str(level), 7, align="right", width=0.3, ink=GREY)
    for tick in graph.ticks:
        at = (place(graph.x_of(tick), 0)[0], plot.bottom + 0.11)
        page.text(at, str(tick or "Start"), 7, align="centre", ink=GREY)
    for series in graph.series:
        page.line([place(*at) for at in graph.points(series)], Pen(weight=1.4, dashes=DASHES[series.style]))
