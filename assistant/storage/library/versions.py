"""The earlier versions of a library file, kept in `versions/ID/` beside it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from assistant.host import Host
from assistant.storage.library.folder import files_by_id

_TIME = "%Y%m%d-%H%M"


@dataclass(frozen=True, slots=True, order=True)
class FileVersion:
    """An earlier version of a file. They are ordered by `number`, since a clock can be set back."""

    number: int
    replaced_at: datetime
    path: Path

    @property
    def id(self) -> str:
        return self.path.stem


def versions_of(folder: Path, item_id: str) -> list[FileVersion]:
    """Lists the earlier versions of an item, the newest first."""
    found = []
    for name, path in files_by_id(folder / "versions" / item_id).items():
        number, _, time = name.partition("-")
        with suppress(ValueError):
            found.append(FileVersion(int(number), datetime.strptime(time, _TIME), path))
    return sorted(found, reverse=True)


def save_version(folder: Path, item_id: str, content: bytes, host: Host) -> None:
    """Keeps `content` as the newest earlier version, unless it is that already."""
    newest = versions_of(folder, item_id)[:1]
    if not (newest and newest[0].path.read_bytes() == content):
        host.write_atomically(_next_path(folder, item_id, datetime.now()), content)


def move_versions(source: Path, item_id: str, target: Path, moved_id: str) -> None:
    """Takes a file's versions along when it is deleted or restored."""
    for version in reversed(versions_of(source, item_id)):
        path = _next_path(target, moved_id, version.replaced_at)
        path.parent.mkdir(parents=True, exist_ok=True)
        version.path.rename(path)
    with suppress(OSError):
        (source / "versions" / item_id).rmdir()


def _next_path(folder: Path, item_id: str, time: datetime) -> Path:
    number = max((version.number for version in versions_of(folder, item_id)), default=0) + 1
    return folder / "versions" / item_id / f"{number:04}-{time.strftime(_TIME)}.toml"
