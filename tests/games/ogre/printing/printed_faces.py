"""Cuts the cards out of the PDF of a game's tags, as pictures to lay on a rendered table."""

import numpy as np
import shapely

from assistant.games.ogre.printing.catalogue import PrintJob, render_pdf
from assistant.games.ogre.rules.board.tags import board_markers, model_tags
from assistant.pdf.print_settings import PrintSettings
from assistant.photos.tag_family import cells_of
from tests.games.ogre.printing.test_tags import tags_drawn
from tests.photos.render import Face

PER_INCH = 200


def printed_faces(state):
    """Gives each tag's card by its number, with its shapes in shades of grey, but no lettering."""
    drawn = tags_drawn(render_pdf("tags", PrintJob("Game", state, PrintSettings())))
    tags = [*model_tags(state).values(), *board_markers(state.bounds)]
    return {tag.number: _cut_out(*drawn[cells_of(tag.number)]) for tag in tags}


def _cut_out(sheet, tag):
    boxes = [(path, shapely.box(*path.bounds)) for path in sheet.paths]
    (card,) = [box for path, box in boxes if path.fill is None and box.contains(shapely.box(*tag.bounds))]
    # The pixels are counted from the tag's centre, so that its cells are whole numbers of them.
    low, high = np.round((np.reshape(card.bounds, (2, 2)) - tag.centre) * PER_INCH).astype(int)
    x, y = np.meshgrid(*(np.arange(low[i], high[i]) + 0.5 for i in (0, 1)))
    picture = np.ones(x.shape, np.float32)
    for path, box in boxes:
        if path.fill is not None and card.contains(box.centroid):
            is_inside = np.zeros(x.shape, bool)
            for ring in np.split((np.array(path.points) - tag.centre) * PER_INCH, path.starts[1:]):
                if len(ring) > 2:
                    is_inside ^= shapely.contains_xy(shapely.Polygon(ring), x, y)
            picture[is_inside] = path.fill
    return Face(picture, PER_INCH, tuple((-low).tolist()))
