"""The files that people type: which kind one is, and what it holds."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from assistant.engine.game import FileKind, Game
from assistant.engine.values import Value, faults_in
from assistant.files import toml_text
from assistant.files.faults import BadFile
from assistant.games import FILE_KINDS

SCENARIOS = "scenarios"


def kinds_of(games: Mapping[str, Game[Any]]) -> list[FileKind]:
    """Every game has scenarios, and some have more."""
    return [*map(_scenarios_of, games.values()), *(kind for kind in FILE_KINDS if kind.game in games)]


def _scenarios_of(game: Game[Any]) -> FileKind:
    return FileKind(
        game.id,
        SCENARIOS,
        "scenario",
        read=lambda data: game.read_scenario({"game": game.id, **data}),
        write=lambda scenario: scenario.model_dump(mode="json", by_alias=True, exclude_defaults=True),
    )


def read_typed(content: bytes, file: str, kinds: list[FileKind]) -> tuple[FileKind, Value]:
    """A file that names no kind is of its game's first. Raises BadFile."""
    _, data = toml_text.parse(content, file)
    game, word = data.pop("game", None), data.pop("kind", None)
    kind = next((kind for kind in kinds if kind.game == game and word in (None, kind.word)), None)
    if kind is None:
        raise BadFile(file, f"game: should be one of: {', '.join({kind.game: 0 for kind in kinds})}")
    try:
        return kind, kind.read(data)
    except ValidationError as error:
        raise BadFile(file, *faults_in(error)) from error


def write_typed(kind: FileKind, value: Value) -> bytes:
    named = {} if kind.folder == SCENARIOS else {"kind": kind.word}
    return toml_text.written({"game": kind.game, **named, **kind.write(value)})
