"""Reads one of the library's folders of TOML files, together with the shipped items of its kind."""

import re
import tomllib
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from itertools import count
from pathlib import Path

from assistant.catalogue import GameCatalogue
from assistant.engine.game import SCENARIOS, FileKind, Scenario
from assistant.engine.models import FrozenModel
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.read_file import DefinedNames, parse_file, read_limited

# Notepad and TextEdit add .txt to a name, and Windows then hides it.
_ENDINGS = re.compile(r"(?:\.toml|\.txt)+\s*$", re.IGNORECASE)
# What systems and editors leave in a folder unasked.
_SYSTEM_FILES = re.compile(r"^(?:thumbs\.db|desktop\.ini|icon\r)$|^~\$|~$", re.IGNORECASE)


def has_text_suffix(name: str) -> bool:
    """Tells whether a name could be a library file's: it ends in .toml or .txt, or has no ending."""
    return "." not in name or bool(_ENDINGS.search(name))


def is_file_argument(argument: str) -> bool:
    """Tells whether a command-line argument is the path of a file, rather than an id."""
    return bool(_ENDINGS.search(argument)) or Path(argument).name != argument


def id_from_name(name: str) -> str:
    """Returns "hammer" for hammer.toml, hammer.TOML, hammer.txt and hammer.toml.txt."""
    stem = _ENDINGS.sub("", name).strip() or name
    return "".join(letter if letter.isprintable() else "-" for letter in stem)


def files_by_id(folder: Path) -> dict[str, Path]:
    """Returns every file that someone put in a folder, by id. Where two would share one, it is numbered."""
    paths = sorted(
        path for path in folder.glob("[!.]*") if path.is_file() and not _SYSTEM_FILES.search(path.name)
    )
    found = {path.stem: path for path in paths if path.suffix == ".toml" and path.stem.isprintable()}
    for path in sorted({*paths} - {*found.values()}):
        stem = id_from_name(path.name)
        ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        found[next(each for each in ids if each not in found)] = path
    return dict(sorted(found.items()))


@cache
def shipped_scenarios(games: GameCatalogue) -> dict[str, tuple[Path, Scenario]]:
    """Returns each shipped scenario's path, and its game, title and summary, without loading any game."""
    found = {}
    for folder in games.shipped_folders(SCENARIOS):
        for scenario_id, path in files_by_id(folder).items():
            data = tomllib.loads(path.read_text(encoding="utf-8"))
            if data["game"] in games:
                shared = {key: data[key] for key in Scenario.model_fields if key in data}
                found[scenario_id] = (path, Scenario.model_validate(shared))
    return found


class LibraryFolder:
    """Holds a folder's items by id. A file is read when it is first wanted, and again if it has changed."""

    def __init__(self, path: Path, games: GameCatalogue, defined: DefinedNames) -> None:
        self.path, self._games, self._defined = path, games, defined
        self.word = games.library_folders()[path.name]
        self._read: dict[Path, tuple[tuple[int, ...], FrozenModel | BadFile]] = {}

    @cached_property
    def shipped(self) -> Mapping[str, Path | FrozenModel]:
        if self.path.name == SCENARIOS:
            return {key: path for key, (path, _) in shipped_scenarios(self._games).items()}
        return self.kind_for(None).shipped()

    def kind_for(self, game: str | None) -> FileKind:
        """Returns the kind of file that a game keeps in this folder. `game` may be None if only one does."""
        kinds = self._games[game or self._games.with_folder(self.path.name)[0]].file_kinds
        return next(kind for kind in kinds if kind.folder == self.path.name)

    def parse(self, content: bytes, file: str) -> FrozenModel:
        """Reads and checks a file of this folder's kind. Raises BadFile."""
        return parse_file(content, file, self._games, self.path.name, self._defined)[1]

    def own_files(self) -> dict[str, Path]:
        return files_by_id(self.path)

    def get(self, item_id: str) -> FrozenModel | None:
        """Returns the item with this id, or None. Raises BadFile if its file is faulty."""
        source = self.sources().get(item_id)
        found = None if source is None else self._load(source)
        if isinstance(found, BadFile):
            raise found.with_traceback(None)
        return found

    def valid_items(self, skip: Collection[str] = ()) -> dict[str, FrozenModel]:
        """Returns the items that have no faults, by id, the shipped ones first. It reads none in `skip`."""
        loaded = {key: self._load(source) for key, source in self.sources().items() if key not in skip}
        return {item_id: found for item_id, found in loaded.items() if isinstance(found, FrozenModel)}

    def faulty_files(self) -> dict[str, BadFile]:
        """Returns the fault of each of the players' files that cannot be used, by id."""
        loaded = {key: self._load(path) for key, path in self.own_files().items() if key not in self.shipped}
        hidden = {
            item_id: BadFile(str(path), f"has the name of a shipped {self.word}, so rename it")
            for item_id, path in self.own_files().items()
            if item_id in self.shipped
        }
        return {item_id: found for item_id, found in loaded.items() if isinstance(found, BadFile)} | hidden

    def sources(self) -> dict[str, Path | FrozenModel]:
        return {
            **self.shipped,
            **{key: path for key, path in self.own_files().items() if key not in self.shipped},
        }

    def _load(self, source: Path | FrozenModel) -> FrozenModel | BadFile:
        if isinstance(source, FrozenModel):
            return source
        if not has_text_suffix(source.name):
            cause = f"ends in “{source.suffix}”, so save it as plain text, ending in .toml"
            return BadFile(str(source), cause)
        try:
            status = source.stat()
        except OSError as error:
            return BadFile(str(source), f"cannot be read: {error.strerror}")
        stamp = (status.st_mtime_ns, status.st_size, status.st_ino)
        if source not in self._read or self._read[source][0] != stamp:
            self._read[source] = self._read_file(source, stamp)
        return self._read[source][1]

    def _read_file(self, path: Path, stamp: tuple[int, ...]) -> tuple[tuple[int, ...], FrozenModel | BadFile]:
        """Reads a file. One that depends on other files gets no stamp, and so is read again each time."""

        def defined(game: str) -> Mapping[str, str]:
            nonlocal stamp
            stamp = ()
            return self._defined(game)

        found: FrozenModel | BadFile
        try:
            found = parse_file(read_limited(path), str(path), self._games, self.path.name, defined)[1]
        except BadFile as fault:
            found = fault
        return stamp, found
