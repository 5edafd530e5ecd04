"""Prints a card for each of a game's models and the markers for its board, after a note on using them."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.games.ogre.printing.catalogue import PrintJob
from assistant.games.ogre.printing.cut_outs import lay_out
from assistant.games.ogre.printing.marker_cards import draw_plan, marker_card
from assistant.games.ogre.printing.model_cards import model_card
from assistant.games.ogre.printing.tag_list import untagged_note
from assistant.games.ogre.rules.board.deal_cards import cards_of
from assistant.games.ogre.rules.board.tags import BoardMarker, board_markers
from assistant.pdf.pages import Document, Rect
from assistant.pdf.text_flow import TextFlow
from assistant.pdf.true_scale import scale_check_flow

PLAN = 2.2
MARKER_GAP = 0.06


def document(job: PrintJob) -> Document:
    document, state = Document(job.name, job.paper), job.state
    flow, markers = scale_check_flow(document, "Cards with tags"), board_markers(state.bounds)
    _print_steps(flow, job, markers)
    cards = [model_card(state, card, state.model(key)) for key, card in cards_of(state).items() if card]
    lay_out(flow, sorted(cards, key=lambda card: -round(card.height, 3)))
    lay_out(flow, map(marker_card, markers), MARKER_GAP)
    return document


def _print_steps(flow: TextFlow, job: PrintJob, markers: list[BoardMarker]) -> None:
    whole = flow.room
    draw_plan(flow.page, Rect(whole.right - PLAN, whole.top, PLAN, PLAN), job.state.bounds, markers)
    flow.room = replace(whole, width=whole.width - PLAN)
    for lead, text in _steps(job, markers):
        flow.paragraph(text, lead, 0.75)
    flow.room, flow.y = whole, max(flow.y, whole.top + PLAN) + 0.05


def _steps(job: PrintJob, markers: list[BoardMarker]) -> Iterator[tuple[str, str]]:
    yield "Print", "Use matt paper or card, at 100%, and check the bars below. Gloss and tape cause glare."
    yield "Cut", "Cut on the thin grey lines. Keep the white border round each tag."
    yield (
        "Models",
        "Stand each on its cross, facing the arrow, and move it with its card. A monster’s head goes over "
        "the cross. With no miniature, the card is the counter.",
    )
    along = " Measure along the edge for the others." if any(not each.edges[1:] for each in markers) else ""
    yield (
        "Board",
        "Lay the markers flat on the board as in the plan, with their arrows to the north and their grey "
        f"sides on its edges. Those for the corners need no measuring.{along}",
    )
    yield (
        "Photo",
        "In the Map view, photograph the table from as high as you can, with the markers in the picture. "
        "Take a large table in parts that overlap.",
    )
    yield "Keep", "These cards and markers work in every game. “Extra cards” has more."
    if note := untagged_note(job.state):
        yield "No card", note
