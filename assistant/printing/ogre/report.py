"""The battle report: the verdict and the map, luck, graphs and losses, and then each turn."""

from collections.abc import Sequence

from assistant.games.ogre.report import luck
from assistant.games.ogre.report.record import Record
from assistant.games.ogre.report.summary import Report, Turn, report_of
from assistant.games.ogre.state import State
from assistant.printing.lettering import Face, wrapped
from assistant.printing.ogre.board import draw_key
from assistant.printing.ogre.report_figures import LEGEND_ROW, draw_battle, draw_graph, draw_legend
from assistant.printing.paper import BLACK, GREY, LEADING, RULE, Box, Document, Pen

TURNS_ACROSS = 3
EVENT_SIZE = 7
MOST_EVENT_LINES = 30


class _Flow:
    """Hands out room down the page, and turns it when it is full."""

    def __init__(self, document: Document, aside: str) -> None:
        self._document, self._aside = document, aside
        self._turn_page()

    def _turn_page(self) -> None:
        self.page = self._document.page("Battle report", self._aside)
        self.y = self.page.body.top

    def keep(self, height: float) -> None:
        if self.y + height > self.page.body.bottom:
            self._turn_page()

    def take(self, height: float) -> Box:
        self.keep(height)
        self.y += height
        return Box(self.page.body.left, self.y - height, self.page.body.width, height)

    def write(self, text: str, size: float = 9, face: Face = "plain", ink: float = BLACK) -> None:
        for line in wrapped(text, self.page.body.width, size, face):
            box = self.take(size * LEADING)
            self.page.text((box.left, box.centre[1]), line, size, face, ink=ink)

    def heading(self, title: str, first_height: float = 0.6) -> None:
        """Never the last thing on a page."""
        self.keep(0.4 + first_height)
        self.y += 0.15 * (self.y > self.page.body.top)
        self.write(title, 12, "bold")

    def row(self, cells: Sequence[str], cell_width: float, face: Face = "plain") -> None:
        """The first cell takes the room that the others leave."""
        box = self.take(0.19)
        y, rest = box.centre[1], cell_width * (len(cells) - 1)
        self.page.text((box.left, y), cells[0], 8.5, face, width=box.width - rest)
        for index, cell in enumerate(reversed(cells[1:])):
            at = (box.right - index * cell_width, y)
            self.page.text(at, cell, 8.5, face, align="right", width=cell_width - 0.1)
        self.page.line([(box.left, box.bottom), (box.right, box.bottom)], Pen(RULE, 0.4))


def draw_report(document: Document, record: Record) -> None:
    report = report_of(record)
    end = record.state(report.turns[-1].chapter.last)
    flow = _Flow(document, record.name)
    _verdict(flow, report)
    _whole_battle(flow, report, end)
    _luck(flow, report)
    for first in range(0, len(report.graphs), 2):
        if not first:
            flow.heading("As each turn ended", 1.9)
        for box, graph in zip(flow.take(1.9).columns(2), report.graphs[first : first + 2], strict=False):
            draw_graph(flow.page, box, graph)
    _losses(flow, report)
    _turns(flow, report, record, end)


def _verdict(flow: _Flow, report: Report) -> None:
    flow.write(report.headline, 15, "bold")
    flow.write(report.standing, ink=GREY)
    flow.y += 0.05
    for tally in report.verdict.tallies if report.verdict else ():
        needs = tally.figure.percent
        share = f"{tally.percent}%, needs {needs}%" if needs and tally.whole > 1 else ""
        flow.row(
            (tally.figure.name, tally.in_full, share, f"{'✓' if tally.is_kept else '✕'} {tally.word}"), 1.6
        )


def _map_height(state: State, width: float, most: float) -> float:
    return min(most, width * state.bounds.height / state.bounds.width)


def _whole_battle(flow: _Flow, report: Report, end: State) -> None:
    flow.y += 0.1
    flow.keep(6.2)
    box = flow.take(_map_height(end, flow.page.body.width, 5.2) + 0.25)
    draw_battle(flow.page, box.inset(0.04), end, report.tracks, report.wrecks, is_whole=True)
    flow.y = draw_key(flow.page, flow.take(0.2), end)
    if report.tracks:
        box = flow.take(LEGEND_ROW)
        draw_legend(flow.page, box, enumerate(side.name for side in end.scenario.sides), 4)
        key = "Thick tracks are monsters’ and Ogres’, numbered where a turn ended. ✕ is a model destroyed."
        flow.write(key, 7, ink=GREY)
    elif report.turns[1:]:
        flow.write("No move was made on the map, so there are no tracks.", 7, ink=GREY)


def _luck(flow: _Flow, report: Report) -> None:
    flow.heading("Luck")
    for side in report.luck:
        flow.keep(0.4)
        flow.write(f"{side.side}: {side.word.lower()}", face="bold")
        if side.attacks:
            flow.write(side.in_full)
    flow.y += 0.04
    flow.write(luck.NOTE, 7, ink=GREY)


def _losses(flow: _Flow, report: Report) -> None:
    flow.heading("Losses")
    for losses in report.losses:
        grid = losses.grid
        flow.keep(0.6)
        flow.row((grid.title, *(grid.head[1:] if grid.rows else ())), 0.9, "bold")
        for row in grid.rows:
            flow.row(row, 0.9)
        flow.y += 0.04
        for remark in losses.remarks or ["No models."] * (not grid.rows):
            flow.write(remark, 8.5)
        flow.y += 0.08


def _story(turn: Turn, width: float) -> list[str]:
    lines = [line for event in turn.events or ["No losses."] for line in wrapped(event, width, EVENT_SIZE)]
    return lines if len(lines) <= MOST_EVENT_LINES else [*lines[: MOST_EVENT_LINES - 1], "…"]


def _turns(flow: _Flow, report: Report, record: Record, end: State) -> None:
    """Turns in which nothing changed are left out, and so are the maps of a game played without one."""
    turns = [turn for turn in report.turns if turn.tracks or turn.events]
    width = flow.page.body.columns(TURNS_ACROSS)[0].width
    side = _map_height(end, width, 2.1) + 0.05 if report.tracks else 0
    for first in range(0, len(turns), TURNS_ACROSS):
        row = turns[first : first + TURNS_ACROSS]
        stories = [_story(turn, width) for turn in row]
        height = 0.3 + side + max(map(len, stories)) * EVENT_SIZE * LEADING
        if not first:
            flow.heading("Turn by turn", height)
        for box, turn, story in zip(flow.take(height).columns(TURNS_ACROSS), row, stories, strict=False):
            flow.page.text((box.left, box.top + 0.1), turn.title, 9, "bold")
            if side:
                room, state = (
                    Box(box.left, box.top + 0.2, width, side - 0.05),
                    record.state(turn.chapter.last),
                )
                draw_battle(flow.page, room, state, turn.tracks, turn.wrecks, is_whole=False)
            for index, line in enumerate(story):
                y = box.top + 0.2 + side + (index + 0.5) * EVENT_SIZE * LEADING
                flow.page.text((box.left, y), line, EVENT_SIZE)
