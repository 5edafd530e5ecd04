"""Adds another computer's library files to this one's, without overwriting or duplicating any."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path, PurePosixPath

from assistant.host import Host
from assistant.storage.library.folder import id_from_name

_VERSIONS, _UNSAVED = "versions", "unsaved"


class LibraryMerge:
    """Adds files to a library. `here` has the hash of each file that it has, by path in the data folder."""

    def __init__(self, data_dir: Path, here: Mapping[str, str], host: Host) -> None:
        self._data_dir, self._host = data_dir, host
        self._here = {PurePosixPath(name): digest for name, digest in here.items()}
        self._taken = {name.casefold() for name in here}
        self._versions_go_to: dict[PurePosixPath, PurePosixPath] = {}

    def add(self, contents: Mapping[str, bytes]) -> int:
        """Writes those of the files that the library lacks, and returns how many. Raises OSError."""
        written = 0
        # Earlier versions come last, so that they can follow an item that has had to take another name.
        for path in sorted(map(PurePosixPath, contents), key=lambda path: (_is_version(path), path)):
            content = contents[str(path)]
            target = self._target_for(path, hashlib.sha256(content).hexdigest())
            if target and self._is_free(target):
                self._host.write_atomically(self._data_dir / target, content)
                self._taken.add(str(target).casefold())
                written += 1
        return written

    def _target_for(self, path: PurePosixPath, digest: str) -> PurePosixPath | None:
        if _is_version(path):
            folder = self._versions_go_to.get(path.parent, path.parent)
            is_here = any(other.parent == folder and known == digest for other, known in self._here.items())
            return None if is_here else folder / path.name
        if _UNSAVED in path.parts[1:-1]:
            return path
        target = self._existing_copy(path, digest) or next(filter(self._is_free, _names_for(path)))
        self._versions_go_to[_versions_folder(path)] = _versions_folder(target)
        return target

    def _existing_copy(self, path: PurePosixPath, digest: str) -> PurePosixPath | None:
        """Finds the same content here under this name or a numbered one, even in an old version."""
        named = re.compile(rf"{re.escape(_item_id(path))}(-\d+)*", re.IGNORECASE)
        copies = (other for other, known in self._here.items() if known == digest)
        alike = (c for c in copies if c.parts[0] == path.parts[0] and named.fullmatch(_item_id(c)))
        return next(alike, None)

    def _is_free(self, path: PurePosixPath) -> bool:
        """Tells whether a path is unused. Letter case is ignored, as some file systems ignore it."""
        if path.parent / "deleted" / path.name in self._here:
            return False  # A deleted item keeps its id.
        return str(path).casefold() not in self._taken and not (self._data_dir / path).exists()


def _is_version(path: PurePosixPath) -> bool:
    return path.parent.parent.name == _VERSIONS


def _item_id(path: PurePosixPath) -> str:
    if _is_version(path):
        return path.parent.name
    return path.stem if id_from_name(path.name) == path.name else id_from_name(path.name)


def _versions_folder(path: PurePosixPath) -> PurePosixPath:
    return path.parent if _is_version(path) else path.parent / _VERSIONS / _item_id(path)


def _names_for(path: PurePosixPath) -> Iterable[PurePosixPath]:
    item_id = _item_id(path)
    ending = path.name.removeprefix(item_id) if path.name.startswith(item_id) else path.suffix
    yield path
    yield from (path.with_name(f"{item_id}-{number}{ending}") for number in count(2))
