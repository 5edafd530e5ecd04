"""Prints the blast template (OG-28, GZ-21) at true scale."""

import math

import shapely

from assistant.engine.formatting import counted
from assistant.games.ogre.printing.blast_table import blast_notes, blast_table
from assistant.games.ogre.printing.catalogue import PrintJob
from assistant.games.ogre.printing.model_text import changed_rules
from assistant.games.ogre.rules.state import State
from assistant.geometry.plane import Point
from assistant.pdf.pages import GREY, WHITE, Document, Page, Pen, Rect
from assistant.pdf.print_settings import PrintSettings
from assistant.pdf.true_scale import JOINING, Tile, print_tiles, scale_check_flow, tiles_of

MAX_TILES = 36
TITLE = "Blast template"
RING = Pen(weight=1.4)
_LINE = 0.135


def document(job: PrintJob) -> Document:
    """Lays out the blast template. If it needs too many pages, only a strip from the centre is printed."""
    rings, document = job.state.rules.blast.rings, Document(job.name, job.paper)
    tiles = tiles_of(shapely.Point(0, 0).buffer(rings[-1], 64), job.paper)
    if is_strip := len(tiles) > MAX_TILES:
        tiles = tiles_of(shapely.box(-3, -rings[-1], 3, min(rings[0], 3)), job.paper)
    effects = ring_effects(job.state, job.paper)
    _print_guide(document, job.state, tiles, is_strip)
    print_tiles(document, TITLE, tiles, lambda page, centre: _draw_rings(page, centre, job.state, effects))
    return document


def ring_effects(state: State, paper: PrintSettings) -> list[list[tuple[str, str]]]:
    _, rows = blast_table(state, paper)
    monster_rows = rows[len(rows) - len({monster.kind for monster in state.monsters.values()}) :]
    return [
        [(row[0], row[ring + 1]) for row in (rows if ring else monster_rows) if row[ring + 1]]
        for ring in range(len(state.rules.blast.rings))
    ]


def _print_guide(document: Document, state: State, tiles: list[Tile], is_strip: bool) -> None:
    paper, blast = document.paper, state.rules.blast
    flow = scale_check_flow(document, TITLE, counted(len(tiles), "tile"))
    if len(tiles) > 1:
        flow.section("Joining the tiles")
        flow.paragraph(JOINING)
        if is_strip:
            flow.paragraph("The whole circle would take too many pages. Swing this strip about its centre.")
        _draw_tile_plan(flow.page, flow.take(4).inset(0.1), blast.rings, tiles)
    is_changed = any(setting.rule in ("OG-28", "GZ-21") for setting, _ in changed_rules(state))
    source = "changed in this game" if is_changed else "hex game"
    flow.section("What each ring does", f"OG-28, GZ-21 · {source}")
    flow.grid(*blast_table(state, paper))
    flow.paragraph(
        f"Each ring includes its outer edge. Friends suffer too. {blast_notes(state)} A crater of radius "
        f"{paper.exact(blast.crater_radius)} is left, unless the blast was in water. "
        "†\N{NO-BREAK SPACE}House rule."
    )


def _draw_tile_plan(page: Page, box: Rect, rings: tuple[float, ...], tiles: list[Tile]) -> None:
    west, north = min(tile.box.left for tile in tiles), min(tile.box.top for tile in tiles)
    width = max(tile.box.right for tile in tiles) - west
    height = max(tile.box.bottom for tile in tiles) - north
    scale = min(box.width / width, box.height / height)
    whole = Rect(box.centre[0] - width * scale / 2, box.top, width * scale, height * scale)
    x, y = whole.left - west * scale, whole.top - north * scale
    with page.clipped(whole):
        for ring, edge in reversed(list(enumerate(rings))):
            page.circle((x, y), edge * scale, Pen(fill=0.97 - 0.4 * (1 - ring / len(rings)) ** 2))
    for tile in tiles:
        own = tile.box
        place = Rect(x + own.left * scale, y + own.top * scale, own.width * scale, own.height * scale)
        page.box(place, Pen(GREY, 0.5, dashes=(3, 2)))
        size = min(9, place.height * 50)
        page.text((place.left + 0.05, place.top + size / 72), tile.name, size, "bold", backing=WHITE)


def _draw_rings(page: Page, centre: Point, state: State, effects: list[list[tuple[str, str]]]) -> None:
    (x, y), blast = centre, state.rules.blast
    if blast.crater_radius not in blast.rings:
        page.circle(centre, blast.crater_radius, Pen(GREY, dashes=(2, 2)))
    for ring, (inner, outer) in enumerate(zip((0, *blast.rings), blast.rings, strict=False)):
        page.circle(centre, outer, RING)
        spokes = min(8, max(1, int(math.tau * inner / 2.9)))
        for spoke in range(spokes):
            _label_ring(page, centre, 360 * spoke / spokes, inner, outer, effects[ring] if ring else [])
    page.lines([[(x - 0.2, y), (x + 0.2, y)], [(x, y - 0.2), (x, y + 0.2)]])
    if blast.rings[0] >= 0.9:
        page.text((x, y + 0.36), "Annihilated", 9, "bold", align="centre")
        for row, (target, dice) in enumerate(effects[0][:3]):
            page.text((x, y + 0.52 + row * 0.11), f"{target} {dice}", 7, align="centre", width=1.1)


def _label_ring(
    page: Page, centre: Point, turn: float, inner: float, outer: float, effects: list[tuple[str, str]]
) -> None:
    """Writes a ring's radius, and its odds if there is room, turned to be read from the centre."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))

    def at(across: float, out: float) -> Point:
        return (centre[0] + across * cos + out * sin, centre[1] + across * sin - out * cos)

    if not page.body.inset(-2.5).holds(at(0, outer)):
        return
    size = min(16, (outer - inner) * 45)
    page.text(at(0, outer - size / 90), page.paper.exact(outer), size, "bold", align="centre", angle=-turn)
    room = outer - inner - 0.55
    if effects and (line := min(_LINE, room / len(effects))) >= 0.09:
        for row, (target, odds) in enumerate(effects):
            out, size = outer - 0.5 - row * line, line * 56
            page.text(at(-0.62, out), odds, size, "bold", align="right", width=0.4, angle=-turn)
            page.text(at(-0.55, out), target, size, width=1.75, angle=-turn)
