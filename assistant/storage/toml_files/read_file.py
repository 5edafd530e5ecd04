"""Works out which kind of file a typed TOML file is, and reads or writes its contents."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from pydantic import ValidationError

from assistant.catalogue import GameCatalogue
from assistant.engine.game import SCENARIOS, FileKind, Scenario
from assistant.engine.models import (
    Fault,
    FrozenModel,
    closest_name,
    key_path_text,
    raise_if_faults,
    suggest_or_list,
    validation_error,
)
from assistant.engine.spelling import normalize_word
from assistant.engine.text import join_text
from assistant.storage.toml_files import toml_text
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.line_numbers import line_numbers
from assistant.storage.toml_files.normalize_keywords import normalize_keywords
from assistant.storage.toml_files.validation_messages import MAX_FAULTS, bool_as_number_faults, explain_errors

# Gives the names, by id, that the other files of a game define.
DefinedNames = Callable[[str], Mapping[str, str]]

# The library's pages use these other words for the kinds of file, so players may type them too.
_OTHER_WORDS = {
    "table": "scenario",
    "map": "scenario",
    "ruleset": "rules",
    "houserules": "rules",
    "army": "force",
}


def read_limited(path: Path) -> bytes:
    """Reads a file up to one byte past the size limit, to show if it is too large. Raises BadFile."""
    try:
        with path.open("rb") as file:
            return file.read(toml_text.SIZE_LIMIT + 1)
    except OSError as error:
        raise BadFile(str(path), f"cannot be read: {error.strerror}") from error


def parse_file(
    content: bytes,
    file: str,
    games: GameCatalogue,
    folder: str | None = None,
    defined: DefinedNames | None = None,
) -> tuple[FileKind, FrozenModel]:
    """Reads and checks a file, and returns its kind and its value. Raises BadFile.

    If `folder` is given, the file must be of the kind that is kept there. Only the file's own game is loaded.
    """
    text, data = toml_text.parse_toml(content, file)
    model = FrozenModel
    try:
        kind, body = _kind_and_body(data, games, folder)
        model = kind.model
        body = normalize_keywords(body, kind)
        item = _read(kind, body, defined)
        raise_if_faults(bool_as_number_faults(body, model))
    except ValidationError as error:
        raise BadFile(file, *_messages_with_lines(explain_errors(error, model), text)) from error
    return kind, item


def _read(kind: FileKind, body: Mapping[str, Any], defined: DefinedNames | None) -> FrozenModel:
    try:
        return kind.read(body)
    except ValidationError:
        if defined is None or kind.read_with is None:
            raise
        return kind.read_with(body, defined(kind.game))


def read_scenario(path: Path, games: GameCatalogue) -> Scenario:
    """Reads and checks a scenario of any of the games. Raises BadFile."""
    return cast(Scenario, parse_file(read_limited(path), str(path), games, SCENARIOS)[1])


def kind_of_file(content: bytes, file: str, games: GameCatalogue) -> FileKind:
    """Finds which kind a file says it is, without checking the rest of it. Raises BadFile."""
    try:
        return _kind_and_body(toml_text.parse_toml(content, file)[1], games, None)[0]
    except ValidationError as error:
        raise BadFile(file, "does not say what kind of file it is") from error


def _kind_and_body(
    data: Mapping[str, Any], games: GameCatalogue, folder: str | None
) -> tuple[FileKind, dict[str, Any]]:
    """Returns the file's kind, and all its keys but `game` and `kind`. Raises ValidationError."""
    head: dict[str, Any] = {}
    body: dict[str, Any] = {}
    for key, value in data.items():
        if normalize_word(key) in head:
            raise_if_faults([((key,), "is given twice, in two spellings")])
        if normalize_word(key) in ("game", "kind"):
            head[normalize_word(key)] = value
        else:
            body[key] = value
    known = games[_game_named(head.get("game"), games, games.with_folder(folder))].file_kinds
    wanted = [kind for kind in known if folder in (None, kind.folder)]
    kind = _kind_named(head.get("kind"), {normalize_word(key) for key in body}, wanted, known)
    if folder and kind not in wanted:
        word = games.library_folders()[folder]
        cause = f"is a {kind.word} file, not a {word} file; in the library its folder is “{kind.folder}”"
        raise_if_faults([((), cause)])
    return kind, body


def _game_named(given: Any, games: GameCatalogue, offered: Sequence[str]) -> str:
    """Returns the id of the game that `given` is a name for."""
    ids = {
        normalize_word(name): info.id
        for info in games.infos.values()
        for name in (info.id, info.title, *info.other_names)
    }
    typed = normalize_word(str(given or "")[:80])
    if typed not in ids:
        near = ids.get(closest_name(typed, ids) or "")
        hint = suggest_or_list("", offered)
        if near and near in offered:
            hint = f"; did you mean {_quoted_game(near, games.title_of(near))}?"
        raise_if_faults([(("game",), _bad_value_cause(given) + hint)])
    return ids[typed]


def _quoted_game(game: str, title: str) -> str:
    """Returns a game's id in quotes, with its title where the id alone would not be recognised."""
    return f"“{game}”" if normalize_word(title).startswith(normalize_word(game)) else f"“{game}”, for {title}"


def _kind_named(
    given: Any, keys: Collection[str], wanted: Sequence[FileKind], known: Sequence[FileKind]
) -> FileKind:
    """Finds the kind that `given` names. A scenario may leave it out, as may the only kind wanted."""
    if given is None:
        if len(wanted) == 1 and ("name" in keys or "title" not in keys):
            return wanted[0]
        typed = SCENARIOS if "name" not in keys or len({kind.word for kind in known}) == 1 else ""
    else:
        typed = normalize_word(str(given))
    for kind in known:
        if typed in (kind.word, kind.folder) or _OTHER_WORDS.get(typed) == kind.word:
            return kind
    words = dict.fromkeys(kind.word for kind in wanted or known)
    raise validation_error([(("kind",), _bad_value_cause(given) + suggest_or_list(typed, words))])


def _bad_value_cause(given: Any) -> str:
    return "is missing" if given is None else f"cannot be “{str(given)[:40]}”"


def _messages_with_lines(faults: Sequence[Fault], text: str) -> list[str]:
    shown = faults[:MAX_FAULTS]
    lines = line_numbers(text, [place for place, _ in shown])
    messages = []
    for place, cause in sorted(shown, key=lambda fault: lines.get(fault[0], 0)):
        where = [f"line {lines[place]}"] if place in lines else []
        messages.append(join_text(": ", filter(None, [*where, key_path_text(place)[:200], cause])))
    return messages + ["has more faults than these"] * (len(faults) > MAX_FAULTS)


def dump_file(kind: FileKind, item: FrozenModel) -> bytes:
    named = {} if kind.folder == SCENARIOS else {"kind": kind.word}
    return toml_text.dump_toml({"game": kind.game, **named, **kind.write(item)})
