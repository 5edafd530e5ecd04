"""Reads the text and paths of a PDF, in inches from each page's top left corner."""

import io
from dataclasses import dataclass, field
from functools import cache

from pypdf import PdfReader


@dataclass
class DrawnPath:
    """A path drawn on a page. `points` lie on the line, and `clip` is (left, top, right, bottom).

    `starts` are the places in `points` at which the pen was lifted. `fill` is a grey from 0 to 1, or None.
    """

    points: list
    is_curved: bool
    weight: float
    clip: tuple | None
    starts: list
    fill: float | None

    @property
    def bounds(self):
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def size(self):
        left, top, right, bottom = self.bounds
        return right - left, bottom - top

    @property
    def centre(self):
        left, top, right, bottom = self.bounds
        return (left + right) / 2, (top + bottom) / 2


@dataclass
class Sheet:
    width: float
    height: float
    paths: list = field(default_factory=list)

    text: str = ""


def _read(page):
    sheet = Sheet(float(page.mediabox.width) / 72, float(page.mediabox.height) / 72)
    pens, points, curves, starts = [{"weight": 1, "clip": None, "fill": 0}], [], [], []

    def place(x, y, cm):
        return (x * cm[0] + y * cm[2] + cm[4]) / 72, sheet.height - (x * cm[1] + y * cm[3] + cm[5]) / 72

    def on_operator(operator, figures, cm, _tm):
        if operator in (b"m", b"l", b"c"):
            starts.extend([len(points)] * (operator == b"m"))
            points.append(place(*figures[-2:], cm))
            curves.append(operator == b"c")
        elif operator in (b"S", b"f", b"B", b"n"):
            if points:
                pen = pens[-1] if operator in (b"f", b"B") else pens[-1] | {"fill": None}
                sheet.paths.append(DrawnPath(points[:], any(curves), starts=starts[:], **pen))
            del points[:], curves[:], starts[:]
        elif operator == b"re":
            x, y, width, height = figures
            pens[-1]["clip"] = (*place(x, y + height, cm), *place(x + width, y, cm))
        elif operator == b"w":
            pens[-1]["weight"] = float(figures[0])
        elif operator in (b"g", b"rg"):
            pens[-1]["fill"] = float(sum(figures)) / len(figures)
        elif operator == b"q":
            pens.append(dict(pens[-1]))
        elif operator == b"Q":
            pens.pop()

    text = page.extract_text(visitor_operand_before=on_operator)
    sheet.text = " ".join(text.split())
    return sheet


@cache
def read(pdf):
    return [_read(page) for page in PdfReader(io.BytesIO(pdf)).pages]


def text_of(pdf):
    return " ".join(sheet.text for sheet in read(pdf))
