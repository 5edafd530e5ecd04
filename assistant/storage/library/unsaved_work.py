"""Work in an editor that has not been saved, kept in `unsaved/` in a library folder.

Each opening of an editor writes a file of its own, so two devices never write over each other's work.
The file's first line is a heading, and its second is the work, which only the editor reads.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, StringConstraints, TypeAdapter
from pydantic_core import to_json

from assistant.engine.models import FrozenModel
from assistant.storage.library.atomic_write import write_atomically

MAX_CLOSED = 100

_COUNTS = TypeAdapter(dict[str, int])
_WORK = TypeAdapter(dict[str, Any])


class WorkVersion(FrozenModel):
    """`count` rises with each change, so that a late request cannot bring back older work."""

    id: Annotated[str, StringConstraints(pattern=r"^[0-9][0-9-]{7,63}$")]
    count: Annotated[int, Field(ge=0, le=10**9)]


class WorkHeader(WorkVersion):
    """`address` is the editor's, on this server. `kept_at` is only shown, and orders nothing."""

    name: Annotated[str, StringConstraints(max_length=200)]
    address: Annotated[str, StringConstraints(pattern=r"^/[a-z][!-~]*$", max_length=2000)]
    kept_at: datetime | None = None


class UnsavedWork:
    """One library folder's unsaved work. Hold the library's lock to change it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "unsaved"

    def closed(self) -> dict[str, int]:
        """The count up to which each recent piece of work was saved, discarded or taken over."""
        try:
            return _COUNTS.validate_json((self._folder / "closed.json").read_bytes())
        except (OSError, ValueError):
            return {}

    def list_headers(self, *, discarded: bool = False) -> list[WorkHeader]:
        closed = self.closed()
        found = filter(None, map(self._heading, sorted(self._folder.glob("[0-9]*.jsonl"))))
        return [each for each in found if (each.count <= closed.get(each.id, -1)) == discarded]

    def find(self, work_id: str) -> tuple[WorkHeader, dict[str, Any]] | None:
        """Work that is waiting, with its heading."""
        for heading in self.list_headers():
            if heading.id == work_id:
                with suppress(OSError, ValueError):
                    return heading, _WORK.validate_json(self._path(work_id).read_bytes().partition(b"\n")[2])
        return None

    def keep(self, heading: WorkHeader, work: dict[str, Any]) -> None:
        if heading.count > max(self._count_of(heading.id), self.closed().get(heading.id, -1)):
            fields = {key: getattr(heading, key) for key in WorkHeader.model_fields} | {
                "kept_at": datetime.now()
            }
            write_atomically(self._path(heading.id), b"%s\n%s\n" % (to_json(fields), to_json(work)))

    def close(self, stamp: WorkVersion) -> None:
        """Removes work that has been saved or taken over, unless its own page has added to it since."""
        self._mark(stamp.id, stamp.count)
        if self._count_of(stamp.id) <= stamp.count:
            self._path(stamp.id).unlink(missing_ok=True)

    def discard(self, stamp: WorkVersion) -> None:
        """The file stays until MAX_CLOSED others have been closed, so that it can be restored."""
        self._mark(stamp.id, stamp.count)

    def restore(self, stamp: WorkVersion) -> None:
        closed = self.closed()
        if closed.pop(stamp.id, None) is not None:
            write_atomically(self._folder / "closed.json", to_json(closed))

    def _mark(self, work_id: str, count: int) -> None:
        closed = self.closed()
        if count <= closed.get(work_id, -1):
            return
        closed.pop(work_id, None)
        closed[work_id] = count
        for heading in self.list_headers(discarded=True):
            if heading.id in list(closed)[:-MAX_CLOSED]:
                self._path(heading.id).unlink()
        write_atomically(self._folder / "closed.json", to_json(dict(list(closed.items())[-MAX_CLOSED:])))

    def _path(self, work_id: str) -> Path:
        return self._folder / f"{work_id}.jsonl"

    def _count_of(self, work_id: str) -> int:
        heading = self._heading(self._path(work_id))
        return heading.count if heading else -1

    @staticmethod
    def _heading(path: Path) -> WorkHeader | None:
        try:
            with path.open("rb") as file:
                heading = WorkHeader.model_validate_json(file.readline())
        except (OSError, ValueError):
            return None
        return heading if heading.id == path.stem else None
