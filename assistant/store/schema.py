"""The database's tables, and its format version."""

FORMAT_VERSION = 1

SCHEMA = f"""
BEGIN;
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
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
