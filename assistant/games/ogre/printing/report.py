"""The battle report: the verdict and the map, luck, graphs and losses, and then each turn."""

from assistant.games.ogre.printing.board import draw_key
from assistant.games.ogre.printing.catalogue import PrintJob
from assistant.games.ogre.printing.report_figures import LEGEND_ROW, draw_battle, draw_graph, draw_legend
from assistant.games.ogre.report import luck
from assistant.games.ogre.report.history import BattleRecord
from assistant.games.ogre.report.summary import BattleReport, TurnReport, build_report
from assistant.games.ogre.rules.state import State
from assistant.pdf.flow import TableColumn, TextFlow
from assistant.pdf.pages import GREY, LEADING, Document, Rect
from assistant.pdf.text_layout import wrap_text

TURNS_ACROSS = 3
SMALL = 7
GRAPH_HEIGHT = 1.9
# Room under a map for a monster who stands on its edge.
OVERHANG = 0.13
MAX_EVENT_LINES = 30


def document(job: PrintJob) -> Document:
    record: BattleRecord = job.past
    report, end = build_report(record), record.state(len(record.steps) - 1)
    pages = Document(job.name, job.paper)
    flow = TextFlow.across_pages(pages, "Battle report", job.name)
    _verdict(flow, report)
    _whole_battle(flow, report, end)
    _luck(flow, report)
    _graphs(flow, report)
    _losses(flow, report)
    _turns(flow, report, record, end)
    return pages


def _small_print(flow: TextFlow, text: str) -> None:
    size, flow.size = flow.size, SMALL
    flow.paragraph(text, ink=GREY)
    flow.size = size


def _verdict(flow: TextFlow, report: BattleReport) -> None:
    box = flow.take(0.3)
    flow.page.text((box.left, box.centre[1]), report.headline, 15, "bold", width=box.width)
    flow.paragraph(report.standing)
    rows = [
        (each.figure.name, each.in_full, each.percent_vs_needed, f"{'✓' if each.is_kept else '✕'} {each.word}")
        for each in (report.verdict.tallies if report.verdict else ())
    ]
    columns = [TableColumn("What counts", align="left"), *map(TableColumn, ("Left", "Share", "Result"))]
    flow.table(columns, rows)


def _map_height(state: State, width: float, most: float) -> float:
    return min(most, width * state.bounds.height / state.bounds.width)


def _whole_battle(flow: TextFlow, report: BattleReport, end: State) -> None:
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
        _small_print(flow, "No move was made on the map, so there are no tracks.")


def _luck(flow: TextFlow, report: BattleReport) -> None:
    flow.section("Luck")
    for side in report.luck:
        flow.paragraph(f"{side.word}. {side.in_full}", side.side, 1.2)
    _small_print(flow, luck.NOTE)


def _graphs(flow: TextFlow, report: BattleReport) -> None:
    if report.graphs:
        flow.section("As each turn ended", keep=GRAPH_HEIGHT)
    for first in range(0, len(report.graphs), 2):
        for box, graph in zip(flow.take(GRAPH_HEIGHT).columns(2), report.graphs[first:], strict=False):
            draw_graph(flow.page, box, graph)


def _losses(flow: TextFlow, report: BattleReport) -> None:
    for losses in report.losses:
        grid = losses.grid
        flow.section(f"Losses: {grid.title}", keep=0.4)
        if grid.rows:
            flow.table([TableColumn(grid.head[0], 3, "left"), *map(TableColumn, grid.head[1:])], grid.rows)
        for remark in losses.remarks or ["No models."] * (not grid.rows):
            flow.paragraph(remark)


def _story(turn: TurnReport, width: float) -> list[str]:
    lines = [line for event in turn.events or ["No losses."] for line in wrap_text(event, width, SMALL)]
    return lines if len(lines) <= MAX_EVENT_LINES else [*lines[: MAX_EVENT_LINES - 1], "…"]


def _turns(flow: TextFlow, report: BattleReport, record: BattleRecord, end: State) -> None:
    """Turns in which nothing changed are left out, and so are the maps of a game played without one."""
    turns = [turn for turn in report.turns if turn.tracks or turn.events]
    width = flow.room.columns(TURNS_ACROSS)[0].width
    side = _map_height(end, width, 2.1) + OVERHANG if report.tracks else 0
    for first in range(0, len(turns), TURNS_ACROSS):
        row = turns[first : first + TURNS_ACROSS]
        stories = [_story(turn, width) for turn in row]
        height = 0.3 + side + max(map(len, stories)) * SMALL * LEADING
        if not first:
            flow.section("Turn by turn", keep=height)
        for box, turn, story in zip(flow.take(height).columns(TURNS_ACROSS), row, stories, strict=False):
            flow.page.text((box.left, box.top + 0.1), turn.title, 9, "bold")
            if side:
                room = Rect(box.left, box.top + 0.2, width, side - OVERHANG)
                state = record.state(turn.chapter.last)
                draw_battle(flow.page, room, state, turn.tracks, turn.wrecks, is_whole=False)
            for index, line in enumerate(story):
                y = box.top + 0.2 + side + (index + 0.5) * SMALL * LEADING
                flow.page.text((box.left, y), line, SMALL)
