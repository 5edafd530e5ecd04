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
from assistant.storage.library.folder import LibraryFolder, files_by_id, id_from_name, shipped_scenarios
from assistant.storage.library.misplaced_files import find_misplaced_files
from assistant.storage.library.unsaved_work import UnsavedWork
from assistant.storage.library.versions import FileVersion, move_versions, save_version, versions_of
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.read_file import dump_file, parse_file, read_limited
from assistant.storage.toml_files.toml_text import SIZE_LIMIT

ValueT = TypeVar("ValueT", bound=FrozenModel)

# "new" is a page's address, and Windows keeps the rest for its devices.
_RESERVED = {"new", "con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


class NoSuchLibraryItem(Refusal):
    def __init__(self) -> None:
        message = "The library has no such thing. If it was deleted, it can be restored there."
        super().__init__("not_in_library", message)


class Library:
    """Saves, lists and deletes items. It is thread-safe, and never changes or loses a shipped one."""

    def __init__(self, data_dir: Path, games: GameCatalogue, host: Host | None = None) -> None:
        self._data_dir, self._host = data_dir, host or default_host()
        self._games = games
        self._lock = RLock()
        self._folders = {
            name: LibraryFolder(data_dir / name, games, self.defined_names)
            for name in games.library_folders()
        }

    def folder(self, folder_name: str) -> LibraryFolder:
        if folder_name not in self._folders:
            raise NoSuchLibraryItem
        return self._folders[folder_name]

    def all(self, folder_name: str, model: type[ValueT]) -> dict[str, ValueT]:
        """Returns a folder's faultless items of this model by id, the shipped ones first."""
        owner, other_games = self._games.owner_of(model), []
        if owner and folder_name == SCENARIOS:  # Reading another game's scenario would load that game.
            shipped = shipped_scenarios(self._games).items()
            other_games = [key for key, (_, scenario) in shipped if scenario.game != owner]
        items = self.folder(folder_name).valid_items(skip=other_games)
        return {key: item for key, item in items.items() if isinstance(item, model)}

    def defined_names(self, game: str) -> dict[str, str]:
        """Returns the names, by id, that the players' own files define for a game's other files to use."""
        names: dict[str, str] = {}
        for kind in self._games[game].file_kinds:
            if kind.defines:
                folder = self.folder(kind.folder)
                for item_id, item in folder.valid_items(skip=folder.shipped).items():
                    if getattr(item, "game", game) == game:
                        names |= kind.defines(item_id, item)
        return names

    def scenario_headings(self) -> dict[str, Scenario]:
        """Lists the scenarios for a menu. A shipped one has only its game, title and summary."""
        shipped = {key: heading for key, (_, heading) in shipped_scenarios(self._games).items()}
        return shipped | cast(dict[str, Scenario], self.folder(SCENARIOS).valid_items(skip=shipped))

    def get(self, folder_name: str, item_id: str, model: type[ValueT]) -> ValueT | None:
        """Returns the item with this id, or None. Raises BadFile if its file is faulty."""
        item = self.folder(folder_name).get(item_id)
        return item if isinstance(item, model) else None

    def misplaced_files(self) -> list[str]:
        """Names each library file that is in the data folder but outside the library's own folders."""
        return find_misplaced_files(self._data_dir, self._games)

    def is_shipped(self, folder_name: str, item_id: str) -> bool:
        return item_id in self.folder(folder_name).shipped

    def save(self, folder_name: str, item: FrozenModel, name: str, item_id: str | None = None) -> str:
        """Saves an item and returns its id: `item_id` if that is the players' own, or a new one from `name`.

        What it replaces is kept as an earlier version. Raises BadFile rather than write a file that could not
        be read again.
        """
        folder = self.folder(folder_name)
        content = self._as_toml(folder, item)
        folder.parse(content, name)
        with self.write_lock():
            if item_id is None or item_id in folder.shipped or item_id not in folder.own_files():
                item_id = _id_for(name, content, folder)
            self._put(folder, item_id, content)
        return item_id

    def save_as_version(self, folder_name: str, item_id: str, item: FrozenModel) -> None:
        """Keeps `item` among the earlier versions of `item_id`, though it was never the current one."""
        folder = self.folder(folder_name)
        with self.write_lock():
            save_version(folder.path, item_id, self._as_toml(folder, item), self._host)

    def versions(self, folder_name: str, item_id: str) -> list[FileVersion]:
        """Lists the earlier versions of one of the players' own items, newest first."""
        folder = self.folder(folder_name)
        if item_id not in folder.own_files():
            raise NoSuchLibraryItem
        return versions_of(folder.path, item_id)

    def has_versions(self, folder_name: str, item_id: str) -> bool:
        return bool(versions_of(self.folder(folder_name).path, item_id))

    def read_version(self, folder_name: str, version: FileVersion) -> FrozenModel:
        """Reads an earlier version of an item. Raises BadFile if it is faulty."""
        return self.folder(folder_name).parse(read_limited(version.path), version.path.name)

    def is_earlier_version(self, folder_name: str, item_id: str, item: FrozenModel) -> bool:
        """Tells whether `item` equals one of the earlier versions of `item_id`."""
        for version in versions_of(self.folder(folder_name).path, item_id):
            with suppress(BadFile):
                if self.read_version(folder_name, version) == item:
                    return True
        return False

    def restore_version(self, folder_name: str, item_id: str, version_id: str) -> None:
        """Puts an earlier version back. The one that it replaces becomes an earlier version too."""
        with self.write_lock():
            versions = {version.id: version for version in self.versions(folder_name, item_id)}
            if (version := versions.get(version_id)) is None:
                raise NoSuchLibraryItem
            self.read_version(folder_name, version)
            self._put(self.folder(folder_name), item_id, read_limited(version.path))

    def unsaved(self, folder_name: str) -> UnsavedWork:
        return UnsavedWork(self.folder(folder_name).path, self._host)

    def export(self, folder_name: str, item_id: str) -> bytes:
        """Returns an item's file as it is, comments and faults included."""
        folder = self.folder(folder_name)
        source = folder.sources().get(item_id)
        if source is None:
            raise NoSuchLibraryItem
        return read_limited(source) if isinstance(source, Path) else self._as_toml(folder, source)

    def import_file(self, source: IO[bytes], file_name: str) -> tuple[str, str]:
        """Adds a file under a new id, and returns its folder and id. Raises BadFile, having kept nothing."""
        content = source.read(SIZE_LIMIT + 1)
        kind, _ = parse_file(content, file_name, self._games, defined=self.defined_names)
        folder = self.folder(kind.folder)
        with self.write_lock():
            item_id = _id_for(id_from_name(PurePath(file_name).name), content, folder)
            self._put(folder, item_id, content)
        return kind.folder, item_id

    def deleted(self, folder_name: str) -> list[str]:
        return list(files_by_id(self.folder(folder_name).path / "deleted"))

    def delete(self, folder_name: str, item_id: str) -> str:
        """Moves the file to `deleted/`, and returns its id there."""
        folder = self.folder(folder_name)
        with self.write_lock():
            return _move(folder.path, item_id, folder.path / "deleted", self.deleted(folder_name))

    def restore(self, folder_name: str, deleted_id: str) -> str:
        """Brings back a deleted item and returns its id, which is a new one if the old has been taken."""
        folder = self.folder(folder_name)
        with self.write_lock():
            return _move(folder.path / "deleted", deleted_id, folder.path, folder.sources())

    def _as_toml(self, folder: LibraryFolder, item: FrozenModel) -> bytes:
        return dump_file(folder.kind_for(getattr(item, "game", None)), item)

    @contextmanager
    def write_lock(self) -> Iterator[None]:
        """Holds off other threads' changes to the library, and turns a failed write into NotSaved."""
        with self._lock, refuse_if_not_saved():
            yield

    def _put(self, folder: LibraryFolder, item_id: str, content: bytes) -> None:
        """Writes an item's file, having first kept what was there as an earlier version."""
        path = folder.own_files().get(item_id)
        if path and (old := path.read_bytes()) != content:
            save_version(folder.path, item_id, old, self._host)
        self._host.write_atomically(path or folder.path / f"{item_id}.toml", content)


def _id_for(name: str, content: bytes, folder: LibraryFolder) -> str:
    """Returns a new id, or the old one if the same file is already there, as it is after a lost reply.

    A deleted item keeps its id, since tables may still refer to it and it may be restored.
    """
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain))[:48].rstrip("-") or folder.word
    for item_id, path in folder.own_files().items():
        if re.fullmatch(rf"{stem}(-\d+)?", item_id) and item_id not in folder.shipped:
            with suppress(BadFile):
                if read_limited(path) == content:
                    return item_id
    return _numbered(stem, [*folder.sources(), *files_by_id(folder.path / "deleted")])


def _numbered(stem: str, taken: Collection[str]) -> str:
    """Adds a number to an id until it is free. Letter case is ignored, as some file systems ignore it."""
    used = {name.casefold() for name in taken} | _RESERVED
    candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(candidate for candidate in candidates if candidate.casefold() not in used)


def _move(source: Path, item_id: str, target: Path, taken: Collection[str]) -> str:
    path = files_by_id(source).get(item_id)
    if path is None:
        raise NoSuchLibraryItem
    moved_id = _numbered(item_id, taken)
    target.mkdir(exist_ok=True)
    path.rename(target / f"{moved_id}.toml")
    move_versions(source, item_id, target, moved_id)
    return moved_id
