"""Prints some spare cards, and those of each army's cards that no model has in this game."""

from assistant.games.ogre.printing.catalogue import PrintJob
from assistant.games.ogre.printing.cut_outs import lay_out
from assistant.games.ogre.printing.model_cards import model_card
from assistant.games.ogre.rules.board.cards import USUAL_ROOM, all_cards
from assistant.games.ogre.rules.board.deal_cards import cards_of
from assistant.games.ogre.rules.side_colours import ARMY_COLOURS, armies, side_colour
from assistant.pdf.pages import Document
from assistant.pdf.true_scale import scale_check_flow

SPARES = 7


def document(job: PrintJob) -> Document:
    """Lays out a row of spares, then the infantry's cards, which groups need as they split, then the rest."""
    document, state = Document(job.name, job.paper), job.state
    flow = scale_check_flow(document, "Extra cards")
    flow.paragraph(
        "Print only the pages that you need. A model that is added, or a group that splits off, takes the "
        "card that has its name. To use a spare instead, choose “Change a model’s card” in the game’s menu."
    )
    colours = {side_colour(state, side) for side in armies(state)} or {ARMY_COLOURS[0]}
    held = set(cards_of(state).values())
    free = [card for card in all_cards().values() if card not in held]
    spares = [card for card in free if not (card.kind or card.for_monster)][:SPARES]
    own = [card for card in free if card.colour in colours]
    own.sort(key=lambda card: (card.kind != "infantry", card.room > USUAL_ROOM, -card.room))
    lay_out(flow, (model_card(state, card) for card in (*spares, *own)))
    return document
