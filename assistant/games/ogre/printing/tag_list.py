"""Describes the printed tags for other programs, and says which models have none."""

from assistant.games.ogre.rules.board.deal_cards import cards_of
from assistant.games.ogre.rules.board.tags import board_markers, model_tags
from assistant.games.ogre.rules.setup.add_models import named_briefly
from assistant.games.ogre.rules.state import State
from assistant.photos.tag_family import cells_of


def tag_list(state: State) -> list[dict[str, object]]:
    """Lists every tag in a game's PDF: the models', and then the board's."""
    models: list[dict[str, object]] = [
        {"cells": cells_of(tag.number), "size": tag.size, "model": model, "offset": tag.offset}
        for model, tag in model_tags(state).items()
    ]
    markers = board_markers(state.bounds)
    return [
        *models,
        *({"cells": cells_of(each.number), "size": each.size, "at": each.at} for each in markers),
    ]


def untagged_note(state: State) -> str:
    """Says which models no photo can find, or nothing if all have cards."""
    if not (untagged := [model for model, card in cards_of(state).items() if card is None]):
        return ""
    which = named_briefly(state, untagged)
    return (
        f"There is no card for {which}. Place {'those' if untagged[1:] else 'that one'} on the map by hand."
    )
