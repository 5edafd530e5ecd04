"""Reading and writing games. Each change is one transaction, and no step is ever altered or removed."""

import sqlite3
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple
from functools import lru_cache

from assistant.engine.game import Packed
from assistant.store.database import Database
from assistant.store.records import Entry, GameRecord, Listing, StepRecord
from assistant.store.rows import entry_from, row_from, step_from
from assistant.store.states import expand

# CROSS JOIN fixes the order. Left to itself, SQLite may scan all of a game's steps.
_LINE = "line CROSS JOIN steps ON steps.game = line.game AND steps.id = line.step"
_GAME = "id, kind, scenario, name, seed, revision, head, tip, seating, pending"
_STEPS_IN_A_BATCH = 100


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._part = lru_cache(maxsize=32)(self._read_part)

    def listings(self) -> list[Listing]:
        """Every game, the latest played first."""
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT games.id, kind, name, revision, stands, played_at, is_deleted FROM games "
                f"CROSS JOIN {_LINE} WHERE line.game = games.id AND line.number = head "
                "ORDER BY played_at DESC, games.rowid DESC"
            ).fetchall()
        return [Listing(**{**row, "is_deleted": bool(row["is_deleted"])}) for row in rows]

    def game(self, game_id: str) -> GameRecord:
        with self._database.reading() as db:
            query = f"SELECT {_GAME} FROM games WHERE id = ?"
            return GameRecord(*_one(db.execute(query, (game_id,)), f"game {game_id}"))

    def step(self, game_id: str, number: int) -> StepRecord:
        """A step of the current line of play."""
        with self._database.reading() as db:
            query = f"SELECT steps.* FROM {_LINE} WHERE line.game = ? AND line.number = ?"
            return step_from(_one(db.execute(query, (game_id, number)), f"step {number}"))

    def entries(self, game_id: str, first: int, last: int) -> list[Entry]:
        with self._database.reading() as db:
            rows = db.execute(
                f"SELECT line.number, taken_in, lines, seat, reveals FROM {_LINE} "
                "WHERE line.game = ? AND line.number BETWEEN ? AND ? ORDER BY line.number",
                (game_id, first, last),
            ).fetchall()
            return [entry_from(row) for row in rows]

    def all_steps(self, game: GameRecord) -> Iterator[StepRecord]:
        """Those up to `game.revision`, abandoned ones too. Play can go on while they are read."""
        after = -1
        while True:
            with self._database.reading() as db:
                rows = db.execute(
                    "SELECT * FROM steps WHERE game = ? AND id > ? AND id <= ? ORDER BY id LIMIT ?",
                    (game.id, after, game.revision, _STEPS_IN_A_BATCH),
                ).fetchall()
                batch = [step_from(row) for row in rows]
            if not batch:
                return
            yield from batch
            after = batch[-1].id

    def packed(self, step: StepRecord) -> Packed:
        with self._database.reading():
            return expand(step.state, self._part)

    def photo_sizes(self, game_id: str) -> dict[str, int]:
        """Each photo that a step of the game has named, by hash. None is read."""
        with self._database.reading() as db:
            query = "SELECT hash, length(data) FROM game_photos CROSS JOIN photos USING (hash) WHERE game = ?"
            return dict(db.execute(query, (game_id,)))

    def photo(self, digest: str) -> bytes:
        with self._database.reading() as db:
            query = "SELECT data FROM photos WHERE hash = ?"
            return bytes(_one(db.execute(query, (digest,)), f"photo {digest}")["data"])

    def has_request(self, game_id: str, request_id: str) -> bool:
        with self._database.reading() as db:
            query = "SELECT 1 FROM requests WHERE game = ? AND id = ?"
            return db.execute(query, (game_id, request_id)).fetchone() is not None

    def add_game(
        self,
        game: GameRecord,
        steps: Iterable[StepRecord],
        line: Iterable[int],
        parts: Mapping[str, bytes],
        photos: Mapping[str, bytes] | None = None,
    ) -> None:
        """`line` holds the ids of the steps from the first to the tip."""
        with self._database.writing() as db:
            db.execute(
                f"INSERT INTO games ({_GAME}, played_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*astuple(game), time.time()),
            )
            _add_steps(db, game.id, steps, parts)
            _add_photos(db, game.id, photos or {})
            db.executemany("INSERT INTO line VALUES (?, ?, ?)", ((game.id, *row) for row in enumerate(line)))

    def add_step(
        self,
        game: GameRecord,
        request_id: str,
        step: StepRecord,
        parts: Mapping[str, bytes],
        photos: Mapping[str, bytes] | None = None,
    ) -> None:
        """`game` is the game as it stands after the step."""
        with self._database.writing() as db:
            _add_steps(db, game.id, [step], parts)
            _add_photos(db, game.id, photos or {})
            db.execute("REPLACE INTO line VALUES (?, ?, ?)", (game.id, step.entry.number, step.id))
            _advance(db, game, request_id)

    def move_head(self, game: GameRecord, request_id: str | None) -> None:
        """A change that is no step: of the current step, the seating or what is pending."""
        with self._database.writing() as db:
            _advance(db, game, request_id)

    def rename(self, game_id: str, name: str) -> None:
        with self._database.writing() as db:
            db.execute("UPDATE games SET name = ? WHERE id = ?", (name, game_id))

    def set_deleted(self, game_id: str, is_deleted: bool) -> None:
        with self._database.writing() as db:
            db.execute("UPDATE games SET is_deleted = ? WHERE id = ?", (is_deleted, game_id))

    def _read_part(self, digest: str) -> bytes:
        with self._database.reading() as db:
            row = _one(db.execute("SELECT data FROM parts WHERE hash = ?", (digest,)), f"part {digest}")
            return zlib.decompress(row["data"])


def _one(cursor: sqlite3.Cursor, what: str) -> sqlite3.Row:
    row: sqlite3.Row | None = cursor.fetchone()
    if row is None:
        raise sqlite3.DatabaseError(f"{what} is missing")
    return row


def _advance(db: sqlite3.Connection, game: GameRecord, request_id: str | None) -> None:
    db.execute(
        "UPDATE games SET revision = ?, head = ?, tip = ?, seating = ?, pending = ?, played_at = ? WHERE id = ?",
        (game.revision, game.head, game.tip, game.seating, game.pending, time.time(), game.id),
    )
    if request_id is not None:
        db.execute("INSERT INTO requests VALUES (?, ?, ?)", (game.id, request_id, game.revision))


def _add_photos(db: sqlite3.Connection, game_id: str, photos: Mapping[str, bytes]) -> None:
    db.executemany("INSERT OR IGNORE INTO photos VALUES (?, ?)", photos.items())
    db.executemany("INSERT INTO game_photos VALUES (?, ?)", ((game_id, digest) for digest in photos))


def _add_steps(
    db: sqlite3.Connection, game_id: str, steps: Iterable[StepRecord], parts: Mapping[str, bytes]
) -> None:
    for digest, part in parts.items():
        if db.execute("SELECT 1 FROM parts WHERE hash = ?", (digest,)).fetchone() is None:
            db.execute("INSERT INTO parts VALUES (?, ?)", (digest, zlib.compress(part)))
    db.executemany(
        "INSERT INTO steps VALUES (:game, :id, :parent, :number, :taken_in, :stands, :lines, :seat, "
        ":reveals, :command, :dice, :seeded_dice, :state_version, :parts, :state, :checksum)",
        (row_from(game_id, step) for step in steps),
    )
