"""Keeps a journal or WAL file, left by a crash, from changing a database that it does not belong to.

SQLite applies whatever `-journal` or `-wal` it finds beside a file. So each transaction begins by adding one
to a stamp in the file's header, and each run starts from a random stamp. The first page in a journal is then
the old header, and the journal is the file's own only if the file has that stamp or the next.
"""

import logging
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import IO

from assistant.storage.journal import checks
from assistant.storage.journal.errors import Damaged, sqlite_code
from assistant.storage.journal.schema import version_of

# These offsets are from SQLite's file format. The stamp is the header's application id.
_MAGIC = b"SQLite format 3\0"
_WRITE_VERSION_AT, _WITHOUT_WAL = 18, b"\1"
_STAMP_AT = 68
_SECTOR_SIZE_AT = 20


def set_stamp(db: sqlite3.Connection, stamp: int) -> None:
    db.execute(f"PRAGMA application_id = {stamp}")


def read_stamp(file: IO[bytes]) -> int:
    """Reads the write counter in the database's header straight from the disk, bypassing SQLite."""
    return _number_at(file, _STAMP_AT)


def side_file(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name}-{ending}")


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def handle_leftover_journals(path: Path) -> None:
    """Rolls back the database's own unfinished transaction, and moves away another's journal or WAL.

    Raises Damaged, or sqlite3.Error if another server has the file.
    """
    journal, wal = side_file(path, "journal"), side_file(path, "wal")
    if not size_of(path):
        if size_of(wal):  # SQLite would delete it.
            raise Damaged("it is missing or empty, though its log of recent steps is there")
        return
    is_hot = bool(size_of(journal) or size_of(wal)) and _has_hot_journal(path)
    if size_of(wal) and _never_uses_a_wal(path):
        _set_aside(wal)
    if is_hot:
        if _is_own_journal(path, journal):
            _roll_back(path)
        else:
            _set_aside(journal)
    if size_of(wal) and not _is_own_wal(path):
        _set_aside(wal)


def _has_hot_journal(path: Path) -> bool:
    """Asks SQLite whether there is a transaction to roll back. Raises if a running server has the file."""
    try:
        with closing(sqlite3.connect(checks.read_only_uri(path), timeout=1, uri=True)) as db:
            version_of(db)
    except sqlite3.Error as error:
        if sqlite_code(error) == sqlite3.SQLITE_BUSY:
            raise
        return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _is_own_journal(path: Path, journal: Path) -> bool:
    with path.open("rb") as file, journal.open("rb") as pages:
        first_page_at = _number_at(pages, _SECTOR_SIZE_AT)
        old_stamp = _number_at(pages, first_page_at + 4 + _STAMP_AT)
        if file.read(len(_MAGIC)) == _MAGIC and _number_at(pages, first_page_at) == 1 and old_stamp:
            return read_stamp(file) - old_stamp in (0, 1)
    # Another program wrote the journal, or the header is lost. It is the file's own only if it mends it.
    if checks.is_intact(path, immutable=True):
        return False
    with tempfile.TemporaryDirectory(prefix=".trial-", dir=path.parent) as folder:
        copy = Path(shutil.copy(path, folder))
        shutil.copy(journal, folder)
        with suppress(sqlite3.Error):
            _roll_back(copy)
        if size_of(copy) and checks.is_intact(copy, immutable=True):
            return True
    raise Damaged("it is not whole, and the journal beside it does not mend it")


def _never_uses_a_wal(path: Path) -> bool:
    """Tells from its header whether the file does without a write-ahead log. Only format 1 used one."""
    with path.open("rb") as file:
        header = file.read(_WRITE_VERSION_AT + 1)
    return header.startswith(_MAGIC) and header.endswith(_WITHOUT_WAL)


def _is_own_wal(path: Path) -> bool:
    """Tells whether the write-ahead log is this file's. It is not if it would damage it or lose play."""
    if not checks.is_intact(path, immutable=True):
        return True
    if not checks.is_intact(path, immutable=False):
        return False
    steps, revisions = _steps_and_revisions(path, immutable=True)
    steps_with_log, with_log = _steps_and_revisions(path, immutable=False)
    return steps <= steps_with_log and all(with_log.get(game, -1) >= revisions[game] for game in revisions)


def _steps_and_revisions(path: Path, immutable: bool) -> tuple[set[tuple[object, ...]], dict[str, int]]:
    """Reads every step's checksum and each game's revision. `immutable` ignores the WAL."""
    with checks.open_read_only(path, immutable=immutable) as db:
        if not version_of(db):
            return set(), {}
        steps = {tuple(row) for row in db.execute("SELECT game, id, checksum FROM steps")}
        return steps, checks.revisions(db)


def _roll_back(path: Path) -> None:
    """Rolls back an unfinished transaction, which SQLite does when it first reads the file."""
    with closing(sqlite3.connect(path, timeout=1)) as db:
        version_of(db)


def _set_aside(stale: Path) -> None:
    folder = stale.with_name("set-aside")
    folder.mkdir(exist_ok=True)
    kept = next(path for n in count(1) if not (path := folder / f"{n}-{stale.name}").exists())
    stale.replace(kept)
    message = "%s was left from another copy of the saved games, so it was not used. It is now %s."
    logging.getLogger(__name__).warning(message, stale.name, kept)


def _number_at(file: IO[bytes], offset: int) -> int:
    file.seek(offset)
    return int.from_bytes(file.read(4))
