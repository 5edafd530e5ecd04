"""Draws pages, measured in inches from the top left corner, and writes them as a PDF.

A page draws straight onto matplotlib's PDF renderer, so text is never read as mathematics, and a thousand
cells are quick. Line weights and text sizes are in points, and a grey runs from 0 (black) to 1.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import matplotlib.style
import shapely
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox
from pypdf import PdfWriter
from pypdf.generic import NameObject
from shapely.geometry.base import BaseGeometry

from assistant.geometry.plane import Point
from assistant.pdf.fonts import OWN_FONTS, Face
from assistant.pdf.print_settings import SIZES, PrintSettings
from assistant.pdf.text_layout import (
    FONT_FEATURES,
    fit_text,
    replace_missing_glyphs,
    text_runs,
    text_width,
    wrap_text,
)

Align = Literal["left", "centre", "right"]
Colour = tuple[float, float, float]  # Red, green and blue, each from 0 to 1.
BLACK, GREY, RULE, PALE, WHITE = 0.0, 0.35, 0.7, 0.92, 1.0
MARGIN = 0.5
LEADING = 1.35 / 72
_SETTINGS = {"pdf.use14corefonts": False, "path.simplify": False}
# The renderer takes a font's features only from a Text.
_FEATURES = Text(fontfeatures=FONT_FEATURES)


@dataclass(frozen=True, slots=True)
class Rect:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return (self.left + self.width / 2, self.top + self.height / 2)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def inset(self, by: float) -> "Rect":
        return Rect(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)

    def columns(self, count: int, gap: float = 0.25) -> list["Rect"]:
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.left + n * (width + gap), self.top, width, self.height) for n in range(count)]


@dataclass(frozen=True, slots=True)
class Pen:
    """A drawing style. `ink` and `fill` are for the outline and the inside, or None to leave one out."""

    ink: float | None = BLACK
    weight: float = 0.6
    fill: float | Colour | None = None
    dashes: tuple[float, ...] = ()
    hatch: str | None = None
    hatch_ink: float = 0.55


THIN = Pen()


class Page:
    """One page to draw on. `body` is the room between the heading and the footer."""

    def __init__(self, paper: PrintSettings, is_landscape: bool = False) -> None:
        self.paper = paper
        self.width, self.height = sorted(SIZES[paper.size], reverse=is_landscape)
        self.body = Rect(MARGIN, MARGIN, self.width - 2 * MARGIN, self.height - 2 * MARGIN - 0.2)
        self._to_points = Affine2D().scale(72, -72).translate(0, self.height * 72)
        self._strokes: list[Callable[[RendererBase], None]] = []
        self._clip: Bbox | None = None
        self.fonts: set[str] = set()

    def text(
        self,
        at: Point,
        text: str,
        size: float = 9,
        face: Face = "plain",
        *,
        align: Align = "left",
        width: float | None = None,
        ink: float = BLACK,
        angle: float = 0,
        backing: float | Colour | None = None,
    ) -> float:
        """Writes one line with the middle of its capitals at `at`, fitted to `width`, and returns its width.

        `angle` is anticlockwise. `backing` is the fill of a patch behind it.
        """
        text = self.paper.typed.shown(text)
        text, size = (
            (replace_missing_glyphs(text, face), size) if width is None else fit_text(text, width, size, face)
        )
        if not text.strip():
            return 0
        length, clip = text_width(text, size, face), self._clip
        start = -length * {"left": 0, "centre": 0.5, "right": 1}[align]
        place = Affine2D().rotate_deg(-angle).translate(*at)
        if backing is not None:
            patch = Affine2D().scale(length + 0.04, size / 66).translate(start - 0.02, -size / 132)
            self.path(Path.unit_rectangle().transformed(patch + place), Pen(None, fill=backing))
        runs = text_runs(text, face)
        self.fonts.update(run.font for run in runs)

        def draw(renderer: RendererBase) -> None:
            along = start
            for run in runs:
                x, y = self._to_points.transform(place.transform((along, 0.365 * size / 72)))
                font = _font_at(run.font, size)
                context = _context(renderer, ink, clip)
                renderer.draw_text(context, x, y, run.text, font, angle, mtext=_FEATURES)
                along += run.width * size

        self._strokes.append(draw)
        return length

    def paragraph(self, at: Point, text: str, width: float, size: float = 9) -> None:
        """Writes wrapped text from its top left corner."""
        for row, line in enumerate(wrap_text(text, width, size)):
            self.text((at[0], at[1] + (row + 0.5) * size * LEADING), line, size)

    def path(self, path: Path, pen: Pen = THIN) -> None:
        clip = self._clip

        def draw(renderer: RendererBase) -> None:
            context = _context(renderer, pen.ink or BLACK, clip)
            context.set_linewidth(0 if pen.ink is None else pen.weight)
            context.set_joinstyle("round")
            context.set_dashes(0, pen.dashes or None)
            if pen.hatch:
                context.set_hatch(pen.hatch)
                context.set_hatch_color((*(pen.hatch_ink,) * 3, 1))
            fill = (pen.fill,) * 3 if isinstance(pen.fill, int | float) else pen.fill
            renderer.draw_path(context, path, self._to_points, fill)

        self._strokes.append(draw)

    def line(self, points: Sequence[Point], pen: Pen = THIN) -> None:
        self.path(Path(points), pen)

    def lines(self, lines: Sequence[Sequence[Point]], pen: Pen = THIN) -> None:
        if lines:
            self.path(Path.make_compound_path(*map(Path, lines)), pen)

    def box(self, box: Rect, pen: Pen = THIN) -> None:
        corners = [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]
        self.path(Path([*corners, corners[0]], closed=True), pen)

    def circle(self, centre: Point, radius: float, pen: Pen = THIN) -> None:
        self.path(Path.circle(centre, radius), pen)

    def shape(self, shape: BaseGeometry, pen: Pen = THIN) -> None:
        """Draws any shapely polygons and lines."""
        paths = []
        for part in shapely.get_parts(shapely.get_parts(shapely.orient_polygons(shape))):
            rings = shapely.get_rings(part)
            lines = rings if len(rings) else [part] * (part.length > 0)
            paths += [Path(shapely.get_coordinates(line), closed=bool(len(rings))) for line in lines]
        if paths:
            self.path(Path.make_compound_path(*paths), pen)

    @contextmanager
    def clipped(self, box: Rect) -> Iterator[None]:
        outer = self._clip
        self._clip = Bbox(self._to_points.transform([(box.left, box.bottom), (box.right, box.top)]))
        yield
        self._clip = outer

    def heading(self, title: str, aside: str = "") -> None:
        """Writes the page's heading, and takes its room from `body`."""
        body = self.body
        used = min(text_width(aside, 9), body.width * 0.45)
        self.text((body.left, body.top + 0.14), title, 17, "bold", width=body.width - used - 0.2)
        self.text((body.right, body.top + 0.17), aside, align="right", width=used)
        self.line([(body.left, body.top + 0.36), (body.right, body.top + 0.36)], Pen(weight=1.8))
        self.body = Rect(body.left, body.top + 0.5, body.width, body.height - 0.5)

    def figure(self) -> Figure:
        figure = Figure(figsize=(self.width, self.height), dpi=72, frameon=False)
        figure.add_artist(_Strokes(self._strokes))
        return figure


class _Strokes(Artist):
    def __init__(self, strokes: Sequence[Callable[[RendererBase], None]]) -> None:
        super().__init__()
        self._strokes = strokes

    def draw(self, renderer: RendererBase) -> None:
        for stroke in self._strokes:
            stroke(renderer)


@lru_cache(maxsize=256)
def _font_at(path: str, size: float) -> FontProperties:
    return FontProperties(fname=path, size=size)


def _context(renderer: RendererBase, ink: float, clip: Bbox | None) -> GraphicsContextBase:
    context = renderer.new_gc()
    context.set_foreground((ink, ink, ink, 1), isRGBA=True)
    context.set_clip_rectangle(clip)
    return context


class Document:
    """The pages of one PDF. `title` is in each page's footer, beside its number."""

    def __init__(self, title: str, paper: PrintSettings) -> None:
        self.title, self.paper = title, paper
        self.pages: list[Page] = []

    def page(self, title: str = "", aside: str = "", is_landscape: bool = False) -> Page:
        page = Page(self.paper, is_landscape)
        if title:
            page.heading(title, aside)
        self.pages.append(page)
        return page

    def to_bytes(self) -> bytes:
        """Adds the footers and returns the PDF. Call it only once, when all is drawn."""
        for number, page in enumerate(self.pages, 1):
            y, count = page.height - MARGIN, f"Kaiju Table · {number} of {len(self.pages)}"
            page.text((MARGIN, y), self.title, 7, width=page.width - 3, ink=GREY)
            page.text((page.width - MARGIN, y), count, 7, align="right", ink=GREY)
        # Type 42 embeds only TrueType fonts soundly. Type 3 takes the outlines of whatever the computer has.
        is_all_ours = all(page.fonts <= {*OWN_FONTS.values()} for page in self.pages)
        settings = {**_SETTINGS, "pdf.fonttype": 42 if is_all_ours else 3}
        file = io.BytesIO()
        about = {"Title": replace_missing_glyphs(self.title), "Creator": "Kaiju Table", "CreationDate": None}
        with matplotlib.style.context(["default", settings]), PdfPages(file, metadata=about) as pdf:
            for page in self.pages:
                pdf.savefig(page.figure())
        return _with_scaling_off(file)


def _with_scaling_off(pdf: io.BytesIO) -> bytes:
    """Makes a viewer's print dialog start at actual size, which rulers and templates depend on."""
    writer, file = PdfWriter(clone_from=pdf), io.BytesIO()
    writer.pdf_header = "%PDF-1.6"
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    writer.write(file)
    return file.getvalue()
