"""Checks whether a database is intact. Each check only reads, and raises Damaged if it fails."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from assistant.storage.journal.errors import READING_ERRORS, Damaged, disk_failure_reason
from assistant.storage.journal.rows import game_row, verify_checksum


def read_only_uri(path: Path, *, immutable: bool = False) -> str:
    """Returns a URI that opens the file read-only. If `immutable`, SQLite ignores any journal or WAL."""
    uri = path.resolve().as_uri()
    if not uri.startswith("file:///"):  # A network drive on Windows. SQLite refuses a URI with a host.
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode=ro&immutable={int(immutable)}"


@contextmanager
def open_read_only(path: Path, *, immutable: bool = False) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(read_only_uri(path, immutable=immutable), timeout=1, uri=True)) as db:
        db.row_factory = sqlite3.Row
        with errors_as_damage():
            yield db


@contextmanager
def errors_as_damage() -> Iterator[None]:
    try:
        yield
    except READING_ERRORS as error:
        if disk_failure_reason(error):
            raise
        raise Damaged(f"part of it cannot be read ({str(error)[:80]})") from error


def is_intact(path: Path, *, immutable: bool) -> bool:
    """Tells whether a database file passes `check_thoroughly`. A file with no tables counts as intact."""
    try:
        with open_read_only(path, immutable=immutable) as db:
            if db.execute("SELECT 1 FROM sqlite_master").fetchone():
                check_thoroughly(db)
    except Damaged:
        return False
    return True


def check_thoroughly(db: sqlite3.Connection) -> None:
    """Checks the database's pages, and every step, shared part and photo of every game."""
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damaged("some of its pages have been changed or lost")
    for game_id in revisions(db):
        check_game(db, game_id)


def check_game(db: sqlite3.Connection, game_id: str, after: int = -1) -> None:
    """Checks a game's chain of steps, its photos, and the checksums of its steps since revision `after`."""
    if not _is_unbroken(db, game_id):
        raise Damaged("some steps of a game are missing")
    _check_steps(db, game_id, after)
    query = "SELECT hash, data FROM game_photos LEFT JOIN photos USING (hash) WHERE game = ?"
    with closing_cursor(db, query, game_id) as photos:
        if any(hashlib.sha256(photo).hexdigest() != digest for digest, photo in photos):
            raise Damaged("a photo has changed")


def closing_cursor(
    db: sqlite3.Connection, query: str, *values: object
) -> AbstractContextManager[sqlite3.Cursor]:
    """Runs a query whose cursor is always closed, since Windows cannot move a file that is left open."""
    return closing(db.execute(query, values))


def revisions(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT id, revision FROM games"))


def _is_unbroken(db: sqlite3.Connection, game_id: str) -> bool:
    """Tells whether each step's parent is there, and each step of the line follows the one before."""
    game = game_row(db, game_id)
    revision, head, tip = game["revision"], game["head"], game["tip"]
    parents = dict(db.execute("SELECT id, parent FROM steps WHERE game = ?", (game_id,)))
    query = "SELECT step FROM line WHERE game = ? AND number <= ? ORDER BY number"
    line = [step for (step,) in db.execute(query, (game_id, tip))]
    return bool(
        0 <= head <= tip == len(line) - 1
        and line[-1] == game["tip_step"]
        and max(parents, default=0) <= revision
        and {*parents.values()} <= {None, *parents}
        and [parents.get(step, "missing") for step in line] == [None, *line[:-1]]
    )


def _check_steps(db: sqlite3.Connection, game_id: str, after: int) -> None:
    """Verifies the checksums of a game's steps after `after`, and of the shared parts that they use."""
    digests: set[str] = set()
    with closing_cursor(db, "SELECT * FROM steps WHERE game = ? AND id > ?", game_id, after) as rows:
        for row in rows:
            verify_checksum(row)
            digests.update(json.loads(row["parts"]).values())
    for digest in digests:
        zlib.decompress(db.execute("SELECT data FROM parts WHERE hash = ?", (digest,)).fetchone()[0])
