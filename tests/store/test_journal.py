import os
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from assistant.engine.game import Packed
from assistant.engine.steps import Line
from assistant.store import Entry, GameRecord, Journal, StepRecord, StorageFailure, compress

GAME = GameRecord("g", "toy", "race", "Race", b"seed")
BOARD = {"board": b"a board"}


def step(step_id, number, packed):
    stored, parts = compress(packed)
    entry = Entry(number, "Turn 1", (Line("A go.", "T-1", "effect"),))
    return StepRecord(
        step_id, 0 if number else None, entry, "Turn 2", {"type": "go"}, (3, 11), 4, stored
    ), parts


def add(journal, step_id, packed, number=1):
    record, parts = step(step_id, number, packed)
    journal.add_step(replace(GAME, revision=step_id, head=number, tip=number), f"r{step_id}", record, parts)
    return record


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.fixture
def journal(path):
    with closing(Journal(path)) as journal:
        first, parts = step(0, 0, Packed(1, b"{}", BOARD))
        journal.add_game(GAME, [first], [0], parts)
        yield journal


def test_a_step_comes_back_as_it_went_in(journal, path):
    packed = Packed(3, b'{"a": 1}', BOARD)
    record = add(journal, 1, packed)
    journal.close()
    with closing(Journal(path)) as reopened:
        assert (reopened.step("g", 1), reopened.packed(record)) == (record, packed)
        assert (reopened.has_request("g", "r1"), reopened.has_request("other", "r1")) == (True, False)


def test_a_commit_waits_for_the_disk(journal):
    with journal._database.reading() as db:
        settings = [
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("journal_mode", "synchronous", "fullfsync")
        ]
    assert settings == ["wal", 2, 1]


def test_a_part_is_stored_once(journal):
    for step_id, board in enumerate([BOARD, {"board": b"another"}, BOARD], start=1):
        add(journal, step_id, Packed(1, b"{}", board), step_id)
    with journal._database.reading() as db:
        assert db.execute("SELECT count(*) FROM parts").fetchone()[0] == 2


def test_an_abandoned_step_is_kept(journal):
    abandoned, taken = add(journal, 1, Packed(1, b"1", BOARD)), add(journal, 3, Packed(1, b"2", BOARD))
    assert journal.step("g", 1) == taken
    assert list(journal.all_steps(journal.game("g")))[1:] == [abandoned, taken]


def test_a_full_disk_leaves_no_half_step_and_play_goes_on_afterwards(journal):
    large = Packed(1, os.urandom(100_000), {"board": b"new"})
    with journal._database.reading() as db:
        db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StorageFailure, match="disk is full"):
            add(journal, 1, large)
        assert (journal.game("g"), journal.has_request("g", "r1")) == (GAME, False)
        assert db.execute("SELECT count(*) FROM parts").fetchone()[0] == 1
        db.execute("PRAGMA max_page_count = 100000")
    assert journal.packed(add(journal, 1, large)) == large


def test_a_damaged_step_is_a_plain_refusal(journal):
    with journal._database.writing() as db:
        db.execute("UPDATE steps SET state = x'00'")
    with pytest.raises(StorageFailure, match="cannot be read"):
        journal.packed(journal.step("g", 0))


def test_a_newer_database_is_refused_by_name_and_left_untouched(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(StorageFailure, match="format version 99"):
        Journal(path)
    assert path.read_bytes() == before


def test_a_damaged_database_is_never_overwritten(path):
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(StorageFailure, match="cannot be opened"):
        Journal(path)
    assert path.read_bytes() == b"not a database" * 100


def test_a_database_has_one_user_at_a_time(journal, path):
    journal.close()
    with closing(Journal(path)), pytest.raises(StorageFailure, match="in use by another"):
        Journal(path)
