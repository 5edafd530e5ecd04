"""Notes how the server last left the database file, so that a start need not check an untouched one."""

import sqlite3
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Self

_WIDTH = 100


def fingerprint(path: Path) -> str:
    """Returns a file's size and time as a string, which changes when any program writes to it."""
    status = path.stat()
    return f"{status.st_size}-{status.st_mtime_ns}"


@dataclass(frozen=True, slots=True)
class LastWrite:
    """The database file's stamp and fingerprint after our last write, and the run of its latest backup."""

    stamp: int = 0
    fingerprint: str = "-"
    backed_up_run: str = "-"

    @classmethod
    def read(cls, database: Path) -> Self:
        """Reads the note. One that is missing or spoilt matches no file, which only costs a full check."""
        try:
            stamp, seen, run = _path(database).read_text("ascii").split()
            return cls(int(stamp), seen, run)
        except (OSError, ValueError):
            return cls()

    def matches_database(self, db: sqlite3.Connection) -> bool:
        """Tells whether the note is about this file. It may be one write behind, after a crash."""
        return self.stamp != 0 and db.execute("PRAGMA application_id").fetchone()[0] - self.stamp in (0, 1)

    def write(self, database: Path) -> None:
        """Overwrites the note in place, and does not wait for the disk, since this follows every step."""
        path = _path(database)
        with suppress(OSError), path.open("r+b" if path.exists() else "wb") as file:
            file.write(" ".join(map(str, astuple(self))).ljust(_WIDTH).encode())
            file.truncate()


def _path(database: Path) -> Path:
    return database.with_name("last-write.txt")
