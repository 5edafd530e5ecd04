import pytest

from assistant.engine.shipped_folders import shipped_folder
from assistant.games import GAMES
from assistant.storage.library.folder import files_by_id
from assistant.storage.library.library import Library
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.read_file import read_scenario
from assistant.storage.toml_files.toml_text import SIZE_LIMIT
from tests.race_setup import RACE_ONLY, SCENARIO, six_games


def scenario_folder(data_dir, games):
    (data_dir / "scenarios").mkdir(exist_ok=True)
    return Library(data_dir, games).folder("scenarios")


def test_a_byte_order_mark_is_no_fault(tmp_path):
    (tmp_path / "race.toml").write_text(SCENARIO, "utf-8-sig")
    assert read_scenario(tmp_path / "race.toml", RACE_ONLY).title == "Race"


@pytest.mark.parametrize(
    ("content", "faults"),
    [
        pytest.param(b'game = "race"\ntitle = ', ["is not TOML"], id="syntax"),
        pytest.param(
            b'game = "race"\n= 1\n', ["line 2: is not TOML: Invalid statement, at “= 1”"], id="place"
        ),
        pytest.param(b'game = "race"\n# \xff', ["line 2: is not UTF-8"], id="encoding"),
        pytest.param(b"", ["game: is missing; choose from: race"], id="empty"),
        pytest.param(b"game = []", ["line 1: game: cannot be"], id="odd game"),
        pytest.param(
            b'game = "race"\ntitle = "A"\ntrak = ""',
            ["line 3: trak: is not a known key; did you mean “track”?"],
            id="keys",
        ),
        pytest.param(b"a = " + b"[" * 100_000, ["nested too deeply"], id="deep"),
        pytest.param(b"#" * (SIZE_LIMIT + 1), ["limit of 5 MB"], id="large"),
    ],
)
def test_each_fault_names_file_place_and_cause(tmp_path, content, faults):
    path = tmp_path / "race.toml"
    path.write_bytes(content)
    with pytest.raises(BadFile) as bad:
        read_scenario(path, RACE_ONLY)
    assert len(bad.value.faults) == len(faults)
    for expected in faults:
        assert any(fault.startswith(f"{path}: ") and expected in fault for fault in bad.value.faults)


def test_every_shipped_scenario_is_sound(tmp_path):
    items = scenario_folder(tmp_path, GAMES)
    assert [key for key in items.shipped if items.get(key)] == list(files_by_id(shipped_folder("scenarios")))


def test_own_scenarios_are_added_and_never_replace_a_shipped_one(tmp_path):
    items = scenario_folder(tmp_path, six_games())
    for name in ("tokyo", "race"):
        (items.path / f"{name}.toml").write_text(SCENARIO)
    assert (items.get("tokyo").game, items.get("race").game, items.get("../race")) == ("ogre", "race", None)
    assert ["name of a shipped scenario" in fault.message for fault in items.faulty_files().values()] == [
        True
    ]


def test_a_file_is_read_once_and_again_when_it_changes(tmp_path):
    items = scenario_folder(tmp_path, RACE_ONLY)
    path = items.path / "race.toml"
    path.write_text(SCENARIO)
    assert items.get("race") is items.get("race")
    path.write_text("broken")
    assert "race" not in items.valid_items()
    with pytest.raises(BadFile, match="is not TOML"):
        items.get("race")
