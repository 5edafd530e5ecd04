"""Prints labels for the models' bases, at the size of the game's footprints."""

from assistant.engine.text import inches, say
from assistant.games.ogre.pictures import picture_of
from assistant.games.ogre.printing.catalogue import PrintJob
from assistant.games.ogre.printing.silhouettes import draw_silhouette
from assistant.games.ogre.rules.rulebook.stats import UnitKind
from assistant.games.ogre.rules.side_colours import MARKS, side_mark
from assistant.games.ogre.rules.state import Model, Monster, State
from assistant.pdf.pages import BLACK, GREY, WHITE, Document, Page, Pen, Rect
from assistant.pdf.text_layout import text_width
from assistant.pdf.true_scale import scale_check_flow

GAP = 0.06
PICTURE = 0.33


def document(job: PrintJob) -> Document:
    """Lays out a label for each model's base, at the base's size but no smaller than can be read."""
    document, state, house = Document(job.name, job.paper), job.state, job.state.rules.house
    flow = scale_check_flow(document, "Base labels")
    flow.paragraph("Each gives attack/range and defence; for infantry, those of one squad.", ink=GREY)
    footprint = house.vehicle_footprint
    vehicle = min(max(max(footprint), 0.8), 1.5), min(max(min(footprint), 0.5), 1)
    disc = min(max(house.infantry_footprint, 0.7), 1.5)
    for side in state.scenario.sides:
        models = [model for model in state.models.values() if model.side == side.id]
        sign = side_mark(state, side.id)
        if models:
            flow.section(f"{sign} {side.name}".strip(), keep=1)
        for is_round, (width, height) in ((False, vehicle), (True, (disc, disc))):
            row, x = flow.room, flow.room.right
            for model in (model for model in models if _is_infantry(state, model) == is_round):
                if x + width > row.right:
                    row, x = flow.take(height + GAP), flow.room.left
                _draw_label(flow.page, Rect(x, row.top + GAP, width, height), state, model, sign)
                x += width + GAP
    return document


def _is_infantry(state: State, model: Model) -> bool:
    return not isinstance(model, Monster) and state.kind(model).is_infantry


def _label_lines(state: State, model: Model) -> tuple[str, str, str]:
    if isinstance(model, Monster):
        species = state.species(model)
        return state.name(model.id), "Monster", say("breath {}", inches(species.breath_range))
    kind = state.kind(model)
    if kind.is_ogre or kind.is_off_board:
        return model.label, kind.word, f"size {kind.size}" * kind.is_ogre
    return model.label, kind.word, short_figures(kind)


def short_figures(kind: UnitKind) -> str:
    """Writes attack/range and defence, as in "4/4″ D3"."""
    arms = say("{}/{} ", kind.attack, inches(kind.range)) if kind.attack else ""
    return arms + (f"{kind.structure_points} SP" if kind.laser else f"D{kind.defence}")


def _draw_label(page: Page, box: Rect, state: State, model: Model, sign: str) -> None:
    """Draws one label. Every second army's are black, so that they can be told apart across a table."""
    is_dark = bool(sign) and MARKS.index(sign) % 2 == 1
    pen, ink = Pen(GREY, 0.4, BLACK if is_dark else None), WHITE if is_dark else BLACK
    (x, y), (label, word, figures) = box.centre, _label_lines(state, model)
    if _is_infantry(state, model):
        page.circle(box.centre, box.width / 2, pen)
        width = box.width * 0.72
    else:
        page.box(box, pen)
        width = box.width - 0.08
    page.text((x, y - 0.165), f"{sign} {word}".strip(), 6, align="centre", width=width, ink=ink)
    room = box.width - 0.1
    length = min(text_width(label, 14, "bold"), room - PICTURE)
    if text_width(label, 10, "bold") <= length:  # A long name needs all the room.
        left = x - (length + PICTURE) / 2
        draw_silhouette(page, Rect(left, y - 0.11, PICTURE - 0.02, 0.22), picture_of(state, model.id), ink)
        x_of_label, room = left + PICTURE + length / 2, length + 1e-6
    else:
        x_of_label = x
    page.text((x_of_label, y), label, 14, "bold", align="centre", width=room, ink=ink)
    page.text((x, y + 0.165), page.paper.words(figures), 6.5, align="centre", width=width, ink=ink)
