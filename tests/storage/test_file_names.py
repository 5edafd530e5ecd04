"""Tests that a file put in the data folder by hand is either read, or listed with what is wrong."""

import io

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.engine.shipped_folders import shipped_folder
from assistant.games import GAMES
from assistant.games.ogre.file_kinds import FORCES, ForceList
from assistant.storage.library.library import Library

HAMMER = b'game = "ogre"\nkind = "force"\nname = "Hammer"\nforce = { heavy-tank = 6 }\n'
NAMES = ["hammer.toml.txt", "hammer.TOML", "hammer.txt", "hammer", "hammer.toml.toml", "hammer.Toml.TXT"]


@pytest.fixture
def library(service):
    return Library(service.data_dir, GAMES)


@pytest.fixture
def put(service):
    def put(name, content=HAMMER):
        path = service.data_dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    return put


@pytest.mark.parametrize("name", NAMES)
def test_a_file_is_read_edited_and_deleted_whatever_its_ending(library, put, name):
    path = put(f"forces/{name}")
    assert CliRunner().invoke(main, ["check", str(path)]).exit_code == 0
    ((key, force),) = library.all(FORCES, ForceList).items()
    assert force.force == {"heavy-tank": 6}
    anvil = ForceList(name="Anvil", force={"gev": 2})
    library.save(FORCES, anvil, "Anvil", key)
    assert library.all(FORCES, ForceList) == {key: anvil}
    library.restore(FORCES, library.delete(FORCES, key))
    assert library.all(FORCES, ForceList) == {key: anvil}


@pytest.mark.parametrize("name", NAMES)
def test_an_import_takes_its_id_from_the_name_without_its_endings(library, name):
    assert library.import_file(io.BytesIO(HAMMER), name) == (FORCES, "hammer")


def test_files_that_differ_only_in_their_endings_are_all_listed(library, put):
    put("forces/hammer.toml")
    put("forces/hammer.toml.txt", HAMMER.replace(b"Hammer", b"Anvil"))
    names = {key: force.name for key, force in library.all(FORCES, ForceList).items()}
    assert names == {"hammer": "Hammer", "hammer-2": "Anvil"}


def test_the_library_page_names_each_file_that_it_does_not_use(client, put):
    put("forces/table.toml", (shipped_folder("scenarios") / "tokyo.toml").read_bytes())
    for name in ("monsters/a.toml", "kaiju/b.txt", "c.toml.txt", "force/d.toml", "forces/mine/e"):
        put(name)
    put("forces/f.toml.rtf")
    put("g.toml", b"not TOML")
    for name in ("forces/Thumbs.db", "forces/.DS_Store", "forces/hammer.toml~"):
        put(name)
    put("notes.txt", b"Buy dice")
    page = client.get("/library").text.replace("\\", "/")
    for told in (
        "table.toml: is a scenario file, not a force file; in the library its folder is “scenarios”",
        "a.toml: is a force file, not a monster file; in the library its folder is “forces”",
        "b.txt: is a force file, not a kaiju file",
        "c.toml.txt: is a force file, so move it to the folder “forces”",
        "force/d.toml: is a force file, so move it",
        "forces/mine/e: is a force file, so move it",
        "f.toml.rtf: ends in “.rtf”, so save it as plain text",
        "g.toml: is not in one of the library’s folders",
    ):
        assert told in page
    assert not any(name in page for name in ("Thumbs", "DS_Store", "hammer.toml~", "notes.txt"))


def test_the_files_that_the_library_itself_keeps_are_not_strays(library):
    key = library.save(FORCES, ForceList(name="Anvil", force={"gev": 2}), "Anvil")
    library.save(FORCES, ForceList(name="Anvil", force={"gev": 3}), "Anvil", key)
    assert library.misplaced_files() == []
    library.delete(FORCES, key)
    assert library.misplaced_files() == []
