"""Draws the card that a model stands on: a counter under the miniature, then its name, and then its tag."""

import re
from functools import cache
from importlib.resources import files

import shapely
from shapely import affinity

from assistant.engine.text import inches, say
from assistant.games.ogre.pictures import picture_of_kind, picture_of_monster
from assistant.games.ogre.printing.cut_outs import CutOut, draw_arrow, draw_tag
from assistant.games.ogre.printing.labels import short_figures
from assistant.games.ogre.printing.silhouettes import draw_silhouette
from assistant.games.ogre.rules.board.cards import NAME_STRIP, TAG_CELLS, Card
from assistant.games.ogre.rules.side_colours import ARMY_COLOURS, MARKS, side_colour
from assistant.games.ogre.rules.state import Model, Monster, State
from assistant.geometry.plane import Point
from assistant.pdf.pages import BLACK, WHITE, Colour, Page, Pen, Rect
from assistant.pdf.text_layout import text_width

# The cut line lies this far outside a tag's white margin, and outside the ink of the counter.
TRIM = 0.015
# The largest card that fits on both Letter and A4.
WIDEST, LONGEST = 7.2, 9


def model_card(state: State, card: Card, model: Model | None = None) -> CutOut:
    """Makes a card. Its counter shows the model that has it, or else the kind that it was made for."""
    margin = card.tag_size / TAG_CELLS + TRIM
    width, ahead, behind = card.tag_size + 2 * margin, card.room, card.tag_behind + card.tag_size / 2 + margin
    monster = model if isinstance(model, Monster) and card.for_monster else None
    if monster:
        west, north, east, _ = state.species(monster).shape.bounds
        width, ahead = min(max(width, 2 * (max(-west, east) + TRIM)), WIDEST), max(TRIM - north, 0.3)
    ahead = min(ahead, LONGEST - behind)

    def draw(page: Page, box: Rect) -> None:
        x, y = point = box.centre[0], box.top + ahead
        counter = Rect(box.left, box.top, width, ahead + card.room).inset(TRIM)
        if monster:
            _draw_monster(page, counter, point, state, monster, card)
        else:
            _draw_counter(page, counter, point, state, model, card)
        draw_arrow(page, (x, counter.top + 0.02), 0.085, Pen(BLACK, 0.3, WHITE))
        _draw_point(page, point, counter)
        _draw_name(page, (x, y + card.room + NAME_STRIP / 2), width - 0.08, card)
        draw_tag(page, card.number, (x, y + card.tag_behind), card.tag_size)

    return CutOut(width, ahead + behind, draw)


@cache
def _colours() -> dict[str, Colour]:
    """Reads the sides' colours from the style sheet that the screen uses."""
    styles = (files("assistant.games.ogre") / "ui" / "static" / "silhouettes.css").read_text(encoding="utf-8")
    found = re.findall(r"\.colour-(\w+) \{\s*--side: #(\w\w)(\w\w)(\w\w);", styles)
    return {name: (int(r, 16) / 255, int(g, 16) / 255, int(b, 16) / 255) for name, r, g, b in found}


def _draw_counter(page: Page, box: Rect, point: Point, state: State, model: Model | None, card: Card) -> None:
    (x, y), kind_id = point, model.kind if model else card.kind
    is_own = model is None or model.kind == card.kind
    colour = card.colour if model is None or (is_own and card.colour) else side_colour(state, model.side)
    page.box(box, Pen(None, fill=_colours()[colour or "grey"]))
    if colour in ARMY_COLOURS:
        page.text((box.left + 0.04, box.top + 0.1), MARKS[ARMY_COLOURS.index(colour)], 10, ink=WHITE)
    if not kind_id:
        return
    height = min(y - box.top - 0.15, 0.58)
    picture = Rect(x - 0.46, y - 0.05 - height, 0.92, height)
    draw_silhouette(page, picture, picture_of_kind(state.rules, kind_id), WHITE)
    lines = ["", ""]
    if (kind := state.rules.units.get(kind_id)) and not isinstance(model, Monster):
        moves = [inches(length) for length in (kind.move, kind.second_move) if length]
        move = say("Move " + " + ".join(["{}"] * len(moves)), *moves) if moves else ""
        lines = [f"Size {kind.size}" if kind.is_ogre else short_figures(kind), move]
    figures, move = map(page.paper.words, lines)
    page.text((x, y + 0.15), figures, 10, "bold", align="centre", width=0.92, ink=WHITE)
    page.text((x, y + 0.295), move, 7, align="centre", width=0.92, ink=WHITE)
    if model and not is_own:
        page.text((x, y + 0.41), state.name(model.id), 7, "bold", align="centre", width=0.92, ink=WHITE)


def _draw_monster(page: Page, box: Rect, point: Point, state: State, monster: Monster, card: Card) -> None:
    (x, y), species = point, state.species(monster)
    pen = Pen(None, fill=_colours()[side_colour(state, monster.side)])
    room = shapely.box(box.left, box.top, box.right, box.bottom + TRIM)
    page.shape(affinity.translate(species.shape, x, y).intersection(room), pen)
    patch = Rect(x - 0.35, y + 0.22, 0.7, 0.74)  # It keeps the white ink readable on a thin outline.
    page.box(patch, pen)
    draw_silhouette(page, Rect(patch.left, patch.top, 0.7, 0.44), picture_of_monster(monster.kind), WHITE)
    breath = page.paper.words(say("Breath {}", inches(species.breath_range)))
    page.text((x, y + 0.75), breath, 7, align="centre", width=0.68, ink=WHITE)
    if monster.kind != card.kind:
        page.text((x, y + 0.88), state.name(monster.id), 7, "bold", align="centre", width=0.68, ink=WHITE)


def _draw_point(page: Page, point: Point, counter: Rect) -> None:
    """Marks the model's point with a cross, and with ticks at the sides that a miniature does not cover."""
    x, y = point
    page.circle(point, 0.045, Pen(BLACK, 0.3, WHITE))
    page.lines([[(x - 0.045, y), (x + 0.045, y)], [(x, y - 0.045), (x, y + 0.045)]], Pen(weight=0.5))
    for left in (counter.left, counter.right - 0.1):
        page.box(Rect(left, y - 0.012, 0.1, 0.024), Pen(BLACK, 0.3, WHITE))


def _draw_name(page: Page, centre: Point, width: float, card: Card) -> None:
    """Writes a card's words, on two lines if they are long, and then its number as large as fits."""
    (x, y), (words, number) = centre, card.words
    digits = text_width(number, 14, "bold") + 0.04 if number else 0
    size = min(12, (width - digits) / text_width(words, 1, "bold"))
    lines = [words] if size >= 7.5 else words.split(" ", 1)
    if lines[1:]:
        size = min(7, (width - digits) / max(text_width(line, 1, "bold") for line in lines))
    length = max(text_width(line, size, "bold") for line in lines)
    left = x - (length + digits) / 2
    for row, line in enumerate(lines):
        page.text((left, y + (row - (len(lines) - 1) / 2) * 0.095), line, size, "bold")
    page.text((left + length + digits, y), number, 14, "bold", align="right")
