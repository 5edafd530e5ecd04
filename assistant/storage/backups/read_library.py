"""Lists and reads the raw files in the library's folders, for a backup or a full export."""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

LARGEST_FILE = 64 << 20
_PLAIN_NAME = re.compile(r"(?!\.)[^\\\x00-\x1f\ud800-\udfff]+")


class LibraryFiles:
    """Reads and hashes the library's files, naming each by its path within the data folder."""

    def __init__(self, data_dir: Path, folders: Iterable[str]) -> None:
        self.data_dir = data_dir
        self.folders = tuple(folders)
        self._hashes: dict[tuple[str, int, int, int, int], str] = {}

    def hashes(self) -> dict[str, str]:
        """Returns the SHA-256 of each file, by name. A file is read again only if it has changed."""
        known, seen, found = self._hashes, {}, {}
        for name in self._names():
            with suppress(OSError):  # It has gone since it was listed, or the library cannot read it either.
                path = self.data_dir / name
                status = path.stat()
                key = (name, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
                if status.st_size <= LARGEST_FILE and path.is_file():
                    found[name] = seen[key] = known.get(key) or hashlib.sha256(path.read_bytes()).hexdigest()
        self._hashes = seen
        return found

    def read(self, name: str) -> bytes | None:
        """Returns a file's content, or None if there is no such file."""
        try:
            return (self.data_dir / name).read_bytes()
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return None

    def is_library_path(self, name: str) -> bool:
        """Tells whether a name is inside one of the library's folders, and is not hidden or a draft."""
        folder, *rest = name.split("/")
        return folder in self.folders and bool(rest) and all(map(_PLAIN_NAME.fullmatch, rest))

    def _names(self) -> list[str]:
        names = (
            Path(parent, file).relative_to(self.data_dir).as_posix()
            for folder in self.folders
            for parent, _, files in os.walk(self.data_dir / folder)
            for file in files
        )
        return sorted(filter(self.is_library_path, names))
