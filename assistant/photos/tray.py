"""The pictures being worked on: those waiting for their corners, and those traced in the table editor."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.engine.objections import Refusal

MOST_KEPT = 40


@dataclass(frozen=True, slots=True)
class Tray:
    """A folder of the JPEGs last used, by hash. Several processes share it. No game depends on it."""

    folder: Path

    def put(self, picture: bytes) -> str:
        digest = hashlib.sha256(picture).hexdigest()
        partial = self.folder / f"{os.getpid()}.partial"
        try:
            self.folder.mkdir(exist_ok=True)
            partial.write_bytes(picture)
            partial.replace(self._path(digest))
        except OSError as error:
            raise Refusal("not_saved", f"The picture could not be saved: {error.strerror}.") from error
        with suppress(OSError):  # Another process may be clearing the same ones.
            for old in sorted(self.folder.glob("*.jpg"), key=lambda path: path.stat().st_mtime)[:-MOST_KEPT]:
                old.unlink()
        return digest

    def has(self, digest: str) -> bool:
        return bool(re.fullmatch("[0-9a-f]{64}", digest)) and self._path(digest).is_file()

    def get(self, digest: str) -> bytes:
        if self.has(digest):
            with suppress(OSError):
                os.utime(self._path(digest))
                return self._path(digest).read_bytes()
        raise Refusal("no_photo", "That picture is no longer kept. Choose it again.")

    def _path(self, digest: str) -> Path:
        return self.folder / f"{digest}.jpg"
