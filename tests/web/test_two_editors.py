"""Tests that when two devices edit one stored thing, neither one's work is lost."""

import html
import re

import pytest

from assistant.engine.models import FrozenModel
from assistant.games.ogre.file_kinds import RuleSet
from tests.games.ogre.ui.test_table_editor import Editor
from tests.race_setup import send
from tests.web.screen import Controls, Form
from tests.web.test_map_editor import Editor as MapEditor

BODY, STOMP = "monsters.own.body", "monsters.own.stomp"


def fields_of(client, path):
    return Form(client.get(path).text).fields


def choices_in(page):
    found = re.findall(r'name="choice" value="(.*?)"', page)
    return {html.unescape(each).partition(":")[0]: each for each in found}


def stored(service, folder, thing_id):
    return service.library.get(folder, thing_id, FrozenModel)


@pytest.fixture
def monster(client):
    client.post("/monsters/new", data={"monsters.own.name": "Mud"})
    return fields_of(client, "/monsters/mud")


def test_changes_to_different_figures_of_a_monster_both_survive(client, service, monster):
    assert client.post("/monsters/mud", data=monster | {BODY: "90"}).status_code == 303
    assert client.post("/monsters/mud", data=monster | {STOMP: "7"}).status_code == 303
    kept = stored(service, "monsters", "mud")
    assert (kept.body, kept.stomp) == (90, 7)


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("mine", {"mud": (70, 7, 30)}),
        ("theirs", {"mud": (90, 7, 30)}),
        ("copy", {"mud": (90, 4, 30), "mud-copy": (70, 7, 60)}),
    ],
)
def test_a_clash_shows_both_figures_and_saves_what_is_chosen(client, service, monster, choice, expected):
    client.post("/monsters/mud", data=monster | {BODY: "90", "monsters.own.energy": "30"})
    page = client.post("/monsters/mud", data=monster | {BODY: "70", STOMP: "7"}).text
    assert "What Yours Theirs Body 70 90 Use mine" in Controls(page).text
    assert stored(service, "monsters", "mud").stomp == 4
    client.post("/monsters/mud", data=Form(page).fields | {"choice": choices_in(page)[choice]})
    own = {key: stored(service, "monsters", key) for key in service.library.folder("monsters").own_files()}
    assert {key: (kind.body, kind.stomp, kind.energy) for key, kind in own.items()} == expected
    earlier = [
        service.library.read_version("monsters", each) for each in service.library.versions("monsters", "mud")
    ]
    assert {kind.body for kind in (*earlier, *own.values())} == {60, 70, 90}


def test_a_choice_does_not_cover_a_later_change(client, monster):
    client.post("/monsters/mud", data=monster | {BODY: "90"})
    page = client.post("/monsters/mud", data=monster | {BODY: "70"}).text
    client.post("/monsters/mud", data={BODY: "95"})
    again = client.post("/monsters/mud", data=Form(page).fields | {"choice": choices_in(page)["mine"]})
    assert "Body 70 95" in Controls(again.text).text


def test_a_clash_of_lengths_is_shown_in_the_devices_unit(client, monster):
    client.post("/monsters/mud", data=monster | {"monsters.own.breath_far_range": "20"})
    client.get("/unit/cm")
    page = client.post("/monsters/mud", data=monster | {"monsters.own.breath_far_range": "10"}).text
    assert "25.4 cm 50.8 cm" in Controls(page).text


def test_a_monster_that_was_deleted_meanwhile_is_still_saved(client, service, monster):
    client.post("/library/monsters/mud/delete")
    client.post("/monsters/mud", data=monster | {STOMP: "7"})
    assert stored(service, "monsters", "mud-2").stomp == 7


def test_a_rule_sets_column_is_followed_when_another_is_put_before_it(client, service):
    client.post("/house-rules/new", data={"name": "Club"})
    opened = fields_of(client, "/house-rules/club")
    results = {f"columns[7].results[{face}]": "D" for face in range(6)}
    added = {"columns[7].odds": "3-2", "columns[7].ratio": "1.5", **results, "name": "Thursday"}
    client.post("/house-rules/club", data=opened | added)
    assert opened["columns[3].odds"] == "2-1"
    client.post("/house-rules/club", data=opened | {"columns[3].results[0]": "D"})
    kept = service.library.get("rules", "club", RuleSet)
    columns = {column.odds: column.results for column in kept.rulebook.columns}
    assert (kept.name, columns["3-2"], columns["2-1"][0]) == ("Thursday", ("D",) * 6, "D")


def test_changes_that_do_not_fit_together_are_a_clash(client, service):
    client.post("/house-rules/new", data={"name": "Club"})
    opened = fields_of(client, "/house-rules/club")
    client.post("/house-rules/club", data=opened | {"blast.rings[2]": "6.5"})
    page = client.post("/house-rules/club", data=opened | {"blast.rings[3]": "6"}).text
    assert "do not fit together" in page
    client.post("/house-rules/club", data=Form(page).fields | {"choice": choices_in(page)["mine"]})
    assert stored(service, "rules", "club").rulebook.blast.rings[2:4] == (5, 6)


def test_a_games_rules_take_both_changes_and_show_a_clash(client, service):
    game = service.create("tokyo")
    path = f"/games/{game.id}/rules"
    opened = fields_of(client, path) | {"request_id": ""}
    send(service, game.id, "set_rules", {"changes": {"block_defence": 5}})
    client.post(path, data=opened | {"house.turn_limit": "12"})
    page = client.post(path, data=opened | {"house.turn_limit": "9"}).text
    assert "Turn limit 9 12" in Controls(page).text
    assert (
        client.post(path, data=Form(page).fields | {"choice": choices_in(page)["theirs"]}).status_code == 303
    )
    rules = service.open(game.id).state.rules
    assert (rules.block_defence, rules.house.turn_limit) == (5, 12)


@pytest.mark.parametrize("scenario", ["rockets-and-rayguns", "battle-kaiju"])
def test_a_small_games_rules_show_a_clash(client, service, scenario):
    game = service.create(scenario)
    path = f"/games/{game.id}/rules"
    opened = fields_of(client, path) | {"request_id": ""}
    setting = next(
        each for each in reversed(game.state.rules.catalogue()) if not each.is_fixed and len(each.choices) > 2
    )
    theirs, mine = [each for each in setting.choices if each != setting.default][:2]
    client.post(path, data=opened | {f"rules.{setting.key}": theirs})
    page = client.post(path, data=opened | {f"rules.{setting.key}": mine}).text
    assert getattr(service.open(game.id).state.rules, setting.key) == theirs
    client.post(path, data=Form(page).fields | {"choice": choices_in(page)["mine"]})
    assert getattr(service.open(game.id).state.rules, setting.key) == mine


def test_a_kaiju_card_takes_both_changes_and_shows_a_clash(client, service):
    client.post("/kaiju/new", data={"name": "Moth", "burrows": "on"})
    opened = fields_of(client, "/kaiju/moth")
    client.post("/kaiju/moth", data={**opened, "hits_to_ko": "5", "flies": "on"})
    del opened["burrows"]
    client.post("/kaiju/moth", data=opened | {"special": "Dust"})
    card = stored(service, "kaiju", "moth")
    assert (card.hits_to_ko, card.flies, card.burrows, card.special) == (5, True, False, "Dust")
    assert (
        "Special Silk Dust"
        in Controls(client.post("/kaiju/moth", data=opened | {"special": "Silk"}).text).text
    )


@pytest.fixture
def pair(client):
    """Two editors of a table that has woods, then a hill, then a swamp."""
    maker = Editor(client)
    for tool, x in (("woods", 8), ("hill", 22), ("swamp", 36)):
        maker.tap(tool, x, 20)
    table_id = maker.save()["id"]
    return Editor(client, table_id), Editor(client, table_id)


def kinds(editor):
    return [piece["kind"] for piece in editor.terrain]


def test_a_table_takes_what_each_device_drew_changed_and_removed(client, pair):
    first, second = pair
    first.tap("select", 8, 20)
    first.edit("arrange", how="delete")
    first.tap("crater", 10, 40)
    first.tap("structure", 20, 40)
    second.edit("set", path="board.terrain.1.level", value=2)
    second.tap("water", 30, 8)
    second.tap("structure", 30, 40)
    first.save()
    assert second.save() == second.save()
    merged = Editor(client, first.id)
    assert sorted(kinds(merged)) == ["crater", "hill", "swamp", "water"]
    assert (merged.terrain[0]["kind"], merged.terrain[0]["level"]) == ("hill", 2)
    assert sorted(each["name"] for each in merged.table["board"]["structures"]) == [
        "Structure",
        "Structure 2",
    ]


def test_changing_what_another_device_removed_is_a_clash(client, pair):
    first, second = pair
    first.tap("select", 22, 20)
    first.edit("arrange", how="delete")
    first.save()
    second.edit("set", path="board.terrain.1.level", value=2)
    dialog = second.save()["clash"]
    assert "Board, terrain, hill 2 hill none" in Controls(dialog).text
    second.save(choices_in(dialog)["mine"])
    assert kinds(Editor(client, first.id)) == ["woods", "hill", "swamp"]


def test_an_edit_goes_to_the_thing_that_was_on_the_screen(pair):
    editor, _ = pair
    editor.tap("select", 22, 20)
    seen = {"table": editor.table, "view": editor.view}
    editor.tap("select", 8, 20)
    editor.edit("arrange", how="delete")
    editor.edit("set", seen, path="board.terrain.1.level", value=2)
    assert [(each["kind"], each["level"]) for each in editor.terrain] == [("hill", 2), ("swamp", 1)]
    editor.edit("arrange", seen, how="delete")
    assert "no longer there" in editor.edit("arrange", seen, how="delete")
    assert kinds(editor) == ["swamp"]


def test_a_map_is_merged_hex_by_hex(client):
    map_id = MapEditor(client, "megazilla", "megazilla").save()["id"]
    first, second, third = (MapEditor(client, "megazilla", map_id) for _ in range(3))
    opened = {"id": map_id, "version": first.kept["version"], "saved": first.kept["table"]}

    def save(editor):
        return client.post("/maps/megazilla/save", json=opened | {"table": editor.kept["table"]}).json

    first.paint("W", "E5")
    second.paint("W", "F5")
    third.paint(".", "E5")
    save(first)
    assert save(second)["table"]["map"].splitlines()[4].split()[4:6] == ["W", "W"]
    assert "Map, E5 . W" in Controls(save(third)["clash"]).text
