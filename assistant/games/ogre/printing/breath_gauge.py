"""Prints each monster's breath gauge (GZ-14, GZ-15) at true scale."""

from functools import partial

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from assistant.games.ogre.printing.catalogue import PrintJob
from assistant.games.ogre.rules.rulebook.stats import MonsterKind
from assistant.geometry.plane import Point
from assistant.pdf.pages import GREY, PALE, WHITE, Document, Page, Pen
from assistant.pdf.true_scale import JOINING, print_tiles, tiles_of

HALF_WIDTH = 3.3
NOTES_ROOM = 1.6
LONG = 6.5


def document(job: PrintJob) -> Document:
    """Lays out a gauge for each kind of monster in the game, or Godzilla's if there is none."""
    document = Document(job.name, job.paper)
    for key in dict.fromkeys(monster.kind for monster in job.state.monsters.values()) or ["godzilla"]:
        kind = job.state.rules.monsters[key]
        far = kind.breath_far_range
        whole = shapely.box(-HALF_WIDTH, -far, HALF_WIDTH, NOTES_ROOM * (far < LONG))
        tiles = tiles_of(whole, job.paper)
        draw = partial(_draw_gauge, kind=kind, is_tiled=len(tiles) > 1)
        print_tiles(document, f"Breath gauge: {kind.name}", tiles, draw)
    return document


def _fan(radius: float) -> BaseGeometry:
    """Makes a quarter circle that opens upward, cut to the width of a page."""
    side, far = HALF_WIDTH, -max(radius, HALF_WIDTH) - 1
    quarter = shapely.Polygon([(0, 0), (side, -side), (side, far), (-side, far), (-side, -side)])
    return quarter.intersection(shapely.Point(0, 0).buffer(radius, 256))


def _draw_gauge(page: Page, point: Point, kind: MonsterKind, is_tiled: bool) -> None:
    (x, y), near, far = point, kind.breath_range, kind.breath_far_range
    most, cost = kind.breath_energy, kind.breath_far_cost
    zones = [(near, far, PALE, most // cost, cost)] * (far > near) + [(0, near, WHITE, most, 1)]
    for inner, outer, fill, strength, price in zones:
        page.shape(affinity.translate(_fan(outer), x, y), Pen(weight=1.4, fill=fill))
        if outer - inner >= 0.3:
            page.text((x, y - outer + 0.18), page.paper.exact(outer), 15, "bold", align="centre")
        if outer - inner >= 0.8 and outer >= 2:
            words = f"Strength up to {strength}", f"{price} energy a point"
            page.text((x, y - outer + 0.48), words[0], 11, "bold", align="centre")
            page.text((x, y - outer + 0.68), words[1], 9, align="centre")
    if near >= 2.5:
        page.text((x, y - 1.2), kind.name, 14, "bold", align="centre", width=1.9, ink=GREY)
    notes = (
        "Cut it out, and hold its point under the top of the head. Measure to a model’s centre, or to the "
        "nearest edge of a structure or town block. A target on a line is inside it (house rule). "
        f"Up to {page.paper.exact(near)} a point of strength costs 1 energy"
        + f", and up to {page.paper.exact(far)} it costs {cost}" * (far > near)
        + f". No breath may use more than {most}. "
    )
    if far < LONG:
        page.paragraph((x - 2.8, y + 0.4), notes, 5.6)
    else:
        page.paragraph((x - HALF_WIDTH, y - 1.55), notes, 1.7, 6.5)
        page.paragraph((x + HALF_WIDTH - 1.6, y - 1.55), JOINING * is_tiled, 1.6, 6.5)
