"""Prints a ruler for each range in the game, and one for the blast's rings, at true scale."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.engine.formatting import listed
from assistant.engine.text import CM_PER_INCH
from assistant.games.ogre.printing.catalogue import PrintJob
from assistant.games.ogre.rules.state import State
from assistant.pdf.pages import BLACK, GREY, PALE, WHITE, Document, Page, Pen, Rect
from assistant.pdf.text_layout import text_width
from assistant.pdf.true_scale import scale_check_flow

LONGEST = 36
PIECE, TAB, HEIGHT, GAP = 9, 0.6, 0.6, 0.09


@dataclass(frozen=True, slots=True)
class Ruler:
    length: float
    name: str
    marks: tuple[float, ...] = ()


def document(job: PrintJob) -> Document:
    document, rulers = Document(job.name, job.paper), list(_rulers(job.state))
    flow = scale_check_flow(document, "Range rulers", is_landscape=True)
    tape = [job.paper.exact(ruler.length) for ruler in rulers if ruler.length > LONGEST]
    flow.paragraph(
        "Cut them out. Glue each further piece of a long ruler over the grey tab before it, so that the "
        "triangles meet." + (f" Use a tape for {listed(tape)}." if tape else "")
    )
    spare: list[tuple[Page, Rect]] = []
    for ruler in (ruler for ruler in rulers if ruler.length <= LONGEST):
        for start in range(0, math.ceil(ruler.length), PIECE):
            length = min(PIECE, ruler.length - start)
            width = length + TAB * (start + PIECE < ruler.length)
            if not any(room.width >= width for _, room in spare):
                row = flow.take(HEIGHT + GAP)
                spare.append((flow.page, row))
            index, (page, room) = next(each for each in enumerate(spare) if each[1][1].width >= width)
            _draw_piece(page, Rect(room.left, room.top + GAP, length, HEIGHT), ruler, start)
            spare[index] = page, replace(room, left=room.left + width + GAP, width=room.width - width - GAP)
    return document


def _rulers(state: State) -> Iterator[Ruler]:
    rules, users = state.rules, dict[float, list[str]]()
    for kind in (rules.units[key] for key in dict.fromkeys(unit.kind for unit in state.units.values())):
        users.setdefault(kind.range, []).append(kind.word)
        for part in (rules.parts[name] for name in kind.weapons):
            users.setdefault(part.range, []).append(f"Ogre {part.word}" if kind.is_ogre else part.word)
    for species in (rules.monsters[key] for key in dict.fromkeys(m.kind for m in state.monsters.values())):
        users.setdefault(species.intercept_range, []).append(f"{species.name} at a missile")
        yield Ruler(species.breath_far_range, f"{species.name}’s breath", (species.breath_range,))
    for length in sorted(length for length in users if length):
        yield Ruler(length, ", ".join(dict.fromkeys(users[length])))
    yield Ruler(rules.blast.rings[-1], "Blast rings, from the centre", rules.blast.rings[:-1])


def _draw_piece(page: Page, box: Rect, ruler: Ruler, start: float) -> None:
    paper, zero, middle = page.paper, box.left - start, box.centre[1]
    if has_tab := start + PIECE < ruler.length:
        page.box(Rect(box.right, box.top, TAB, HEIGHT), Pen(GREY, 0.4, PALE))
        page.text((box.right + TAB / 2, middle), "glue", 7, align="centre", ink=GREY)
    for x, way in [(box.right, -0.09)] * has_tab + [(box.left, 0.09)] * bool(start):
        page.line([(x, middle - 0.06), (x + way, middle), (x, middle + 0.06)], Pen(None, fill=BLACK))
    page.box(box, Pen(weight=0.8))
    whole, parts = (1 / CM_PER_INCH, 2) if paper.unit == "cm" else (1, 4)
    ticks = []
    for tick in range(int(start / whole * parts) + 1, math.ceil((start + box.width) / whole * parts)):
        x = zero + tick * whole / parts
        ticks.append([(x, box.top), (x, box.top + (0.14, 0.06, 0.09, 0.06)[tick % parts])])
        if tick % parts == 0 and box.left + 0.08 < x < box.right - 0.08:
            page.text((x, box.top + 0.21), str(tick // parts), 7, align="centre")
    page.lines(ticks, Pen(weight=0.5))
    ends = [mark for mark in ruler.marks if start < mark <= start + box.width and mark < ruler.length]
    ends += [ruler.length] * (not has_tab)
    for before, end in zip((start, *ends), ends, strict=False):
        page.line([(zero + end, box.top + 0.27), (zero + end, box.bottom)], Pen(weight=1.2))
        if end - before >= 0.4:
            at = (zero + end - 0.05, box.top + 0.39)
            page.text(at, paper.exact(end), 10, "bold", align="right", width=end - before - 0.1)
    room = min([box.width, *(end - start for end in ends if end - start > 1.5)]) - 0.1
    if room > 0.3:
        name = f"{paper.exact(ruler.length)}: {ruler.name}" if ruler.length > PIECE else ruler.name
        if start and text_width(name, 5) > room:  # The ruler's first piece has its name in full.
            name = paper.exact(ruler.length)
        page.text((box.left + 0.05, box.bottom - 0.085), name, 7, width=room, backing=WHITE)
