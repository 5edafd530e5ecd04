import io
from contextlib import closing
from dataclasses import replace

import pytest

from assistant.engine.objections import Refusal
from assistant.session import NoSuchGame, NoSuchScenario
from assistant.storage.toml_files.errors import BadFile
from tests.storage.altered_saves import with_members
from tests.toy_game import send, toy_tables


def exported(tables, game_id):
    file = io.BytesIO()
    tables.export_game(game_id, file)
    return file.getvalue()


def test_games_are_named_after_their_scenario_and_told_apart(tables):
    assert [tables.create("race").name for _ in range(3)] == ["Race", "Race (2)", "Race (3)"]
    assert tables.create("race", " Friday ").name == "Friday"


def test_a_setup_reaches_the_game(tables):
    assert tables.create("race", setup={"score": 7}).state.score == 7


def test_a_refused_game_is_not_made(tables):
    with pytest.raises(NoSuchScenario, match="The scenarios are: race"):
        tables.create("../race")
    with pytest.raises(Refusal, match="score:"):
        tables.create("race", setup={"score": "high"})
    with pytest.raises(Refusal, match="name:"):
        tables.create("race", "x" * 81)
    assert tables.games() == []


def test_the_latest_played_game_is_listed_first(tables, race):
    other = tables.create("race").id
    send(tables, race, "throw", dice=[3])
    assert [(game.id, game.stands) for game in tables.games()] == [(race, "Score 3"), (other, "Score 0")]


def test_renaming_leaves_the_revision_alone(tables, race):
    tables.rename(race, "Saturday")
    assert (tables.open(race).name, tables.games()[0].name, tables.revision(race)) == (
        "Saturday",
        "Saturday",
        0,
    )


def test_a_deleted_game_comes_back_whole_after_a_restart(tables, race, data_dir):
    before = send(tables, race, "throw", dice=[3])
    tables.delete(race)
    with pytest.raises(NoSuchGame):
        tables.open(race)
    tables.close()
    with closing(toy_tables(data_dir)) as restarted:
        assert (restarted.games(), [game.id for game in restarted.deleted_games()]) == ([], [race])
        restarted.restore(race)
        assert restarted.open(race) == before


def test_more_games_than_fit_in_memory_all_open(tables):
    games = [tables.create("race", setup={"score": score}).id for score in range(40)]
    assert [tables.open(game).state.score for game in games] == list(range(40))


def test_export_then_import_changes_nothing(tables, race, tmp_path):
    send(tables, race, "throw", dice=[6])
    send(tables, race, "undo")
    send(tables, race, "note", {"text": "ゴジラ\u2028\nattacks"})
    for _ in range(120):
        send(tables, race, "throw", roll=True)
    original = send(tables, race, "rewind", {"step": 118})
    file = exported(tables, race)
    with closing(toy_tables(tmp_path / "elsewhere")) as elsewhere:
        copy = elsewhere.import_game(io.BytesIO(file), "race.kaiju")
        assert replace(copy, id=race) == original
        assert elsewhere.history(copy.id, 999) == tables.history(race, 999)
        assert exported(elsewhere, copy.id) == file
        for kind, command in [("redo", {}), ("redo", {}), ("throw", {"dice": 30})]:
            here = send(tables, race, kind, command, roll=True)
            assert replace(send(elsewhere, copy.id, kind, command, roll=True), id=race) == here


def test_an_import_never_lands_on_another_game(tables, race):
    file = exported(tables, race)
    later = send(tables, race, "throw", dice=[5])
    copy = tables.import_game(io.BytesIO(file), "race.kaiju")
    assert (copy.name, copy.state.score) == ("Race (2)", 0)
    assert tables.open(race) == later


def test_a_file_damaged_in_its_last_step_imports_nothing(tables, race):
    send(tables, race, "throw", dice=[5])
    damaged = with_members(exported(tables, race), {"states/1.json": b"{"})
    with pytest.raises(BadFile, match=r"race\.kaiju: states/1\.json: The state is damaged"):
        tables.import_game(io.BytesIO(damaged), "race.kaiju")
    assert [game.id for game in tables.games()] == [race]
