"""Tests the table editor's edits, sent as its page sends them."""

import html
import json
import math
import random
import re

import pytest
import shapely

from tests.games.ogre.table import SCENARIOS


class Editor:
    def __init__(self, client, table_id="new"):
        self.client = client
        page = client.get(f"/tables/{table_id}").text
        opened = json.loads(re.search(r"data-opened='(.*?)'", page)[1])
        self.id, self.table, self.view, self.html = opened["id"], opened["table"], opened["view"], page
        self.version, self.saved = opened.get("version"), self.table

    def edit(self, type, seen=None, **fields):
        """Sends an edit, and returns its error message, if any."""
        body = {"table": self.table, "view": self.view, "edit": {"type": type, **fields}, "seen": seen}
        reply = self.client.post("/tables/edit", json=body).json
        assert not (reply["fault"] and reply["table"] != self.table)
        self.table, self.view, self.html = reply["table"], reply["view"], reply["html"]
        return reply["fault"]

    def look(self, **view):
        for path, value in view.items():
            assert not self.edit("look", path=path, value=value)

    def draw(self, tool, pen, *points):
        self.look(tool=tool, pen=pen)
        return self.edit("stroke", points=points, pixel=0.08)

    def tap(self, tool, *at):
        self.look(tool=tool)
        return self.edit("tap", at=at, pixel=0.08)

    def save(self, choice=""):
        body = {
            "table": self.table,
            "id": self.id,
            "saved": self.saved,
            "version": self.version,
            "choice": choice,
        }
        return self.client.post("/tables/save", json=body).json

    @property
    def terrain(self):
        return self.table["board"]["terrain"]

    @property
    def shapes(self):
        return [shapely.Polygon(piece["points"]) for piece in self.terrain]


@pytest.fixture
def editor(client):
    return Editor(client)


def test_a_shaky_loop_is_simplified_and_cut_at_the_edge(editor):
    loop = [(6 * math.cos(n / 50), 20 + 6 * math.sin(n / 50) + n % 2 / 20) for n in range(330)]
    editor.draw("woods", "freehand", *loop)
    assert len(editor.terrain[0]["points"]) < 30
    assert editor.shapes[0].area == pytest.approx(math.pi * 36 / 2, rel=0.05)


def test_a_figure_of_eight_makes_two_sound_pieces_and_a_dash_makes_none(editor):
    assert "encloses no ground" in editor.draw("swamp", "freehand", (10, 10), (20, 20))
    editor.draw("swamp", "freehand", (10, 10), (20, 20), (20, 10), (10, 20))
    assert [round(shape.area) for shape in editor.shapes] == [25, 25]


def test_a_piece_is_moved_resized_copied_reordered_and_deleted(editor):
    editor.draw("town", "box", (10.3, 9.6), (16.2, 14.4))
    assert editor.html.count('class="block"') == 6
    editor.edit("drag", by=(100, 1))
    editor.edit("drag", by=(-4, -1), corner=(0, 0))
    assert editor.shapes[0].bounds == (38, 10, 48, 15)
    editor.edit("arrange", how="copy")
    editor.edit("arrange", how="lower")
    assert [shape.bounds[1] for shape in editor.shapes] == [12, 10]
    editor.tap("select", 40, 13)
    assert editor.view["selected"] == "board.terrain.1"
    editor.edit("arrange", how="delete")
    assert [shape.bounds[1] for shape in editor.shapes] == [12]


def test_a_tap_bridges_a_river_at_its_narrowest(editor):
    editor.draw("water", "box", (0, 20), (48, 24))
    editor.tap("bridge", 10, 21)
    (bridge,) = editor.table["board"]["bridges"]
    assert (sorted(bridge["points"]), bridge["over"]) == ([[10, 19], [10, 25]], "river")


def test_a_smaller_board_cuts_terrain_and_slides_the_rest_in(editor):
    editor.draw("woods", "box", (30, 20), (44, 24))
    editor.tap("fixed", 46, 5)
    editor.edit("resize", path="width", value=36)
    assert editor.shapes[0].bounds == (30, 20, 36, 24)
    assert [model["at"] for model in editor.table["sides"][0]["fixed"]] == [[36, 5]]


def test_a_fault_is_named_and_changes_nothing(editor):
    assert (
        editor.edit("set", path="sides.1.budget", value=-5) == "Side 2, budget: should be at least 0, not -5."
    )
    editor.edit("set", path="sides.0.team", value="A")
    assert "nobody has an enemy" in editor.edit("set", path="sides.1.team", value="A")


def test_conditions_about_a_deleted_reactor_block_saving_until_mended(client, service):
    editor = Editor(client, "tokyo")
    assert "This board follows the rules for Tokyo" in editor.html
    editor.tap("select", 24, 8)
    editor.edit("arrange", how="delete")
    assert "The board has no reactor" in editor.html
    assert "objective 1: there is no structure “reactor”" in editor.save()["fault"]
    editor.tap("reactor", 10, 9)
    editor.edit("set", path="victory.figures.0.name", value="Plant")
    assert service.scenario(editor.save()["id"]).victory.unopposed == ("Plant", "Town")
    assert service.scenario("tokyo").victory.unopposed == ("Reactor", "Town")


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_shipped_scenario_is_copied_unchanged(client, service, name):
    editor, shipped = Editor(client, name), service.scenario(name)
    for tab in ("board", "victory", "briefing", "sides"):
        editor.look(tab=tab)
    editor.look(side=1)
    copy = service.scenario(editor.save()["id"])
    assert copy.model_dump() == shipped.model_dump() | {"title": f"{shipped.title} (copy)"}


@pytest.mark.parametrize(
    ("seed", "table"), list(enumerate(["tokyo", "tokyo", "raid", "train", "gev-escort"]))
)
@pytest.mark.long
def test_whatever_is_tapped_the_table_can_be_played_or_says_why_not(client, service, seed, table):
    editor, chance = Editor(client, table), random.Random(seed)
    for _ in range(120):
        edits = [json.loads(edit) for edit in re.findall(r"data-act='(.*?)'", editor.html)]
        for name, options in re.findall(r'<select[^>]* name="(.*?)"(.*?)</select>', editor.html, re.DOTALL):
            kind, _, path = html.unescape(name).rpartition(":")
            value = json.loads(chance.choice(re.findall(r"value='(.*?)'", options)))
            edits.append({"type": kind or "set", "path": path, "value": value})
        points = [(chance.uniform(-5, 53), chance.uniform(-5, 53)) for _ in range(chance.randint(2, 9))]
        on_map = [
            {"type": "stroke", "points": points, "pixel": 0.08},
            {"type": "tap", "at": points[0], "pixel": 0.08},
            {
                "type": "drag",
                "by": (points[0][0] - 24, points[0][1] - 24),
                "corner": chance.choice([None, (1, 0)]),
            },
        ]
        editor.edit(**chance.choice(on_map if chance.random() < 0.3 else edits))
    saved = editor.save()
    assert ("fault" in saved) == ("Cannot be saved yet" in editor.html)
    editor.edit("preset", name="last_standing")
    assert service.create(editor.save()["id"]).state.scenario.title == editor.table["title"]


def test_last_side_standing_waits_for_a_monster_that_arrives_late(client, editor):
    editor.edit("set", path="sides.0.arrives", value=3)
    editor.edit("preset", name="last_standing")
    game = client.post("/api/games", json={"scenario": editor.save()["id"]}).json
    for number in range(24):
        body = {"request_id": f"r{number}", "revision": game["revision"], "command": {"type": "next_phase"}}
        game = client.post(f"/api/games/{game['id']}/commands", json=body).json
    assert game["state"]["turn"] >= 3
    assert game["state"]["ending"] is None


def test_last_side_standing_follows_the_sides_and_other_conditions_say_whom_they_leave_out(client):
    editor = Editor(client)
    editor.edit("preset", name="last_standing")
    editor.edit("add", path="sides")
    for side in (0, 2):
        editor.edit("set", path=f"sides.{side}.team", value="A")
    assert [figure["of"] for figure in editor.table["victory"]["figures"]] == [
        "A",
        editor.table["sides"][1]["id"],
    ]
    editor.edit("set", path="victory.verdicts.0.name", value="We win")
    editor.edit("add", path="sides")
    editor.look(tab="victory")
    assert "The victory conditions leave out" in editor.html


def test_a_verdict_can_name_its_winner(editor, service):
    side = editor.table["sides"][1]["id"]
    editor.edit("preset", name="last_standing")
    editor.look(tab="victory")
    assert not editor.edit("set", path="victory.verdicts.0.winner", value=side)
    assert not editor.edit("set", path="victory.verdicts.0.name", value="Triumph")
    assert "Won by" in editor.html
    assert service.scenario(editor.save()["id"]).victory.verdicts[0].winner == side


def test_a_save_never_replaces_another_devices_changes(client):
    table_id = Editor(client).save()["id"]
    first, second = Editor(client, table_id), Editor(client, table_id)
    first.edit("set", path="title", value="First")
    second.edit("set", path="title", value="Second")
    assert first.save() == first.save() != {"id": table_id, "version": first.version}
    assert "another device has changed" in second.save()["fault"]
    assert Editor(client, table_id).table["title"] == "First"
