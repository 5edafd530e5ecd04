"""Draws the silhouettes on paper, from the same file that the screen uses."""

from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from assistant.pdf.pages import BLACK, Page, Pen, Rect
from assistant.pdf.text_flow import Cell

WIDTH, HEIGHT = 64, 40
_CODES = {"moveTo": Path.MOVETO, "lineTo": Path.LINETO, "curveTo": Path.CURVE4, "qCurveTo": Path.CURVE3}


@cache
def shapes() -> dict[str, Path]:
    """Reads every silhouette, by its name."""
    sprite = files("assistant.games.ogre") / "ui" / "static" / "silhouettes.svg"
    symbols = ElementTree.fromstring(sprite.read_bytes())
    return {symbol.attrib["id"]: _parsed(symbol[0].attrib["d"]) for symbol in symbols}


def _parsed(svg_path: str) -> Path:
    parse_path(svg_path, pen := RecordingPen())
    steps = [(point, _CODES[step]) for step, points in pen.value for point in points]
    return Path([point for point, _ in steps], [code for _, code in steps])


def draw_silhouette(page: Page, box: Rect, picture: str, ink: float = BLACK) -> None:
    """Draws a silhouette as large as fits, in the middle of the box."""
    scale = min(box.width / WIDTH, box.height / HEIGHT)
    place = Affine2D().translate(-WIDTH / 2, -HEIGHT / 2).scale(scale).translate(*box.centre)
    page.path(shapes()[picture].transformed(place), Pen(None, fill=ink))


def silhouette_cell(picture: str) -> Cell:
    return lambda page, cell: draw_silhouette(page, cell.inset(0.015), picture)
