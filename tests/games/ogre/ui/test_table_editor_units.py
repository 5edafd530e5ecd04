"""The table editor's map on a device that shows centimetres."""

import pytest

from assistant.games.ogre.rules.board.simplify_shapes import bounding_box
from tests.games.ogre.ui.test_table_editor import Editor


def test_a_box_snaps_to_whole_centimetres(client):
    client.get("/unit/cm")
    editor = Editor(client)
    editor.draw("woods", "box", (4, 4), (11.9, 7.8))
    box = [inches * 2.54 for inches in bounding_box(editor.terrain[0]["points"])]
    assert box == pytest.approx([10, 10, 30, 20], abs=0.03)
