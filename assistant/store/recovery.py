"""A new database from a backup, with whatever later play can still be read from the damaged one."""

import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from assistant.store import checks
from assistant.store.backups import Backup
from assistant.store.failures import Damaged
from assistant.store.schema import upgrade, version_of

# A device may have seen revisions that are now lost. None of them must ever come round again.
REVISION_LEAP = 1_000_000
# It lies in the folder for the damaged files, so a folder that still has it is of an unfinished restore.
_DRAFT = "restoring"

_LATER_PLAY = (
    "REPLACE INTO games SELECT *{added} FROM old.games WHERE id = :game AND revision >= :known",
    "INSERT INTO steps SELECT * FROM old.steps WHERE game = :game AND id > :known",
    "REPLACE INTO line SELECT * FROM old.line WHERE game = :game AND step > :known",
    "INSERT INTO requests SELECT * FROM old.requests WHERE game = :game AND revision > :known",
    "INSERT INTO parts SELECT * FROM old.parts WHERE hash IN (SELECT value FROM steps, json_each(steps.parts)"
    " WHERE game = :game AND steps.id > :known EXCEPT SELECT hash FROM parts)",
    "INSERT OR IGNORE INTO game_photos SELECT * FROM old.game_photos WHERE game = :game",
    "INSERT INTO photos SELECT * FROM old.photos WHERE hash IN"
    " (SELECT hash FROM game_photos EXCEPT SELECT hash FROM photos)",
)


@dataclass(frozen=True, slots=True)
class Recovery:
    """`whole` holds the ids of the games that lost nothing. The others stand as the backup had them."""

    whole: frozenset[str]
    backup: Backup | None
    kept_in: Path


def recover(path: Path, backup: Backup | None) -> Recovery:
    """Moves the damaged files, unchanged, to a folder of their own. Raises OSError or sqlite3.Error."""
    take_back_unfinished(path)
    number = next(n for n in count(1) if not path.with_name(f"damaged-{n}").exists())
    kept_in = path.with_name(f"damaged-{number}")
    kept_in.mkdir()
    try:
        whole = _rebuild(kept_in / _DRAFT, path, backup, number * REVISION_LEAP)
        for file in sorted(path.parent.glob(f"{path.name}*")):
            file.replace(kept_in / file.name)
        (kept_in / _DRAFT).replace(path)
    except Exception:
        _take_back(path, kept_in)
        raise
    return Recovery(whole, backup, kept_in)


def take_back_unfinished(path: Path) -> None:
    """After a crash in a restore, so that the next one can still read the later play. Raises OSError."""
    for draft in list(path.parent.glob(f"damaged-*/{_DRAFT}")):
        _take_back(path, draft.parent)


def _take_back(path: Path, kept_in: Path) -> None:
    if not path.exists():
        for file in sorted(kept_in.glob(f"{path.name}*"), reverse=True):  # Never the file without its log.
            file.replace(path.with_name(file.name))
    (kept_in / _DRAFT).unlink(missing_ok=True)
    with suppress(OSError):
        kept_in.rmdir()


def _rebuild(draft: Path, damaged: Path, backup: Backup | None, leap: int) -> frozenset[str]:
    if backup:
        shutil.copyfile(backup.path, draft)
    with closing(sqlite3.connect(draft, uri=True)) as db:
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA journal_mode = MEMORY")
        upgrade(db)
        known = checks.revisions(db)
        whole = frozenset(
            game_id
            for game_id, revision in _games_in(db, damaged).items()
            if _rescue(db, game_id, known.get(game_id, -1), revision)
        )
        with db:
            behind = [(leap, game_id) for game_id in known.keys() - whole]
            db.executemany("UPDATE games SET revision = revision + ? WHERE id = ?", behind)
    return whole


def _games_in(db: sqlite3.Connection, damaged: Path) -> dict[str, int]:
    """The revisions of as many as can be read. The file stays attached, as `old`."""
    found = {}
    with suppress(Damaged), checks.finding_damage():
        if damaged.exists() and damaged.stat().st_size:  # SQLite would delete an empty file's log.
            db.execute("ATTACH ? AS old", (checks.read_only(damaged),))
            with checks.rows_of(db, "SELECT id, revision FROM old.games") as games:
                for game_id, revision in games:
                    found[game_id] = int(revision)
    return found


def _rescue(db: sqlite3.Connection, game_id: str, known: int, latest: int) -> bool:
    """All of the game's play from revision `known` to `latest`, or none."""
    try:
        with checks.finding_damage(), db:
            added = ", ''" if version_of(db, "old") == 1 else ""
            for statement in _LATER_PLAY:
                db.execute(statement.format(added=added), {"game": game_id, "known": known})
            if checks.revisions(db).get(game_id) != latest:
                raise Damaged("its latest revision cannot be read")
            checks.check_game(db, game_id, known)
    except Damaged:
        return False
    return True
