"""Records the database file's state after each write, so that start-up need not check an unchanged file."""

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
    """The contents of last-write.txt, which describe the database file as the server last left it.

    `stamp` is the write counter in its header, and `backed_up_run` is the server run of its latest backup.
    """

    stamp: int = 0
    fingerprint: str = "-"
    backed_up_run: str = "-"

    @classmethod
    def read(cls, database: Path) -> Self:
        """Reads last-write.txt. If it is missing or corrupt, the result matches no file, forcing a check."""
        try:
            stamp, seen, run = _path(database).read_text("ascii").split()
            return cls(int(stamp), seen, run)
        except (OSError, ValueError):
            return cls()

    def matches_database(self, db: sqlite3.Connection) -> bool:
        """Tells whether this describes that database. After a crash it may be one write behind."""
        return self.stamp != 0 and db.execute("PRAGMA application_id").fetchone()[0] - self.stamp in (0, 1)

    def write(self, database: Path) -> None:
        """Overwrites last-write.txt without syncing it to disk, since this runs after every step."""
        path = _path(database)
        with suppress(OSError), path.open("r+b" if path.exists() else "wb") as file:
            file.write(" ".join(map(str, astuple(self))).ljust(_WIDTH).encode())
            file.truncate()


def _path(database: Path) -> Path:
    return database.with_name("last-write.txt")
