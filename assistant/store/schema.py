"""The database's tables, and its format version."""

import sqlite3

_FORMAT_1 = """
CREATE TABLE games (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, scenario TEXT NOT NULL, name TEXT NOT NULL, seed BLOB NOT NULL,
    revision INTEGER NOT NULL, head INTEGER NOT NULL, tip INTEGER NOT NULL, seating TEXT NOT NULL,
    played_at REAL NOT NULL, is_deleted INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE steps (
    game TEXT NOT NULL, id INTEGER NOT NULL, parent INTEGER, number INTEGER NOT NULL,
    taken_in TEXT NOT NULL, stands TEXT NOT NULL, lines TEXT NOT NULL, seat TEXT, reveals INTEGER NOT NULL,
    command TEXT NOT NULL, dice TEXT NOT NULL, seeded_dice INTEGER NOT NULL,
    state_version INTEGER NOT NULL, parts TEXT NOT NULL, state BLOB NOT NULL, checksum INTEGER NOT NULL,
    PRIMARY KEY (game, id)
);
-- The current line of play, so that any step of it is one look-up away. Rows past a game's tip are stale.
CREATE TABLE line (
    game TEXT NOT NULL, number INTEGER NOT NULL, step INTEGER NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE requests (
    game TEXT NOT NULL, id TEXT NOT NULL, revision INTEGER NOT NULL, PRIMARY KEY (game, id)
) WITHOUT ROWID;
CREATE TABLE parts (hash TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE photos (hash TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE game_photos (game TEXT NOT NULL, hash TEXT NOT NULL, PRIMARY KEY (game, hash)) WITHOUT ROWID;
"""
_FORMAT_2 = """
ALTER TABLE games ADD COLUMN pending TEXT NOT NULL DEFAULT '';
"""
_UPGRADES = (_FORMAT_1, _FORMAT_2)

FORMAT_VERSION = len(_UPGRADES)


def version_of(db: sqlite3.Connection, schema: str = "main") -> int:
    """The format version of an open database, which is 0 for an empty one."""
    return int(db.execute(f"PRAGMA {schema}.user_version").fetchone()[0])


def upgrade(db: sqlite3.Connection) -> None:
    """Brings an empty or older database to today's format, in one transaction."""
    if scripts := _UPGRADES[version_of(db) :]:
        db.executescript(f"BEGIN; {''.join(scripts)} PRAGMA user_version = {FORMAT_VERSION}; COMMIT;")
