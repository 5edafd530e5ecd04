import io
import os

import pytest

from assistant.engine.game import Scenario
from assistant.games import GAMES
from assistant.games.ogre.file_kinds import ForceList
from assistant.storage import NotSaved
from assistant.storage.library.library import Library, NoSuchLibraryItem
from assistant.storage.toml_files.errors import BadFile


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path, GAMES)


def tanks(number):
    return ForceList(name="Line", force={"heavy-tank": number})


def test_every_shipped_scenario_is_saved_as_an_equal_copy(library):
    for shipped_id, scenario in library.all("scenarios", Scenario).items():
        copy_id = library.save("scenarios", scenario, scenario.title, shipped_id)
        assert not library.is_shipped("scenarios", copy_id)
        assert library.get("scenarios", copy_id, Scenario) == scenario


@pytest.mark.parametrize(
    ("name", "thing_id"),
    [("../../Café Noir", "cafe-noir"), ("ゴジラ", "force"), ("New", "new-2"), ("CON", "con-2")],
)
def test_a_name_makes_an_id_that_is_safe_as_a_file_and_an_address(library, tmp_path, name, thing_id):
    assert library.save("forces", tanks(1), name, name) == thing_id
    assert [path.name for path in (tmp_path / "forces").iterdir()] == [f"{thing_id}.toml"]


def test_importing_keeps_the_text_and_never_overwrites(library):
    library.save("forces", tanks(1), "Line")
    typed = b"# Ours\n" + library.export("forces", "line").replace(b"= 1", b"= 2")
    assert library.import_file(io.BytesIO(typed), "line.toml") == ("forces", "line-2")
    assert library.all("forces", ForceList) == {"line": tanks(1), "line-2": tanks(2)}
    assert library.export("forces", "line-2") == typed


def test_a_faulty_import_leaves_nothing(library, tmp_path):
    with pytest.raises(BadFile):
        library.import_file(io.BytesIO(b'game = "ogre"\nkind = "force"\n'), "line.toml")
    assert list(tmp_path.iterdir()) == []


def test_what_is_deleted_can_be_restored_beside_its_successor(library):
    for number in (1, 2):
        library.delete("forces", library.save("forces", tanks(number), "Line"))
    library.save("forces", tanks(3), "Line")
    for deleted_id in library.deleted("forces"):
        library.restore("forces", deleted_id)
    assert sorted(kept.force["heavy-tank"] for kept in library.all("forces", ForceList).values()) == [1, 2, 3]


def test_a_shipped_thing_cannot_be_deleted(library):
    with pytest.raises(NoSuchLibraryItem):
        library.delete("scenarios", "tokyo")


def test_a_write_that_fails_leaves_the_old_file(library, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    library.save("forces", tanks(1), "Line")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(NotSaved, match="no space left"):
        library.save("forces", tanks(2), "Line", "line")
    assert library.all("forces", ForceList) == {"line": tanks(1)}
    assert [path.name for path in (tmp_path / "forces").rglob("*") if path.is_file()] == ["line.toml"]
