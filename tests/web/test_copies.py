"""Tests that a copy of a table, map or other library item is a new one, with a name of its own."""

import pytest

from assistant.engine.models import FrozenModel
from assistant.web.library.save_conflicts import name_of
from tests.games.ogre.ui.test_table_editor import Editor
from tests.web.test_map_editor import Editor as MapEditor
from tests.web.test_two_editors import fields_of


def own_names(service, folder):
    library = service.library
    return sorted(
        name_of(library.get(folder, key, FrozenModel)) for key in library.folder(folder).own_files()
    )


def test_a_table_of_your_own_is_copied(client, service):
    original = Editor(client, "raid").save()["id"]
    copy = Editor(client, f"new?from={original}")
    copy.edit("set", path="sides.0.armour_units", value=12)
    budgets = [service.scenario(key).sides[0].armour_units for key in (original, copy.save()["id"])]
    assert budgets == [10, 12]
    Editor(client, "raid").save()
    assert own_names(service, "scenarios") == ["Raid (copy 2)", "Raid (copy 3)", "Raid (copy)"]
    assert client.get("/tables/new?from=nowhere").status_code == 404


def test_a_map_of_your_own_is_copied(client, service):
    original = MapEditor(client, "megazilla", "megazilla").save()["id"]
    copy = MapEditor(client, "megazilla", f"new?from={original}").save()["id"]
    assert service.scenario(copy).map == service.scenario(original).map
    assert len(set(own_names(service, "scenarios"))) == 2


@pytest.mark.parametrize("title", ["Bay", "B" * 80])
def test_each_copy_of_a_table_after_a_clash_has_its_own_name(client, service, title):
    maker = Editor(client)
    maker.edit("set", path="title", value=title)
    table_id = maker.save()["id"]
    for budget, editor in enumerate([Editor(client, table_id) for _ in range(3)]):
        editor.edit("set", path="sides.1.budget", value=budget)
        choice = "copy" if budget else ""
        assert editor.save(choice) == editor.save(choice)
    assert set(own_names(service, "scenarios")) == {title, f"{title[:73]} (copy)", f"{title[:71]} (copy 2)"}


@pytest.mark.parametrize(
    ("address", "folder", "name", "figure"),
    [
        ("/monsters", "monsters", "monsters.own.name", "monsters.own.body"),
        ("/house-rules", "rules", "name", "house.turn_limit"),
        ("/kaiju", "kaiju", "name", "hits_to_ko"),
    ],
)
def test_each_copy_from_a_form_after_a_clash_has_its_own_name(client, service, address, folder, name, figure):
    client.post(f"{address}/new", data={name: "Mud"})
    opened = fields_of(client, f"{address}/mud")
    for number, typed in (("3", "Mud"), ("4", "Mud"), ("5", "Bog"), ("6", "bog")):
        client.post(f"{address}/mud", data=opened | {name: typed, figure: number, "choice": "copy"})
    assert own_names(service, folder) == ["Bog", "Mud", "Mud (copy 2)", "Mud (copy)", "bog (copy)"]
