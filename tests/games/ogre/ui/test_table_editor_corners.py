"""Tests moving, adding and removing single corners in the table editor."""

import pytest

from tests.games.ogre.ui.test_table_editor import Editor

SQUARE = [[10, 10], [20, 10], [20, 20], [10, 20]]
LINE = [[10, 10], [20, 20]]


def drawn(client, tool):
    editor = Editor(client)
    editor.draw(tool, "box", (10, 10), (20, 20))
    editor.look(tool="corners")
    return editor


def corners(editor):
    board = editor.table["board"]
    for part in (*board["terrain"], *board["bridges"], *board["structures"]):
        return part.get("points") or part["outline"]
    return editor.table["sides"][0]["zone"]


def change(editor, how, number, **more):
    return editor.edit("corner", how=how, number=number, of=len(corners(editor)), **more)


@pytest.mark.parametrize("tool", ["woods", "town", "structure", "zone", "road", "rail", "bridge"])
def test_one_corner_moves_and_stays_on_the_board(client, tool):
    editor = drawn(client, tool)
    others = corners(editor)[1:]
    assert not change(editor, "move", 1, by=(-30, 1.9))
    assert corners(editor) == [[0, 12], *others]
    assert not editor.edit("place", path="north", value=11.25)
    assert corners(editor) == [[0, 11.25], *others]


@pytest.mark.parametrize(("tool", "start"), [("woods", SQUARE), ("zone", SQUARE), ("road", LINE)])
def test_a_corner_is_added_on_the_last_side_and_removed(client, tool, start):
    editor = drawn(client, tool)
    change(editor, "add", len(start))
    assert corners(editor) == ([*SQUARE, [10, 15]] if start == SQUARE else [[10, 10], [15, 15], [20, 20]])
    change(editor, "remove", editor.view["corner"])
    assert corners(editor) == start


def test_a_tap_chooses_a_corner_adds_one_on_a_side_or_leaves_the_corners(client):
    editor = drawn(client, "woods")
    editor.edit("tap", at=(19.5, 20.5), pixel=0.08)
    assert (editor.view["corner"], corners(editor)) == (3, SQUARE)
    editor.edit("tap", at=(14, 9.5), pixel=0.08)
    assert (editor.view["corner"], corners(editor)[1]) == (2, [14, 10])
    editor.edit("tap", at=(40, 40), pixel=0.08)
    assert (editor.view["tool"], editor.view["selected"]) == ("select", None)


def test_a_change_that_would_spoil_a_shape_is_refused(client):
    woods, road, bridge = (drawn(client, tool) for tool in ("woods", "road", "bridge"))
    assert change(woods, "move", 1, by=(15, 5)) == "Woods: that would make its outline cross itself."
    assert not change(woods, "remove", 1)
    assert "changed meanwhile" in woods.edit("corner", how="remove", number=1, of=4)
    assert "needs three corners" in change(woods, "remove", 1)
    assert "needs both its ends" in change(road, "remove", 1)
    assert "almost nothing" in change(road, "move", 1, by=(10, 10))
    assert "only its two ends" in change(bridge, "add", 1)
    assert "from 0″ to 48″" in bridge.edit("place", path="west", value=49)
