import errno
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest

from assistant.games import GAMES
from assistant.session import GameService, StaleRevision, Submission
from assistant.storage import Damaged, Database, NotSaved, StorageFailure
from assistant.storage.journal import checks
from tests.random_game import RandomGame
from tests.storage.damage_trial import DAMAGES, damage_repeatedly, latest_backup, steps_of

PAGE = {"Accept": "text/html"}


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "Zoë’s ゴジラ [games] #1 %41"


@pytest.fixture
def playthrough(service):
    """Makes a game that was backed up at revision 2, and is now at revision 4."""
    playthrough = RandomGame(service, "tokyo")
    for number in range(4):
        note(playthrough)
        if number == 1:
            service.backups.back_up()
    return playthrough


def note(playthrough):
    return playthrough.send({"type": "note", "text": "A note."})[2]


def spoil(service, step_id):
    with service.database.writing() as db:
        db.execute("UPDATE steps SET lines = replace(lines, 'A note', 'A mote') WHERE id = ?", (step_id,))


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("games.sqlite3*") if "-shm" not in path.name}


def test_no_harm_to_the_file_takes_a_game_behind_its_backup(tmp_path):
    counts = damage_repeatedly(tmp_path, rounds=2 * len(DAMAGES), seed=1, changes=8)
    assert min(counts["found at the start"], counts["games whole"], counts["games as backed up"]) > 0


@pytest.mark.parametrize("content", [b"", b"not a database" * 1000, None])
def test_neither_a_damaged_file_nor_the_log_that_a_kill_left_is_changed(
    playthrough, data_dir, tmp_path, content
):
    copy = shutil.copytree(data_dir, tmp_path / "killed")
    path = copy / "games.sqlite3"
    path.with_name("games.sqlite3-wal").write_bytes(b"half a log")
    path.with_name("games.sqlite3-journal").unlink()
    path.unlink() if content is None else path.write_bytes(content)
    before = files_in(copy)
    with closing(GameService(copy, GAMES)) as service:
        with pytest.raises(Damaged):
            service.create("tokyo")
        assert files_in(copy) == before
        assert files_in(service.recover().kept_in) == before
        assert service.open(playthrough.id).last.number == 2


def test_damage_to_an_old_step_stops_play_and_restoring_loses_nothing(playthrough, service):
    steps, game = steps_of(service), service.open(playthrough.id)
    spoil(service, 1)
    for use in (lambda: service.state_at(playthrough.id, 1), lambda: note(playthrough), service.games):
        with pytest.raises(Damaged):
            use()
    assert service.recover().whole == {playthrough.id}
    assert (steps_of(service), service.open(playthrough.id)) == (steps, game)
    repeated = Submission(request_id="r3", revision=3, command={"type": "next_phase"})
    assert service.submit(playthrough.id, repeated) == game
    assert service.recover() is None


def test_a_changed_photo_comes_back_from_the_backup_and_a_later_one_is_rescued(playthrough, service):
    spoilt = playthrough.lay_plain_photo("green")
    service.backups.back_up()
    photos = {
        digest: service.photo(playthrough.id, digest)
        for digest in (spoilt, playthrough.lay_plain_photo("red"))
    }
    with service.database.writing() as db:
        db.execute("UPDATE photos SET data = x'00' WHERE hash = ?", (spoilt,))
    service.backup_scheduler.back_up_now()
    assert service.recover().whole == {playthrough.id}
    assert {digest: service.photo(playthrough.id, digest) for digest in photos} == photos


def test_damage_never_reaches_a_backup_and_a_lost_revision_never_comes_again(playthrough, service):
    spoil(service, 3)
    service.backup_scheduler.back_up_now()
    assert latest_backup(service).revisions() == {playthrough.id: 2}
    assert service.recover().whole == set()
    assert [note(playthrough).last.number for _ in range(2)] == [3, 4]
    with pytest.raises(StaleRevision):
        service.submit(playthrough.id, Submission(request_id="late", revision=4, command={"type": "undo"}))


@pytest.mark.parametrize(
    "harm",
    ["DELETE FROM steps WHERE id = 3", "UPDATE games SET tip_step = 3", "UPDATE games SET head = 9"],
)
def test_a_broken_line_of_play_is_not_called_whole(playthrough, service, harm):
    with service.database.writing() as db:
        db.execute(harm)
    service.backup_scheduler.back_up_now()
    assert (service.recover().whole, service.open(playthrough.id).last.number) == (set(), 2)


@pytest.mark.parametrize(
    "harm", ["DELETE FROM line WHERE number = 3", "UPDATE line SET step = 2 WHERE number = 3"]
)
def test_a_line_of_play_is_traced_again_from_its_steps(playthrough, service, harm):
    log = service.history(playthrough.id, 9)
    with service.database.writing() as db:
        db.execute(harm)
    service.backup_scheduler.back_up_now()
    assert (service.recover().whole, service.history(playthrough.id, 9)) == ({playthrough.id}, log)


def test_a_damaged_backup_gives_way_to_the_other_and_is_set_aside(playthrough, service, data_dir):
    with closing(sqlite3.connect(spoilt := latest_backup(service).path)) as db, db:
        db.execute("DELETE FROM steps WHERE id = 1")
    service.close()
    service.database.path.unlink()
    before = spoilt.read_bytes()
    with closing(GameService(data_dir, GAMES)) as again:
        assert (again.recover().kept_in / spoilt.name).read_bytes() == before
        assert again.open(playthrough.id).last.number == 2


def test_a_game_that_has_lost_its_current_step_does_not_just_leave_the_list(playthrough, service):
    with service.database.writing() as db:
        db.execute("DELETE FROM steps WHERE id = 4")
    with pytest.raises(Damaged, match="some steps of a game are missing"):
        service.games()


def test_a_restore_that_fails_or_crashes_at_any_move_can_be_done_again(
    playthrough, service, data_dir, tmp_path, monkeypatch
):
    steps, crashes, move = steps_of(service), [], Path.replace
    with service.database.writing() as db:
        db.execute("UPDATE parts SET data = x'00'")
    killed = shutil.copytree(data_dir, tmp_path / "killed", copy_function=shutil.copy)
    before = files_in(killed)

    def fail_at_the_last(file, target):
        crashes.append(shutil.copytree(killed, tmp_path / f"crash-{len(crashes)}"))
        if file.name == "restoring":
            raise OSError(errno.ENOSPC, "No space left on device")
        return move(file, target)

    with closing(GameService(killed, GAMES)) as failing, monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fail_at_the_last)
        with pytest.raises(NotSaved, match="no space left"):
            failing.recover()
    assert (files_in(killed), len(crashes) > 3) == (before, True)
    for folder in (killed, *crashes):
        with closing(GameService(folder, GAMES)) as again:
            assert files_in(again.recover().kept_in) == before
            assert steps_of(again) == steps


def test_finding_damage_leaves_no_file_open_for_windows_to_refuse_to_move(playthrough, service, data_dir):
    spoil(service, 3)
    with pytest.raises(Damaged) as in_the_copy:
        service.backups.back_up()
    service.close()
    assert in_the_copy.value.cause.startswith("part of it")
    assert [file for file in psutil.Process().open_files() if file.path.startswith(str(data_dir))] == []


def test_a_network_drive_on_windows_is_not_named_as_a_host():
    path = SimpleNamespace(resolve=lambda: PureWindowsPath(r"\\attic\our games\games.sqlite3"))
    assert checks.read_only_uri(path).startswith("file:////attic/our%20games/games.sqlite3?")


def test_with_no_backup_each_game_is_rescued_as_far_as_it_can_be_read(service, client):
    sound, spoilt = RandomGame(service, "king-of-tokyo"), RandomGame(service, "tokyo")
    for _ in range(3):
        note(spoilt)
    spoil(service, 3)
    service.backup_scheduler.back_up_now()
    assert client.post("/restore").text.count("Its latest steps may be missing") == 1
    assert (service.revision(sound.id), service.open(spoilt.id).last.number) == (0, 2)
    assert service.revision(spoilt.id) > 3


def test_a_second_server_does_not_restore_over_the_first(data_dir):
    data_dir.mkdir()
    (data_dir / "games.sqlite3").write_text("not a database" * 100)
    with closing(GameService(data_dir, GAMES)) as first, closing(GameService(data_dir, GAMES)) as second:
        first.recover()
        with pytest.raises(StorageFailure, match="in use by another"):
            second.recover()
        assert first.create("tokyo").revision == 0


def test_a_backup_leaves_the_last_room_for_play_and_the_home_page_says_so(
    playthrough, service, client, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1 << 20))
        service.backup_scheduler.back_up_now()
    assert "No backup could be made: the disk is nearly full." in client.get("/").text
    service.backup_scheduler.back_up_now()
    assert "No backup" not in client.get("/").text


def test_a_backup_that_fails_unforeseen_is_reported_and_tried_again(playthrough, service, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(checks, "check_game", Mock(side_effect=MemoryError))
        service.backup_scheduler.back_up_now()
    assert "No backup could be made" in service.backup_scheduler.problem
    service.backup_scheduler.back_up_now()
    assert (service.backup_scheduler.problem, latest_backup(service).revisions()) == (
        None,
        {playthrough.id: 4},
    )


def test_no_step_is_written_to_a_file_that_has_gone(playthrough, data_dir):
    moved = data_dir.rename(data_dir.with_name("elsewhere"))
    with pytest.raises(NotSaved, match="moved or deleted"):
        note(playthrough)
    moved.rename(data_dir)
    assert note(playthrough).revision == 5


def test_an_export_to_a_full_disk_gets_a_plain_message(playthrough, client, monkeypatch):
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    reply = client.get(f"/games/{playthrough.id}/export", headers=PAGE)
    assert (reply.status_code, "no space left on device" in reply.text) == (503, True)


def test_every_page_leads_to_the_offer_and_a_program_gets_a_code(playthrough, service, client):
    spoil(service, 3)
    service.backup_scheduler.back_up_now()
    for method, path in [("GET", "/"), ("GET", f"/games/{playthrough.id}"), ("POST", "/games")]:
        reply = client.open(path, method=method, data={"scenario": "tokyo"}, headers=PAGE)
        assert reply.location == "/restore"
    for path in ("/api/games", f"/games/{playthrough.id}/revision"):
        reply = client.get(path)
        assert (reply.status_code, reply.json["code"]) == (503, "damaged_database")
    assert "Restore the backup" in client.get("/restore").text
    assert "Check it against the table" in client.post("/restore").text
    assert client.get("/restore").location == client.post("/restore").location == "/"


def test_a_newer_database_is_refused_by_name_and_left_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    before = files_in(tmp_path)
    with pytest.raises(StorageFailure, match="format version 99"):
        Database(tmp_path)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("column", ["checksum", "lines"])
def test_a_changed_column_name_is_damage(playthrough, service, data_dir, column):
    service.backups.back_up()
    service.close()
    with closing(sqlite3.connect(service.database.path)) as db:
        db.execute(f"ALTER TABLE steps RENAME {column} TO other")
    with closing(GameService(data_dir, GAMES)) as again:
        assert again.recover().backup
        assert again.open(playthrough.id).last.number == 4


def test_a_file_that_misstates_its_past_still_gets_its_backup(playthrough, service):
    with service.database.writing() as db:
        db.execute("UPDATE runs SET id = 'noise' || id")
    spoil(service, 1)
    service.database.damage = "spoilt"
    assert service.recover().whole == {playthrough.id}


def rot(path, sound, rotten):
    """Changes the file as a failing disk would, leaving its size and time."""
    status, content = path.stat(), path.read_bytes()
    assert sound in content
    with path.open("r+b") as file:
        file.write(content.replace(sound, rotten))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize("by", ["opening it", "the backups' rounds"])
def test_a_start_reads_no_untouched_game_and_rot_in_one_is_found_later(playthrough, service, data_dir, by):
    service.create("king-of-tokyo")
    service.backups.back_up()
    steps = steps_of(service)
    service.close()
    rot(service.database.path, b"A note", b"A mote")
    with closing(GameService(data_dir, GAMES)) as again:
        assert again.database.damage is None
        if by == "opening it":
            with pytest.raises(Damaged):
                again.open(playthrough.id)
        else:
            again.backup_scheduler.back_up_now()
            again.backup_scheduler.back_up_now()
        assert again.database.damage
    with closing(GameService(data_dir, GAMES)) as again:
        assert len(again.recover().whole) == 2
        assert steps_of(again) == steps


def test_damage_that_a_program_writes_during_play_is_not_written_over(playthrough, service):
    path = service.database.path
    rot(path, b"A note", b"A mote")
    os.utime(path, (1, 1))
    before = path.read_bytes()
    with pytest.raises(Damaged):
        note(playthrough)
    assert path.read_bytes() == before


def test_rot_in_a_backup_is_found_and_the_backup_is_made_again(playthrough, service, data_dir):
    rot(spoilt := latest_backup(service).path, b"A note", b"A mote")
    service.backup_scheduler.back_up_now()
    assert [path.name for path in data_dir.glob("backups/damaged/*")] == [spoilt.name]
    assert [checks.is_intact(path, immutable=True) for path in data_dir.glob("backups/games-*")] == [
        True,
        True,
    ]


def test_no_step_is_written_into_a_file_copied_over_a_running_servers(playthrough, service, tmp_path):
    older = shutil.copy(service.database.path, tmp_path)
    note(playthrough)
    shutil.copy(older, service.database.path)
    with pytest.raises(NotSaved, match="replaced while Kaiju Table was running"):
        note(playthrough)
    assert service.database.path.read_bytes() == Path(older).read_bytes()
