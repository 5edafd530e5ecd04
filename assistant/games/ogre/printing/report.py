"""Prints the battle report: the verdict and the map, luck, graphs and losses, and then each turn."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat

from assistant.games.ogre.printing.board import draw_board, draw_key, draw_models
from assistant.games.ogre.printing.catalogue import PrintJob
from assistant.games.ogre.printing.silhouettes import silhouette_cell
from assistant.games.ogre.report import luck
from assistant.games.ogre.report.graphs import Graph
from assistant.games.ogre.report.history import BattleRecord
from assistant.games.ogre.report.summary import BattleReport, TurnReport, build_report
from assistant.games.ogre.report.tracks import MoveTrack, Wreck, tracks_to_label
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.victory.team_scores import team_scores
from assistant.geometry.plane import Point
from assistant.pdf.pages import GREY, LEADING, RULE, WHITE, Document, Page, Pen, Rect
from assistant.pdf.text_flow import TableColumn, TextFlow
from assistant.pdf.text_layout import wrap_text

DASHES = ((), (4, 1.8), (1.2, 1.8), (5, 1.6, 1.2, 1.6))
LEGEND_ROW = 0.16
TURNS_ACROSS = 3
SMALL = 7
GRAPH_HEIGHT = 1.9
# This much room is left under a map, for a monster who stands on its edge.
OVERHANG = 0.13
MAX_EVENT_LINES = 30


def document(job: PrintJob) -> Document:
    record = job.record
    assert record is not None
    report, end = build_report(record), record.state(len(record.steps) - 1)
    pages = Document(job.name, job.paper)
    flow = TextFlow.across_pages(pages, "Battle report", job.name)
    _print_verdict(flow, report)
    if end.tracking == "map" or report.tracks:
        _print_battle_map(flow, report, end)
    _print_score(flow, end)
    _print_luck(flow, report)
    _print_graphs(flow, report)
    _print_losses(flow, report)
    _print_turns(flow, report, record, end)
    return pages


def _small_print(flow: TextFlow, text: str) -> None:
    size, flow.size = flow.size, SMALL
    flow.paragraph(text, ink=GREY)
    flow.size = size


def _print_verdict(flow: TextFlow, report: BattleReport) -> None:
    box = flow.take(0.3)
    flow.page.text((box.left, box.centre[1]), report.headline, 15, "bold", width=box.width)
    flow.paragraph(report.status_line)
    rows = [
        (
            each.objective.name,
            each.in_full,
            each.percent_vs_needed,
            f"{'✓' if each.is_kept else '✕'} {each.word}",
        )
        for each in (report.verdict.objectives if report.verdict else ())
    ]
    columns = [TableColumn("What counts", align="left"), *map(TableColumn, ("Left", "Share", "Result"))]
    if rows:
        flow.table(columns, rows)


def _map_height(state: State, width: float, most: float) -> float:
    return min(most, width * state.bounds.height / state.bounds.width)


def _print_battle_map(flow: TextFlow, report: BattleReport, end: State) -> None:
    height = _map_height(end, flow.room.width, 5.1) + 0.3
    flow.ensure_space(height + 0.8)
    draw_battle(flow.page, flow.take(height).inset(0.06), end, report.tracks, report.wrecks, is_whole=True)
    flow.y += OVERHANG - 0.06
    flow.y = draw_key(flow.page, flow.take(0.2), end)
    if report.tracks:
        draw_legend(flow.page, flow.take(LEGEND_ROW), enumerate(side.name for side in end.scenario.sides), 4)
        key = "Thick tracks are monsters’ and Ogres’, numbered where a turn ended. ✕ is a model destroyed."
        _small_print(flow, key)
    elif report.turns[1:]:
        _small_print(flow, "No moves were made on the map, so none are drawn.")


def _print_score(flow: TextFlow, end: State) -> None:
    for team in team_scores(end):
        if team.lines:
            flow.section(f"Score: {team.name}", keep=0.6)
            rows = [*((line.words, str(line.points)) for line in team.lines), ("In all", str(team.points))]
            flow.table([TableColumn("For", 6, "left", wraps=True), TableColumn("Points")], rows, 0.2)


def _print_luck(flow: TextFlow, report: BattleReport) -> None:
    flow.section("Luck")
    for side in report.luck:
        flow.paragraph(f"{side.word}. {side.in_full}", side.side, 1.2)
    _small_print(flow, luck.NOTE)


def _print_graphs(flow: TextFlow, report: BattleReport) -> None:
    if report.graphs:
        flow.section("As each turn ended", keep=GRAPH_HEIGHT)
    for first in range(0, len(report.graphs), 2):
        for box, graph in zip(flow.take(GRAPH_HEIGHT).columns(2), report.graphs[first:], strict=False):
            draw_graph(flow.page, box, graph)


def _print_losses(flow: TextFlow, report: BattleReport) -> None:
    for losses in report.losses:
        table = losses.table
        flow.section(f"Losses: {table.title}", keep=0.4)
        if table.rows:
            columns = [
                TableColumn("", 0.35),
                TableColumn(table.head[0], 3, "left"),
                *map(TableColumn, table.head[1:]),
            ]
            pictures = chain(map(silhouette_cell, losses.pictures), repeat(""))
            flow.table(columns, ([next(pictures), *row] for row in table.rows), 0.22)
        for remark in losses.remarks or ["No models."] * (not table.rows):
            flow.paragraph(remark)


def _event_lines(turn: TurnReport, width: float) -> list[str]:
    events = filter(None, (turn.score, *(turn.events or ["No losses."])))
    lines = [line for event in events for line in wrap_text(event, width, SMALL)]
    return lines if len(lines) <= MAX_EVENT_LINES else [*lines[: MAX_EVENT_LINES - 1], "…"]


def _print_turns(flow: TextFlow, report: BattleReport, record: BattleRecord, end: State) -> None:
    """Prints each turn in which something changed, with a map unless the game was played without one."""
    turns = [turn for turn in report.turns if turn.tracks or turn.events or turn.score]
    width = flow.room.columns(TURNS_ACROSS)[0].width
    side = _map_height(end, width, 2.1) + OVERHANG if report.tracks else 0
    for first in range(0, len(turns), TURNS_ACROSS):
        row = turns[first : first + TURNS_ACROSS]
        stories = [_event_lines(turn, width) for turn in row]
        height = 0.3 + side + max(map(len, stories)) * SMALL * LEADING
        if not first:
            flow.section("Turn by turn", keep=height)
        for box, turn, story in zip(flow.take(height).columns(TURNS_ACROSS), row, stories, strict=False):
            flow.page.text((box.left, box.top + 0.1), turn.title, 9, "bold")
            if side:
                room = Rect(box.left, box.top + 0.2, width, side - OVERHANG)
                state = record.state(turn.span.last)
                draw_battle(flow.page, room, state, turn.tracks, turn.wrecks, is_whole=False)
            for index, line in enumerate(story):
                y = box.top + 0.2 + side + (index + 0.5) * SMALL * LEADING
                flow.page.text((box.left, y), line, SMALL)


def draw_battle(
    page: Page, box: Rect, state: State, tracks: Sequence[MoveTrack], wrecks: Iterable[Wreck], is_whole: bool
) -> None:
    drawn = draw_board(page, box, state, labels=is_whole)
    for track in sorted(tracks, key=lambda track: track.is_giant):
        points, dashes = [drawn.point(point) for point in track.points], DASHES[track.style]
        if track.is_giant:
            page.line(points, Pen(WHITE, 3.2))
        page.line(points, Pen(weight=1.8, dashes=dashes) if track.is_giant else Pen(GREY, 0.4, dashes=dashes))
    draw_models(page, drawn, state, labels=is_whole)
    for wreck in wrecks:
        _cross(page, drawn.point(wreck.at))
    for track in tracks_to_label(state, tracks, 0.24 / drawn.scale) if is_whole else ():
        end = drawn.point(track.points[-1])
        page.circle(end, 0.075, Pen(fill=WHITE))
        page.text(end, str(track.turn), 5.5, "bold", align="centre")


def _cross(page: Page, at: Point) -> None:
    (x, y), arm = at, 0.035
    strokes = [[(x - arm, y - arm), (x + arm, y + arm)], [(x - arm, y + arm), (x + arm, y - arm)]]
    page.lines(strokes, Pen(WHITE, 2.4))
    page.lines(strokes, Pen(weight=1.1))


def draw_legend(page: Page, box: Rect, names: Iterable[tuple[int, str]], columns: int) -> None:
    """Draws each name beside a sample of the line in its style."""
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
