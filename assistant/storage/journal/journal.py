"""Reads and writes games in the database. Each change is one transaction, and no step is ever altered."""

import hashlib
import sqlite3
import time
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, astuple
from functools import lru_cache

from assistant.engine.game import PackedState
from assistant.storage.backups.change_numbers import THIS_CHANGE
from assistant.storage.journal.copy_game import remove_game, remove_unused_parts
from assistant.storage.journal.database import Database
from assistant.storage.journal.records import GameListing, GameRecord, LogEntry, StepRecord
from assistant.storage.journal.rows import ADD_STEP, entry_from_row, step_from_row, step_to_row

# CROSS JOIN fixes the order. Left to itself, SQLite may scan all of a game's steps.
_LINE = "line CROSS JOIN steps ON steps.game = line.game AND steps.id = line.step"
_GAME = "id, kind, scenario, name, seed, revision, head, tip, seating, extras"
_STEPS_IN_A_BATCH = 100


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._part = lru_cache(maxsize=32)(self._read_part)

    def listings(self) -> list[GameListing]:
        """Lists every game, deleted or not, the most recently played first."""
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT games.id, kind, name, revision, stands AS status_line, played_at, is_deleted "
                "FROM games LEFT JOIN line ON line.game = games.id AND line.number = head "
                "LEFT JOIN steps ON steps.game = games.id AND steps.id = line.step "
                "ORDER BY played DESC, played_at DESC, games.rowid DESC"
            ).fetchall()
            if any(row["status_line"] is None for row in rows):
                raise sqlite3.DatabaseError("the current step of a game is missing")
        return [GameListing(**{**row, "is_deleted": bool(row["is_deleted"])}) for row in rows]

    def revisions(self) -> dict[str, int]:
        """Returns the revision of each game that has not been deleted."""
        with self._database.reading() as db:
            return dict(db.execute("SELECT id, revision FROM games WHERE NOT is_deleted"))

    def has_game(self, game_id: str) -> bool:
        """Tells whether a game is stored. A deleted game is, until it is deleted for good."""
        with self._database.reading() as db:
            return db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone() is not None

    def seeds(self) -> dict[str, bytes]:
        """Returns the seed of each game, by id. Only copies of one game share a seed."""
        with self._database.reading() as db:
            return dict(db.execute("SELECT id, seed FROM games"))

    def game(self, game_id: str) -> GameRecord:
        with self._database.reading() as db:
            query = f"SELECT {_GAME} FROM games WHERE id = ?"
            return GameRecord(*_one(db.execute(query, (game_id,)), f"game {game_id}"))

    def step(self, game_id: str, number: int) -> StepRecord:
        """Reads the step with this number in the game's current line of play."""
        with self._database.reading() as db:
            query = f"SELECT steps.* FROM {_LINE} WHERE line.game = ? AND line.number = ?"
            return step_from_row(_one(db.execute(query, (game_id, number)), f"step {number}"))

    def entries(self, game_id: str, first: int, last: int) -> list[LogEntry]:
        with self._database.reading() as db:
            rows = db.execute(
                f"SELECT line.number, taken_in, stands, lines, seat, reveals FROM {_LINE} "
                "WHERE line.game = ? AND line.number BETWEEN ? AND ? ORDER BY line.number",
                (game_id, first, last),
            ).fetchall()
            return [entry_from_row(row) for row in rows]

    def all_steps(self, game: GameRecord) -> Iterator[StepRecord]:
        """Yields a game's steps up to its revision, abandoned ones too. Play can go on meanwhile."""
        after = -1
        while True:
            with self._database.reading() as db:
                rows = db.execute(
                    "SELECT * FROM steps WHERE game = ? AND id > ? AND id <= ? ORDER BY id LIMIT ?",
                    (game.id, after, game.revision, _STEPS_IN_A_BATCH),
                ).fetchall()
                batch = [step_from_row(row) for row in rows]
            if not batch:
                return
            yield from batch
            after = batch[-1].id

    def packed(self, step: StepRecord) -> PackedState:
        with self._database.reading():
            parts = {name: self._part(digest) for name, digest in step.state.parts.items()}
            return PackedState(step.state.version, zlib.decompress(step.state.data), parts)

    def photo_sizes(self, game_id: str) -> dict[str, int]:
        """Returns the size of each of a game's photos, by hash, without reading them."""
        with self._database.reading() as db:
            query = "SELECT hash, length(data) FROM game_photos CROSS JOIN photos USING (hash) WHERE game = ?"
            return dict(db.execute(query, (game_id,)))

    def photo(self, digest: str) -> bytes:
        with self._database.reading() as db:
            query = "SELECT data FROM photos WHERE hash = ?"
            photo = bytes(_one(db.execute(query, (digest,)), f"photo {digest}")["data"])
            if hashlib.sha256(photo).hexdigest() != digest:
                raise sqlite3.DatabaseError("a photo has changed")
            return photo

    def has_request(self, game_id: str, request_id: str) -> bool:
        with self._database.reading() as db:
            query = "SELECT 1 FROM requests WHERE game = ? AND id = ?"
            return db.execute(query, (game_id, request_id)).fetchone() is not None

    def add_game(
        self,
        game: GameRecord,
        steps: Iterable[StepRecord],
        line: Sequence[int],
        parts: Mapping[str, bytes],
        photos: Mapping[str, bytes] | None = None,
        *,
        played_at: float | None = None,
        is_deleted: bool = False,
    ) -> None:
        """Stores a new game with its steps. `line` holds the ids of the steps from the first to the tip."""
        with self._database.writing() as db:
            db.execute(
                f"INSERT INTO games ({_GAME}, tip_step, played_at, is_deleted, played, changed) "
                f"VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, {THIS_CHANGE}, {THIS_CHANGE})",
                (*astuple(game), line[-1], played_at or time.time(), is_deleted),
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
        """Stores a step and its request id. `game` is the game's record after the step."""
        with self._database.writing() as db:
            _add_steps(db, game.id, [step], parts)
            _add_photos(db, game.id, photos or {})
            db.execute("REPLACE INTO line VALUES (?, ?, ?)", (game.id, step.entry.number, step.id))
            _advance(db, game, request_id)

    def move_head(self, game: GameRecord, request_id: str | None) -> None:
        """Stores a change that adds no step: an undo or redo, or new seating or extras."""
        with self._database.writing() as db:
            _advance(db, game, request_id)

    def rename(self, game_id: str, name: str) -> None:
        with self._database.writing() as db:
            db.execute(f"UPDATE games SET name = ?, changed = {THIS_CHANGE} WHERE id = ?", (name, game_id))

    def set_deleted(self, game_id: str, is_deleted: bool) -> None:
        with self._database.writing() as db:
            query = f"UPDATE games SET is_deleted = ?, changed = {THIS_CHANGE} WHERE id = ?"
            db.execute(query, (is_deleted, game_id))

    def remove(self, game_ids: Collection[str]) -> None:
        """Removes these games for good, if they are marked as deleted."""
        with self._database.backups_paused():
            with self._database.reading() as db:
                # The newest lie at the end of the file, which can then be cut off without moving pages.
                deleted = db.execute("SELECT id FROM games WHERE is_deleted ORDER BY rowid DESC").fetchall()
            for game_id in (game_id for (game_id,) in deleted if game_id in game_ids):
                with self._database.writing() as db:
                    if db.execute("SELECT is_deleted FROM games WHERE id = ?", (game_id,)).fetchone()[0]:
                        remove_game(db, game_id)
                        db.execute(f"REPLACE INTO removed VALUES (?, {THIS_CHANGE})", (game_id,))
            with self._database.writing() as db:
                remove_unused_parts(db)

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
        "UPDATE games SET revision = :revision, head = :head, tip = :tip, seating = :seating, "
        "extras = :extras, tip_step = (SELECT step FROM line WHERE game = :id AND number = :tip), "
        f"played_at = :now, played = {THIS_CHANGE}, changed = {THIS_CHANGE} WHERE id = :id",
        asdict(game) | {"now": time.time()},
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
    db.executemany(ADD_STEP, (step_to_row(game_id, step) for step in steps))
