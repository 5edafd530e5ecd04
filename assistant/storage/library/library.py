"""Keeps the players' own scenarios, monsters and other items as TOML files, in a folder for each kind."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath
from typing import IO, TypeVar, cast

from assistant.catalogue import GameCatalogue
from assistant.engine.game import SCENARIOS as SCENARIOS
from assistant.engine.game import Scenario
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.host import Host, RLock, default_host
from assistant.storage.journal.errors import refuse_if_not_saved
from assistant.storage.library.folder import (
    LibraryFolder,
    files_by_id,
    id_from_name,
    read_limited,
    shipped_scenarios,
)
from assistant.storage.library.misplaced_files import stray_files
from assistant.storage.library.unsaved_work import UnsavedWork
from assistant.storage.library.versions import FileVersion, move_versions, save_version, versions_of
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.read_file import dump_file, parse_file
from assistant.storage.toml_files.toml_text import SIZE_LIMIT

ValueT = TypeVar("ValueT", bound=FrozenModel)

# "new" is a page's address, and Windows keeps the rest for its devices.
_RESERVED = {"new", "con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


class NoSuchLibraryItem(Refusal):
    def __init__(self) -> None:
        message = "The library has no such thing. If it was deleted, it can be restored there."
        super().__init__("not_in_library", message)


class Library:
    """Saves, lists and deletes items. It is safe to share, and never changes or loses a shipped one."""

    def __init__(self, data_dir: Path, games: GameCatalogue, host: Host | None = None) -> None:
        self._data_dir, self._host = data_dir, host or default_host()
        self._games = games
        self._lock = RLock()
        self._shelves = {
            folder: LibraryFolder(data_dir / folder, games) for folder in games.library_folders()
        }

    def shelf(self, folder: str) -> LibraryFolder:
        if folder not in self._shelves:
            raise NoSuchLibraryItem
        return self._shelves[folder]

    def all(self, folder: str, model: type[ValueT]) -> dict[str, ValueT]:
        """Returns a folder's faultless items of this model by id, the shipped ones first."""
        owner, other_games = self._games.owner_of(model), []
        if owner and folder == SCENARIOS:  # Reading another game's scenario would load that game.
            other_games = [
                key for key, (_, each) in shipped_scenarios(self._games).items() if each.game != owner
            ]
        things = self.shelf(folder).sound(skip=other_games)
        return {key: thing for key, thing in things.items() if isinstance(thing, model)}

    def scenario_headings(self) -> dict[str, Scenario]:
        """Lists the scenarios for a menu. A shipped one has only its game, title and summary."""
        shipped = {key: heading for key, (_, heading) in shipped_scenarios(self._games).items()}
        return shipped | cast(dict[str, Scenario], self.shelf(SCENARIOS).sound(skip=shipped))

    def get(self, folder: str, thing_id: str, model: type[ValueT]) -> ValueT | None:
        """Returns the item with this id, or None. Raises BadFile if its file is faulty."""
        thing = self.shelf(folder).get(thing_id)
        return thing if isinstance(thing, model) else None

    def strays(self) -> list[str]:
        """Names each library file that is in the data folder but outside the library's own folders."""
        return stray_files(self._data_dir, self._games)

    def is_shipped(self, folder: str, thing_id: str) -> bool:
        return thing_id in self.shelf(folder).shipped

    def save(self, folder: str, thing: FrozenModel, name: str, thing_id: str | None = None) -> str:
        """Saves an item and returns its id: `thing_id` if that is the players' own, or a new one from `name`.

        What it replaces is kept as an earlier version. Raises BadFile rather than write a file that could not
        be read again.
        """
        shelf = self.shelf(folder)
        content = self._as_toml(shelf, thing)
        shelf.parse(content, name)
        with self.write_lock():
            if thing_id is None or thing_id in shelf.shipped or thing_id not in shelf.own():
                thing_id = _id_for(name, content, shelf)
            self._put(shelf, thing_id, content)
        return thing_id

    def save_as_version(self, folder: str, thing_id: str, thing: FrozenModel) -> None:
        """Keeps `thing` among the earlier versions of `thing_id`, though it was never the current one."""
        shelf = self.shelf(folder)
        with self.write_lock():
            save_version(shelf.folder, thing_id, self._as_toml(shelf, thing), self._host)

    def versions(self, folder: str, thing_id: str) -> list[FileVersion]:
        """Lists the earlier versions of one of the players' own items, newest first."""
        shelf = self.shelf(folder)
        if thing_id not in shelf.own():
            raise NoSuchLibraryItem
        return versions_of(shelf.folder, thing_id)

    def has_versions(self, folder: str, thing_id: str) -> bool:
        return bool(versions_of(self.shelf(folder).folder, thing_id))

    def read_version(self, folder: str, version: FileVersion) -> FrozenModel:
        """Reads an earlier version of an item. Raises BadFile if it is faulty."""
        return self.shelf(folder).parse(read_limited(version.path), version.path.name)

    def is_earlier_version(self, folder: str, thing_id: str, thing: FrozenModel) -> bool:
        """Tells whether `thing` equals one of the earlier versions of `thing_id`."""
        for version in versions_of(self.shelf(folder).folder, thing_id):
            with suppress(BadFile):
                if self.read_version(folder, version) == thing:
                    return True
        return False

    def restore_version(self, folder: str, thing_id: str, version_id: str) -> None:
        """Puts an earlier version back. The one that it replaces becomes an earlier version too."""
        with self.write_lock():
            version = next((each for each in self.versions(folder, thing_id) if each.id == version_id), None)
            if version is None:
                raise NoSuchLibraryItem
            self.read_version(folder, version)
            self._put(self.shelf(folder), thing_id, read_limited(version.path))

    def unsaved(self, folder: str) -> UnsavedWork:
        return UnsavedWork(self.shelf(folder).folder, self._host)

    def export(self, folder: str, thing_id: str) -> bytes:
        """Returns an item's file as it is, comments and faults included."""
        shelf = self.shelf(folder)
        source = shelf.sources().get(thing_id)
        if source is None:
            raise NoSuchLibraryItem
        return read_limited(source) if isinstance(source, Path) else self._as_toml(shelf, source)

    def import_file(self, source: IO[bytes], file_name: str) -> tuple[str, str]:
        """Adds a file under a new id, and returns its folder and id. Raises BadFile, having kept nothing."""
        content = source.read(SIZE_LIMIT + 1)
        kind, _ = parse_file(content, file_name, self._games)
        shelf = self.shelf(kind.folder)
        with self.write_lock():
            thing_id = _id_for(id_from_name(PurePath(file_name).name), content, shelf)
            self._put(shelf, thing_id, content)
        return kind.folder, thing_id

    def deleted(self, folder: str) -> list[str]:
        return list(files_by_id(self.shelf(folder).folder / "deleted"))

    def delete(self, folder: str, thing_id: str) -> str:
        """Moves the file to `deleted/`, and returns its id there."""
        shelf = self.shelf(folder)
        with self.write_lock():
            return _move(shelf.folder, thing_id, shelf.folder / "deleted", self.deleted(folder))

    def restore(self, folder: str, deleted_id: str) -> str:
        """Brings back a deleted item and returns its id, which is a new one if the old has been taken."""
        shelf = self.shelf(folder)
        with self.write_lock():
            return _move(shelf.folder / "deleted", deleted_id, shelf.folder, shelf.sources())

    def _as_toml(self, shelf: LibraryFolder, thing: FrozenModel) -> bytes:
        return dump_file(shelf.kind_for(getattr(thing, "game", None)), thing)

    @contextmanager
    def write_lock(self) -> Iterator[None]:
        """Holds off other threads' changes to the library, and turns a failed write into NotSaved."""
        with self._lock, refuse_if_not_saved():
            yield

    def _put(self, shelf: LibraryFolder, thing_id: str, content: bytes) -> None:
        """Writes an item's file, having first kept what was there as an earlier version."""
        path = shelf.own().get(thing_id)
        if path and (old := path.read_bytes()) != content:
            save_version(shelf.folder, thing_id, old, self._host)
        self._host.write_atomically(path or shelf.folder / f"{thing_id}.toml", content)


def _id_for(name: str, content: bytes, shelf: LibraryFolder) -> str:
    """Returns a new id, or the old one if the same file is already there, as it is after a lost reply.

    A deleted thing keeps its id, since tables may still refer to it and it may be restored.
    """
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain))[:48].rstrip("-") or shelf.word
    for thing_id, path in shelf.own().items():
        if re.fullmatch(rf"{stem}(-\d+)?", thing_id) and thing_id not in shelf.shipped:
            with suppress(BadFile):
                if read_limited(path) == content:
                    return thing_id
    return _numbered(stem, [*shelf.sources(), *files_by_id(shelf.folder / "deleted")])


def _numbered(stem: str, taken: Collection[str]) -> str:
    """Adds a number to an id until it is free. Letter case is ignored, as some file systems ignore it."""
    used = {name.casefold() for name in taken} | _RESERVED
    candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(candidate for candidate in candidates if candidate.casefold() not in used)


def _move(source: Path, thing_id: str, target: Path, taken: Collection[str]) -> str:
    path = files_by_id(source).get(thing_id)
    if path is None:
        raise NoSuchLibraryItem
    moved_id = _numbered(thing_id, taken)
    target.mkdir(exist_ok=True)
    path.rename(target / f"{moved_id}.toml")
    move_versions(source, thing_id, target, moved_id)
    return moved_id
