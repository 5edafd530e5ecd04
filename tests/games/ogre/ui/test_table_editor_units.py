"""Tests the table editor's map on a device that shows centimetres."""

import pytest

from assistant.games.ogre.rules.board.simplify_shapes import bounding_box
from tests.games.ogre.ui.test_table_editor import Editor


def test_a_box_snaps_to_whole_centimetres(client):
    client.get("/unit/cm")
    editor = Editor(client)
    editor.draw("woods", "box", (4, 4), (11.9, 7.8))
    box = [inches * 2.54 for inches in bounding_box(editor.terrain[0]["points"])]
    assert box == pytest.approx([10, 10, 30, 20], abs=0.03)


@pytest.mark.parametrize("tab", ["draw", "board", "sides", "victory"])
def test_the_panels_and_messages_show_no_inches(client, tab):
    client.get("/unit/cm")
    editor = Editor(client)
    editor.draw("woods", "box", (4, 4), (12, 8))
    edit = {"type": "resize", "path": "width", "value": 1}
    body = {"table": editor.table, "view": {"tab": tab, "is_tokyo": True}, "edit": edit}
    reply = client.post("/tables/edit", json=body).json
    assert "609.6\N{NO-BREAK SPACE}cm" in reply["fault"]
    assert "″" not in reply["fault"] + reply["html"]
