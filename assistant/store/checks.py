"""Whether a database is sound. Each check only reads, and raises Damaged."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from assistant.store.failures import READING_ERRORS, Damaged, disk_trouble
from assistant.store.rows import step_from
from assistant.store.schema import LINE


def read_only(path: Path, *, is_at_rest: bool = False) -> str:
    """A URI that opens the file without folding its log into it. A file at rest has no log."""
    return f"{path.resolve().as_uri()}?mode=ro&immutable={int(is_at_rest)}"


@contextmanager
def looking_at(path: Path, *, is_at_rest: bool = False) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(read_only(path, is_at_rest=is_at_rest), timeout=1, uri=True)) as db:
        db.row_factory = sqlite3.Row
        with finding_damage():
            yield db


@contextmanager
def finding_damage() -> Iterator[None]:
    try:
        yield
    except READING_ERRORS as error:
        if disk_trouble(error):
            raise
        raise Damaged(f"part of it cannot be read ({str(error)[:80]})") from error


def check_quickly(db: sqlite3.Connection) -> None:
    """The file's structure, and the step at which each game stands."""
    _check_structure(db, "quick_check")
    heads = f"SELECT steps.* FROM games CROSS JOIN {LINE} WHERE line.game = games.id AND line.number = head"
    _check_steps(db, db.execute(heads))


def check_thoroughly(db: sqlite3.Connection) -> None:
    """Every step, part and photo."""
    _check_structure(db, "integrity_check")
    for game_id in revisions(db):
        check_game(db, game_id)


def check_game(db: sqlite3.Connection, game_id: str, after: int = -1) -> None:
    """Its line of play, its photos, and its steps since revision `after`."""
    (is_whole,) = db.execute(
        f"SELECT head BETWEEN 0 AND tip AND tip + 1 = (SELECT count(*) FROM {LINE} WHERE line.game = games.id"
        " AND line.number <= tip AND steps.number = line.number AND steps.id <= revision)"
        " FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    if not is_whole:
        raise Damaged("some steps of a game are missing")
    _check_steps(db, db.execute("SELECT * FROM steps WHERE game = ? AND id > ?", (game_id, after)))
    photos = "SELECT hash, data FROM game_photos LEFT JOIN photos USING (hash) WHERE game = ?"
    for digest, photo in db.execute(photos, (game_id,)):
        if hashlib.sha256(photo).hexdigest() != digest:
            raise Damaged("a photo has changed")


def revisions(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT id, revision FROM games"))


def _check_structure(db: sqlite3.Connection, pragma: str) -> None:
    if db.execute(f"PRAGMA {pragma}(1)").fetchone()[0] != "ok":
        raise Damaged("some of its pages have been changed or lost")


def _check_steps(db: sqlite3.Connection, rows: Iterable[sqlite3.Row]) -> None:
    """Decompressing tests a checksum."""
    digests: set[str] = set()
    for row in rows:
        state = step_from(row).state
        zlib.decompress(state.data)
        digests.update(dict(state.parts).values())
    for digest in digests:
        zlib.decompress(db.execute("SELECT data FROM parts WHERE hash = ?", (digest,)).fetchone()[0])
