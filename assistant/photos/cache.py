"""Keeps uploaded photos on disk while a player marks the board's corners on them, or traces a table."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.engine.commands import NO_PHOTO
from assistant.storage import refuse_if_not_saved

MAX_KEPT = 40
# The least step in a file's time that every file system keeps, in seconds.
_TICK = 2


@dataclass(frozen=True, slots=True)
class PhotoCache:
    """A folder of recently used JPEGs, named by hash. Several processes share it, and no game needs it."""

    folder: Path

    def put(self, picture: bytes) -> str:
        digest = hashlib.sha256(picture).hexdigest()
        partial = self.folder / f"{os.getpid()}.partial"
        with refuse_if_not_saved():
            self.folder.mkdir(exist_ok=True)
            partial.write_bytes(picture)
            self._mark_as_latest(partial)
            partial.replace(self._path(digest))
        for _, old in self._by_use()[:-MAX_KEPT]:
            with suppress(OSError):  # Another process may be clearing the same ones.
                old.unlink()
        return digest

    def has(self, digest: str) -> bool:
        return bool(re.fullmatch("[0-9a-f]{64}", digest)) and self._path(digest).is_file()

    def get(self, digest: str) -> bytes:
        if self.has(digest):
            with suppress(OSError):
                self._mark_as_latest(self._path(digest))
                return self._path(digest).read_bytes()
        raise NO_PHOTO("That picture is no longer kept. Choose it again.")

    def _by_use(self) -> list[tuple[float, Path]]:
        """Returns each picture with its modification time, the least recently used first."""
        pictures = []
        for path in self.folder.glob("*.jpg"):
            with suppress(FileNotFoundError):
                pictures.append((path.stat().st_mtime, path))
        return sorted(pictures)

    def _mark_as_latest(self, path: Path) -> None:
        """Dates a picture just after all the others. The clock is not asked, as it may have been set back."""
        if pictures := self._by_use():
            moment = pictures[-1][0] + _TICK
            os.utime(path, (moment, moment))

    def _path(self, digest: str) -> Path:
        return self.folder / f"{digest}.jpg"
