"""Keeps an editor's unsaved work in the `unsaved/` folder inside a library folder.

Each opening of an editor writes a file of its own, so two devices never write over each other's work. The
file's first line is a header, and its second is the work, which only the editor reads.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, StringConstraints, TypeAdapter
from pydantic_core import to_json

from assistant.engine.models import FrozenModel
from assistant.host import Host

MAX_CLOSED = 100

_COUNTS = TypeAdapter(dict[str, int])
_WORK = TypeAdapter(dict[str, Any])


class WorkVersion(FrozenModel):
    """Identifies unsaved work. `count` rises with each change, so a late request cannot undo a newer one."""

    id: Annotated[str, StringConstraints(pattern=r"^[0-9][0-9-]{7,63}$")]
    count: Annotated[int, Field(ge=0, le=10**9)]


class WorkHeader(WorkVersion):
    """Describes unsaved work for the library's list. `address` is the page of the editor that opens it."""

    name: Annotated[str, StringConstraints(max_length=200)]
    address: Annotated[str, StringConstraints(pattern=r"^/[a-z][!-~]*$", max_length=2000)]
    kept_at: datetime | None = None


class UnsavedWork:
    """One library folder's unsaved work. Hold the library's lock to change it."""

    def __init__(self, folder: Path, host: Host) -> None:
        self._folder, self._write = folder / "unsaved", host.write_atomically

    def closed(self) -> dict[str, int]:
        """Returns, by id, the change count at which recent work was saved, discarded or taken over."""
        try:
            return _COUNTS.validate_json((self._folder / "closed.json").read_bytes())
        except (OSError, ValueError):
            return {}

    def list_headers(self, *, discarded: bool = False) -> list[WorkHeader]:
        closed = self.closed()
        found = filter(None, map(self._read_header, sorted(self._folder.glob("[0-9]*.jsonl"))))
        return [each for each in found if (each.count <= closed.get(each.id, -1)) == discarded]

    def find(self, work_id: str) -> tuple[WorkHeader, dict[str, Any]] | None:
        """Returns the header and content of unsaved work that is still open, or None."""
        for header in self.list_headers():
            if header.id == work_id:
                with suppress(OSError, ValueError):
                    return header, _WORK.validate_json(self._path(work_id).read_bytes().partition(b"\n")[2])
        return None

    def keep(self, header: WorkHeader, work: dict[str, Any]) -> None:
        if header.count > max(self._count_of(header.id), self.closed().get(header.id, -1)):
            fields = {key: getattr(header, key) for key in WorkHeader.model_fields}
            fields["kept_at"] = datetime.now()
            self._write(self._path(header.id), b"%s\n%s\n" % (to_json(fields), to_json(work)))

    def close(self, version: WorkVersion) -> None:
        """Removes work that has been saved or taken over, unless its own page has added to it since."""
        self._mark_closed(version.id, version.count)
        if self._count_of(version.id) <= version.count:
            self._path(version.id).unlink(missing_ok=True)

    def discard(self, version: WorkVersion) -> None:
        """Marks work as discarded. Its file stays, to be restored, until MAX_CLOSED others have closed."""
        self._mark_closed(version.id, version.count)

    def restore(self, version: WorkVersion) -> None:
        closed = self.closed()
        if closed.pop(version.id, None) is not None:
            self._write(self._folder / "closed.json", to_json(closed))

    def _mark_closed(self, work_id: str, count: int) -> None:
        closed = self.closed()
        if count <= closed.get(work_id, -1):
            return
        closed.pop(work_id, None)
        closed[work_id] = count
        for header in self.list_headers(discarded=True):
            if header.id in list(closed)[:-MAX_CLOSED]:
                self._path(header.id).unlink()
        self._write(self._folder / "closed.json", to_json(dict(list(closed.items())[-MAX_CLOSED:])))

    def _path(self, work_id: str) -> Path:
        return self._folder / f"{work_id}.jsonl"

    def _count_of(self, work_id: str) -> int:
        header = self._read_header(self._path(work_id))
        return header.count if header else -1

    @staticmethod
    def _read_header(path: Path) -> WorkHeader | None:
        try:
            with path.open("rb") as file:
                header = WorkHeader.model_validate_json(file.readline())
        except (OSError, ValueError):
            return None
        return header if header.id == path.stem else None
