"""A note of how the server last left the database file, so that a start need not read an untouched one."""

import sqlite3
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Self

_WIDTH = 100


def fingerprint(path: Path) -> str:
    """Changes when any program writes to the file."""
    status = path.stat()
    return f"{status.st_size}-{status.st_mtime_ns}"


@dataclass(frozen=True, slots=True)
class LastWrite:
    """The file's `stamp` and `fingerprint`, and the run that its latest backup had reached."""

    stamp: int = 0
    fingerprint: str = "-"
    backed_up_run: str = "-"

    @classmethod
    def read(cls, database: Path) -> Self:
        """A note that is missing or spoilt matches no file, which only costs a thorough check."""
        try:
            stamp, seen, run = _path(database).read_text("ascii").split()
            return cls(int(stamp), seen, run)
        except (OSError, ValueError):
            return cls()

    def matches_database(self, db: sqlite3.Connection) -> bool:
        """Whether it was written for this file. A kill can come between a step and its note."""
        return self.stamp != 0 and db.execute("PRAGMA application_id").fetchone()[0] - self.stamp in (0, 1)

    def write(self, database: Path) -> None:
        """Overwrites the note in place, and does not wait for the disk, since this follows every step."""
        path = _path(database)
        with suppress(OSError), path.open("r+b" if path.exists() else "wb") as file:
            file.write(" ".join(map(str, astuple(self))).ljust(_WIDTH).encode())
            file.truncate()


def _path(database: Path) -> Path:
    return database.with_name("last-write.txt")
