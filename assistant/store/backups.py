"""The folder of automatic backups. Each is a whole database, and was sound when it was put there."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.store import checks
from assistant.store.failures import Damaged

KEPT = 2
ROOM_FOR_PLAY = 20 << 20


@dataclass(frozen=True, slots=True)
class Backup:
    """`revisions` is by game id, and `taken_at` is a Unix time."""

    path: Path
    taken_at: float
    revisions: dict[str, int]


class Backups:
    """They are numbered, so a wrong clock cannot make an old one the latest."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def latest(self, *, must_be_sound: bool = False) -> Backup | None:
        """The latest that can be read. With `must_be_sound`, all of it is checked."""
        for path in reversed(self._paths()):
            with suppress(Damaged, sqlite3.Error, OSError), checks.looking_at(path, is_at_rest=True) as db:
                if must_be_sound:
                    checks.check_thoroughly(db)
                return Backup(path, path.stat().st_mtime, checks.revisions(db))
        return None

    def add(self, copy_into: Callable[[sqlite3.Connection], None], size: int) -> None:
        """Raises Damaged, OSError or sqlite3.Error, and then the earlier ones stay."""
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self.folder / "unfinished"
        draft.unlink(missing_ok=True)
        if shutil.disk_usage(self.folder).free < size + ROOM_FOR_PLAY:
            raise OSError("the disk is nearly full")
        try:
            with closing(sqlite3.connect(draft)) as db, checks.finding_damage():
                db.row_factory = sqlite3.Row
                db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
                copy_into(db)
                checks.check_thoroughly(db)
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            earlier = self._paths()
            number = _number(earlier[-1]) + 1 if earlier else 1
            draft.replace(self.folder / f"games-{number:06}.sqlite3")
        finally:
            draft.unlink(missing_ok=True)
        for path in self._paths()[:-KEPT]:
            with suppress(OSError):  # On Windows, while a virus scanner reads it. It goes the next time.
                path.unlink()

    def set_aside_after(self, sound: Backup | None, folder: Path) -> None:
        """The later ones are damaged. Left here, they would make a restored database seem behind them."""
        for path in self._paths():
            if sound is None or path > sound.path:
                path.replace(folder / path.name)

    def _paths(self) -> list[Path]:
        return sorted(self.folder.glob(f"games-{'[0-9]' * 6}.sqlite3"))


def _number(path: Path) -> int:
    return int(path.stem.removeprefix("games-"))
