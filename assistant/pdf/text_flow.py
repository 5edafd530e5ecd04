"""Lays out text and tables that run down a column, and on to the next when it is full."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count

from assistant.pdf.fonts import Face
from assistant.pdf.pages import BLACK, GREY, LEADING, PALE, RULE, Align, Document, Page, Pen, Rect
from assistant.pdf.text_layout import text_width, wrap_text

Cell = str | Callable[[Page, Rect], None]
_PADDING = 0.04


@dataclass(frozen=True, slots=True)
class TableColumn:
    """A table's column. `share` is its relative width, and text that does not wrap is shrunk to fit."""

    head: str
    share: float = 1
    align: Align = "centre"
    face: Face = "plain"
    wraps: bool = False


class TextFlow:
    """Writes text and tables down a column of a page, and takes the next from `rooms` when it is full."""

    def __init__(self, rooms: Iterator[tuple[Page, Rect]], size: float = 9) -> None:
        self._rooms, self.size = rooms, size
        self.page, self.room = next(rooms)
        self.y = self.room.top

    @classmethod
    def across_pages(cls, document: Document, title: str, aside: str = "", size: float = 9) -> "TextFlow":
        pages = (document.page(title, aside) for _ in count())
        return cls(((page, page.body) for page in pages), size)

    @property
    def space_left(self) -> float:
        return self.room.bottom - self.y

    def ensure_space(self, height: float) -> bool:
        """Moves to the next column if this one has less than `height` left, and returns whether it did."""
        if height <= self.space_left + 1e-9 or self.y == self.room.top:
            return False
        self.page, self.room = next(self._rooms)
        self.y = self.room.top
        return True

    def take(self, height: float) -> Rect:
        """Reserves the next strip of that height, in a new column if need be."""
        self.ensure_space(height)
        self.y += height
        return Rect(self.room.left, self.y - height, self.room.width, height)

    def section(self, title: str, aside: str = "", keep: float = 0.5) -> None:
        """Prints a heading, with at least `keep` inches of what follows in the same column."""
        line = self.size * LEADING
        self.y += 0 if self.y == self.room.top else line * 0.7
        self.ensure_space(line * 1.5 + keep)
        box = self.take(line * 1.5)
        y, small = box.top + line * 0.55, self.size * 0.85
        used = min(text_width(aside, small), box.width * 0.6)
        self.page.text((box.left, y), title, self.size * 1.2, "bold", width=box.width - used - 0.1)
        self.page.text((box.right, y), aside, small, align="right", width=used, ink=GREY)
        self.page.line([(box.left, y + line * 0.65), (box.right, y + line * 0.65)], Pen(weight=0.9))

    def paragraph(self, text: str, lead: str = "", lead_width: float = 0, ink: float = BLACK) -> None:
        """Prints a wrapped paragraph. `lead` is a bold label in a margin to its left."""
        lines = wrap_text(text, self.room.width - lead_width, self.size)
        self.ensure_space(min(len(lines), 5) * self.size * LEADING)
        for row, line in enumerate(lines):
            box = self.take(self.size * LEADING)
            if lead and not row:
                self.page.text((box.left, box.centre[1]), lead, self.size, "bold", width=lead_width - 0.05)
            self.page.text((box.left + lead_width, box.centre[1]), line, self.size, ink=ink)
        self.y += self.size * LEADING * 0.3

    def table(
        self,
        columns: Sequence[TableColumn],
        rows: Iterable[Sequence[Cell]],
        height: float = 0,
        is_ruled: bool = False,
    ) -> None:
        """Prints a table, repeating its head on each page. `is_ruled` adds lines between the columns."""
        line = self.size * LEADING
        for index, row in enumerate(rows):
            lines = list(map(self._lines, columns, row, self._cells(columns, 0, 0)))
            tall = max(height, line * (max(map(len, lines)) + 0.15))
            if self.ensure_space(tall + (0 if index else line * 1.15)) or not index:
                self._head(columns)
            box = self.take(tall)
            places = self._cells(columns, box.top, tall)
            for column, cell, text, place in zip(columns, row, lines, places, strict=True):
                if callable(cell):
                    cell(self.page, place)
                self._write(place, text, column.align, column.face, self.size)
            uprights = places[1:] if is_ruled else []
            rules = [[(cell.left, box.top), (cell.left, box.bottom)] for cell in uprights]
            self.page.lines([[(box.left, box.bottom), (box.right, box.bottom)], *rules], Pen(RULE, 0.4))
        self.y += line * 0.3

    def grid(self, head: Sequence[str], rows: Sequence[Sequence[str]], pictures: Sequence[Cell] = ()) -> None:
        """Prints a table with columns as wide as their words. A row starts with any picture and its name."""
        widths, lead = [], 1.8 * self.size * LEADING * bool(pictures)
        for name, *cells in zip(head, *rows, strict=True):
            body = max((text_width(cell, self.size) for cell in cells), default=0)
            widths.append(max(text_width(name, self.size * 0.9, "bold"), body) + 2.5 * _PADDING)
        widths[0] = min(widths[0], max(self.room.width - lead - sum(widths[1:]), self.room.width / 2.4))
        first = TableColumn(head[0], widths[0], "left", wraps=True)
        columns = [first, *map(TableColumn, head[1:], widths[1:])]
        if pictures:
            self.table(
                [TableColumn("", lead), *columns],
                ([each, *row] for each, row in zip(pictures, rows, strict=True)),
            )
        else:
            self.table(columns, rows)

    def _cells(self, columns: Sequence[TableColumn], top: float, height: float) -> list[Rect]:
        scale = self.room.width / sum(column.share for column in columns)
        widths = [column.share * scale for column in columns]
        lefts = accumulate(widths, initial=self.room.left)
        return [Rect(left, top, width, height) for left, width in zip(lefts, widths, strict=False)]

    def _lines(self, column: TableColumn, cell: Cell, place: Rect) -> list[str]:
        if callable(cell):
            return [""]
        return wrap_text(cell, place.width - 2 * _PADDING, self.size, column.face) if column.wraps else [cell]

    def _head(self, columns: Sequence[TableColumn]) -> None:
        box = self.take(self.size * LEADING * 1.15)
        self.page.box(box, Pen(None, fill=PALE))
        for column, place in zip(columns, self._cells(columns, box.top, box.height), strict=True):
            self._write(place, [column.head], column.align, "bold", self.size * 0.9)

    def _write(self, place: Rect, lines: list[str], align: Align, face: Face, size: float) -> None:
        x = {"left": place.left + _PADDING, "centre": place.centre[0], "right": place.right - _PADDING}[align]
        for row, line in enumerate(lines):
            y = place.centre[1] + (row - (len(lines) - 1) / 2) * size * LEADING
            self.page.text((x, y), line, size, face, align=align, width=place.width - 2 * _PADDING + 1e-6)
