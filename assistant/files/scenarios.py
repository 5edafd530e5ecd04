"""Scenario files: reading one, and finding those that ship and those that are the players' own."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from assistant.engine.game import Game, Scenario
from assistant.engine.values import faults_in
from assistant.files.faults import MB, BadFile
from assistant.files.shipped import shipped_folder

SIZE_LIMIT = 5 * MB


def read_scenario(path: Path, games: Mapping[str, Game[Any]]) -> Scenario:
    """Raises BadFile."""
    data = _read_toml(path)
    kind = data.get("game")
    if not isinstance(kind, str) or kind not in games:
        raise BadFile(str(path), f"game: should be one of: {', '.join(games)}")
    try:
        return games[kind].read_scenario(data)
    except ValidationError as error:
        raise BadFile(str(path), *faults_in(error)) from error


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(SIZE_LIMIT + 1)
        if len(content) > SIZE_LIMIT:
            raise BadFile(str(path), f"is larger than the limit of {SIZE_LIMIT // MB} MB")
        return tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise BadFile(str(path), f"cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFile(str(path), f"line {line}: is not UTF-8 text") from error
    except ValueError as error:
        raise BadFile(str(path), f"is not TOML: {error}") from error
    except RecursionError as error:
        raise BadFile(str(path), "is nested too deeply") from error


class ScenarioShelf:
    """The scenarios by id. A file is read when it is first wanted, and again only if it has changed."""

    def __init__(self, own_folder: Path, games: Mapping[str, Game[Any]]) -> None:
        self._own_folder = own_folder
        self._games = games
        self._read: dict[Path, tuple[tuple[int, int], Scenario | BadFile]] = {}

    def get(self, scenario_id: str) -> Scenario | None:
        """Raises BadFile if the scenario is there but faulty."""
        path = self._paths().get(scenario_id)
        found = self._load(path) if path else None
        if isinstance(found, BadFile):
            raise found.with_traceback(None)
        return found

    def sound(self) -> dict[str, Scenario]:
        """Those without faults, the shipped ones first."""
        loaded = {scenario_id: self._load(path) for scenario_id, path in self._paths().items()}
        return {scenario_id: found for scenario_id, found in loaded.items() if isinstance(found, Scenario)}

    def faulty(self) -> list[BadFile]:
        """Why each of the other files is not on offer."""
        paths = self._paths()
        hidden = [
            BadFile(str(path), "has the name of a shipped scenario, so rename it")
            for scenario_id, path in _files_in(self._own_folder).items()
            if paths.get(scenario_id) != path
        ]
        return [found for path in paths.values() if isinstance(found := self._load(path), BadFile)] + hidden

    def _paths(self) -> dict[str, Path]:
        paths = _files_in(shipped_folder("scenarios"))
        for scenario_id, path in _files_in(self._own_folder).items():
            paths.setdefault(scenario_id, path)
        return paths

    def _load(self, path: Path) -> Scenario | BadFile:
        status = path.stat()
        stamp = (status.st_mtime_ns, status.st_size)
        if path not in self._read or self._read[path][0] != stamp:
            try:
                self._read[path] = (stamp, read_scenario(path, self._games))
            except BadFile as fault:
                self._read[path] = (stamp, fault)
        return self._read[path][1]


def _files_in(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.glob("[!.]*.toml"), key=lambda path: path.stem)
    return {path.stem: path for path in paths if path.is_file() and path.stem.isprintable()}
