"""Tests the map editor's routes, for each hex game."""

import html
import json
import re
import tomllib

import pytest

from assistant.engine.shipped_folders import shipped_folder

SHIPPED = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in sorted(shipped_folder("scenarios").glob("*.toml"))
}
GAMES = {scenario["game"]: name for name, scenario in SHIPPED.items() if "map" in scenario}


class Editor:
    def __init__(self, client, game, scenario="new"):
        self.client, self.address = client, f"/maps/{game}"
        page = client.get(f"{self.address}/{scenario}").text
        self.kept = json.loads(html.unescape(re.search(r"data-opened='(.*?)'", page)[1]))

    def edit(self, **edit):
        body = {"table": self.kept["table"], "view": self.kept["view"], "edit": edit or None}
        self.kept |= self.client.post(f"{self.address}/edit", json=body).json
        return self.kept["fault"]

    def paint(self, letter, *blocks, tool="brush"):
        self.edit(type="look", path="letter", value=letter)
        self.edit(type="look", path="tool", value=tool)
        return self.edit(type="paint", blocks=blocks)

    def save(self):
        body = {"table": self.kept["table"], "id": self.kept["id"]}
        return self.client.post(f"{self.address}/save", json=body).json

    def count(self, letter):
        return self.kept["table"]["map"].count(letter)


@pytest.mark.parametrize(("game", "shipped"), GAMES.items())
def test_a_copy_is_saved_beside_the_shipped_map_and_can_be_played(client, service, data_dir, game, shipped):
    editor = Editor(client, game, shipped)
    editor.paint("W", "H5")
    editor.edit(type="set", path="title", value="<b>Pond")
    assert "<b>Pond" not in editor.kept["html"]
    editor.kept["id"] = shipped
    assert editor.save()["id"] == "b-pond"
    assert editor.kept["table"]["map"] in (data_dir / "scenarios" / "b-pond.toml").read_text()
    assert service.scenario("b-pond").board().terrain["H5"] == "water"
    assert client.post("/api/games", json={"scenario": "b-pond"}).status_code == 201
    assert Editor(client, game, "b-pond").save()["id"] == "b-pond"


@pytest.mark.parametrize(("game", "shipped"), GAMES.items())
def test_a_blank_map_says_what_it_lacks_and_is_not_saved(client, service, game, shipped):
    editor = Editor(client, game)
    editor.edit()
    assert "not playable yet" in editor.kept["html"]
    assert editor.save()["fault"].startswith("Not saved. ")
    editor.edit(type="start_from", path="map", value=shipped)
    assert editor.kept["table"]["map"] == service.scenario(shipped).map
    assert "ready to play" in editor.kept["html"]


@pytest.mark.parametrize("game", GAMES)
def test_the_smallest_and_largest_maps_of_one_terrain_are_checked(client, service, game):
    for terrain in service.scenario(GAMES[game]).terrains:
        editor = Editor(client, game)
        editor.kept["table"]["map"] = terrain.letter
        assert editor.edit(type="hexagon") == ""
    assert editor.edit(type="resize", path="radius", value=19) == ""
    assert editor.count(terrain.letter) == 1141


def test_the_tools(client):
    editor = Editor(client, "megazilla", "megazilla")
    editor.paint("R", "E5", tool="wide")
    assert editor.count("C") == 43
    editor.paint("W", "E5", tool="fill")
    assert editor.count("W") == 49
    editor.paint(".", "A1", "B1")
    editor.paint("R", "C1", tool="wide")
    assert editor.count(".") == 2


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"type": "resize", "path": "rows", "value": 41}, "whole number from 2 to 40"),
        ({"type": "resize", "path": "radius", "value": ""}, "whole number from 1 to 19"),
        ({"type": "set", "path": "title", "value": " "}, "needs a title"),
        ({"type": "paint", "blocks": ["Z99"]}, "no “Z99”"),
        ({"type": "paint", "blocks": ["A1"]}, "no hex at all"),
        ({"type": "start_from", "path": "map", "value": "tokyo"}, "no longer in the library"),
    ],
)
def test_a_bad_edit_changes_nothing(client, edit, cause):
    editor = Editor(client, "megazilla")
    editor.kept["view"] |= {"letter": ".", "tool": "fill"}
    before = editor.kept["table"]
    assert cause in editor.edit(**edit)
    assert editor.kept["table"] == before


def test_what_is_not_a_map_is_refused(client):
    body = {"table": {"title": "Odd", "map": "?"}, "view": {"letter": "W"}}
    assert client.post("/maps/megazilla/edit", json=body).status_code == 422
    for address in ("ogre/new", "chess/new", "megazilla/tokyo", "megazilla/none"):
        assert client.get(f"/maps/{address}").status_code == 404
