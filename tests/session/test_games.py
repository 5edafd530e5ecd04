import io
from contextlib import closing
from dataclasses import replace

import pytest

from assistant.engine.objections import Refusal
from assistant.session import NoSuchGame, NoSuchScenario
from assistant.storage.toml_files.errors import BadFile
from tests.race_setup import race_service, send
from tests.storage.altered_saves import with_members


def exported(service, game_id):
    file = io.BytesIO()
    service.export_game(game_id, file)
    return file.getvalue()


def test_games_are_named_after_their_scenario_and_told_apart(service):
    assert [service.create("race").name for _ in range(3)] == ["Race", "Race (2)", "Race (3)"]
    assert service.create("race", " Friday ").name == "Friday"


def test_a_setup_reaches_the_game(service):
    assert service.create("race", setup={"score": 7}).state.score == 7


def test_a_refused_game_is_not_made(service):
    with pytest.raises(NoSuchScenario, match="The scenarios are: sprint, race"):
        service.create("../race")
    with pytest.raises(Refusal, match="score:"):
        service.create("race", setup={"score": "high"})
    with pytest.raises(Refusal, match="name:"):
        service.create("race", "x" * 81)
    assert service.games() == []


def test_the_latest_played_game_is_listed_first(service, race):
    other = service.create("race").id
    send(service, race, "throw", dice=[3])
    assert [(game.id, game.status_line) for game in service.games()] == [
        (race, "Score 3"),
        (other, "Score 0"),
    ]


def test_renaming_leaves_the_revision_alone(service, race):
    service.rename(race, "Saturday")
    assert (service.open(race).name, service.games()[0].name, service.revision(race)) == (
        "Saturday",
        "Saturday",
        0,
    )


def test_a_deleted_game_comes_back_whole_after_a_restart(service, race, data_dir):
    before = send(service, race, "throw", dice=[3])
    service.delete(race)
    with pytest.raises(NoSuchGame):
        service.open(race)
    service.close()
    with closing(race_service(data_dir)) as restarted:
        assert (restarted.games(), [game.id for game in restarted.deleted_games()]) == ([], [race])
        restarted.restore(race)
        assert restarted.open(race) == before


def test_more_games_than_fit_in_memory_all_open(service):
    games = [service.create("race", setup={"score": score}).id for score in range(40)]
    assert [service.open(game).state.score for game in games] == list(range(40))


def test_export_then_import_changes_nothing(service, race, tmp_path):
    send(service, race, "throw", dice=[6])
    send(service, race, "undo")
    send(service, race, "note", {"text": "ゴジラ\u2028\nattacks"})
    for _ in range(120):
        send(service, race, "throw", roll=True)
    original = send(service, race, "rewind", {"step": 118})
    file = exported(service, race)
    with closing(race_service(tmp_path / "elsewhere")) as elsewhere:
        copy = elsewhere.import_game(io.BytesIO(file), "race.kaiju")
        assert replace(copy, id=race) == original
        assert elsewhere.history(copy.id, 999) == service.history(race, 999)
        assert exported(elsewhere, copy.id) == file
        for kind, command in [("redo", {}), ("redo", {}), ("throw", {"dice": 30})]:
            here = send(service, race, kind, command, roll=True, anyway=["greedy"])
            assert (
                replace(send(elsewhere, copy.id, kind, command, roll=True, anyway=["greedy"]), id=race)
                == here
            )


def test_an_import_never_lands_on_another_game(service, race):
    file = exported(service, race)
    later = send(service, race, "throw", dice=[5])
    copy = service.import_game(io.BytesIO(file), "race.kaiju")
    assert (copy.name, copy.state.score) == ("Race (2)", 0)
    assert service.open(race) == later


def test_a_file_damaged_in_its_last_step_imports_nothing(service, race):
    send(service, race, "throw", dice=[5])
    damaged = with_members(exported(service, race), {"states/1.json": b"{"})
    with pytest.raises(BadFile, match=r"race\.kaiju: states/1\.json: The stored game is damaged"):
        service.import_game(io.BytesIO(damaged), "race.kaiju")
    assert [game.id for game in service.games()] == [race]
