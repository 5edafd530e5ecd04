import os
from contextlib import closing
from dataclasses import replace

import pytest

from assistant.engine.events import Event
from assistant.engine.game import PackedState
from assistant.storage import (
    Database,
    GameRecord,
    Journal,
    LogEntry,
    StepRecord,
    StorageFailure,
    compress_state,
)

GAME = GameRecord("g", "toy", "race", "Race", b"seed")
BOARD = {"board": b"a board"}


def step(step_id, number, packed):
    stored, parts = compress_state(packed)
    entry = LogEntry(number, "Turn 1", (Event("A go.", "T-1", "effect"),))
    return StepRecord(
        step_id, 0 if number else None, entry, "Turn 2", {"type": "go"}, (3, 11), 4, stored
    ), parts


def add(journal, step_id, packed, number=1):
    record, parts = step(step_id, number, packed)
    journal.add_step(replace(GAME, revision=step_id, head=number, tip=number), f"r{step_id}", record, parts)
    return record


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield database


@pytest.fixture
def journal(database):
    journal, (first, parts) = Journal(database), step(0, 0, PackedState(1, b"{}", BOARD))
    journal.add_game(GAME, [first], [0], parts)
    return journal


def test_a_step_comes_back_as_it_went_in(journal, database, tmp_path):
    packed = PackedState(3, b'{"a": 1}', BOARD)
    record = add(journal, 1, packed)
    database.close()
    with closing(Database(tmp_path)) as again:
        reopened = Journal(again)
        assert (reopened.step("g", 1), reopened.packed(record)) == (record, packed)
        assert (reopened.has_request("g", "r1"), reopened.has_request("other", "r1")) == (True, False)


def test_a_commit_waits_for_the_disk(database):
    with database.reading() as db:
        settings = [
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("journal_mode", "synchronous", "fullfsync")
        ]
    assert settings == ["delete", 2, 1]


def test_a_part_is_stored_once(journal, database):
    for step_id, board in enumerate([BOARD, {"board": b"another"}, BOARD], start=1):
        add(journal, step_id, PackedState(1, b"{}", board), step_id)
    with database.reading() as db:
        assert db.execute("SELECT count(*) FROM parts").fetchone()[0] == 2


def test_an_abandoned_step_is_kept(journal):
    abandoned, taken = (
        add(journal, 1, PackedState(1, b"1", BOARD)),
        add(journal, 3, PackedState(1, b"2", BOARD)),
    )
    assert journal.step("g", 1) == taken
    assert list(journal.all_steps(journal.game("g")))[1:] == [abandoned, taken]


def test_a_step_whose_last_write_fails_leaves_nothing(journal, database):
    with database.reading() as db:
        before = list(db.iterdump())
        db.execute("CREATE TEMP TRIGGER fail AFTER INSERT ON requests BEGIN SELECT raise(FAIL, 'no'); END")
        with pytest.raises(StorageFailure):
            add(journal, 1, PackedState(1, b"{}", {"board": b"new"}))
        assert list(db.iterdump()) == before


def test_a_full_disk_leaves_no_half_step_and_play_goes_on_afterwards(journal, database):
    large = PackedState(1, os.urandom(100_000), {"board": b"new"})
    with database.reading() as db:
        db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StorageFailure, match="disk is full"):
            add(journal, 1, large)
        assert (journal.game("g"), journal.has_request("g", "r1")) == (GAME, False)
        assert db.execute("SELECT count(*) FROM parts").fetchone()[0] == 1
        db.execute("PRAGMA max_page_count = 100000")
    assert journal.packed(add(journal, 1, large)) == large
