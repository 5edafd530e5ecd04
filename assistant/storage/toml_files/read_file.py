"""The files that people type: which kind one is, and what it holds."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, get_type_hints

from pydantic import ValidationError

from assistant.engine.game import SCENARIOS, FileKind, Game
from assistant.engine.models import (
    Fault,
    Value,
    nearest,
    place_text,
    require_none,
    suggestion,
    validation_error,
)
from assistant.engine.spelling import plain
from assistant.games import FILE_KINDS, GAMES, OTHER_NAMES
from assistant.storage.toml_files import toml_text
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.line_numbers import lines_of
from assistant.storage.toml_files.respell import with_words_respelt
from assistant.storage.toml_files.validation_messages import MOST_FAULTS, explained, truths_for_numbers

# What the library's pages, and so the players, also call the kinds of file.
_OTHER_WORDS = {
    "table": "scenario",
    "map": "scenario",
    "ruleset": "rules",
    "houserules": "rules",
    "army": "force",
}


def kinds_of(games: Mapping[str, Game[Any]]) -> list[FileKind]:
    """A game that lists no kinds of file has scenarios and no others."""
    listed = {game_id: [kind for kind in FILE_KINDS if kind.game == game_id] for game_id in games}
    return [kind for game_id, kinds in listed.items() for kind in kinds or [_scenarios_of(games[game_id])]]


def _scenarios_of(game: Game[Any]) -> FileKind:
    model = get_type_hints(game.read_scenario)["return"]
    return FileKind(
        game.id,
        SCENARIOS,
        "scenario",
        model,
        read=lambda data: game.read_scenario({"game": game.id, **data}),
        write=lambda scenario: scenario.model_dump(mode="json"),
    )


def read_typed(content: bytes, file: str, kinds: Sequence[FileKind]) -> tuple[FileKind, Value]:
    """Raises BadFile."""
    text, data = toml_text.parse(content, file)
    model = Value
    try:
        kind, body = _kind_and_body(data, kinds)
        model = kind.model
        body = with_words_respelt(body, kind)
        thing = kind.read(body)
        require_none(truths_for_numbers(body, model))
    except ValidationError as error:
        raise BadFile(file, *_with_lines(explained(error, model), text)) from error
    return kind, thing


def kind_of_file(content: bytes, file: str, kinds: Sequence[FileKind]) -> FileKind:
    """Finds which kind a file says it is, without checking the rest of it. Raises BadFile."""
    try:
        return _kind_and_body(toml_text.parse(content, file)[1], kinds)[0]
    except ValidationError as error:
        raise BadFile(file, "does not say what kind of file it is") from error


def _kind_and_body(data: Mapping[str, Any], kinds: Sequence[FileKind]) -> tuple[FileKind, dict[str, Any]]:
    """Returns the file's kind, and all its keys but `game` and `kind`. Raises ValidationError."""
    head: dict[str, Any] = {}
    body: dict[str, Any] = {}
    for key, value in data.items():
        if plain(key) in head:
            require_none([((key,), "is given twice, in two spellings")])
        if plain(key) in ("game", "kind"):
            head[plain(key)] = value
        else:
            body[key] = value
    game = _game_named(head.get("game"), kinds)
    wanted = [kind for kind in kinds if kind.game == game]
    known = wanted + [kind for kind in kinds_of(GAMES) if kind.game == game]
    kind = _kind_named(head.get("kind"), {plain(key) for key in body}, wanted, known)
    if kind not in wanted:
        words = " or ".join(dict.fromkeys(each.word for each in kinds))
        cause = f"is a {kind.word} file, not a {words} file; in the library its folder is “{kind.folder}”"
        require_none([((), cause)])
    return kind, body


def _game_named(given: Any, kinds: Sequence[FileKind]) -> str:
    """Returns the id of the game that `given` is a name for."""
    offered = list(dict.fromkeys(kind.game for kind in kinds))
    ids = {plain(game): game for game in offered} | {
        plain(name): game.id
        for game in GAMES.values()
        for name in (game.id, game.title, *OTHER_NAMES.get(game.id, ()))
    }
    typed = plain(str(given or "")[:80])
    if typed not in ids:
        near = ids.get(nearest(typed, ids) or "")
        hint = f"; did you mean {_titled(near)}?" if near in offered else suggestion("", offered)
        require_none([(("game",), _refused(given) + hint)])
    return ids[typed]


def _titled(game: str) -> str:
    """Returns a game's id in quotes, with its title where the id alone would not be recognised."""
    title = GAMES[game].title if game in GAMES else game
    return f"“{game}”" if plain(title).startswith(plain(game)) else f"“{game}”, for {title}"


def _kind_named(
    given: Any, keys: Collection[str], wanted: Sequence[FileKind], known: Sequence[FileKind]
) -> FileKind:
    """A scenario need not say what it is, as it has a title. Nor need a file where only one kind can be."""
    if given is None:
        if len(wanted) == 1 and ("name" in keys or "title" not in keys):
            return wanted[0]
        typed = SCENARIOS if "name" not in keys or len({kind.word for kind in known}) == 1 else ""
    else:
        typed = plain(str(given))
    for kind in known:
        if typed in (kind.word, kind.folder) or _OTHER_WORDS.get(typed) == kind.word:
            return kind
    words = dict.fromkeys(kind.word for kind in wanted or known)
    raise validation_error([(("kind",), _refused(given) + suggestion(typed, words))])


def _refused(given: Any) -> str:
    return "is missing" if given is None else f"cannot be “{str(given)[:40]}”"


def _with_lines(faults: Sequence[Fault], text: str) -> list[str]:
    shown = faults[:MOST_FAULTS]
    lines = lines_of(text, [place for place, _ in shown])
    told = []
    for place, cause in sorted(shown, key=lambda fault: lines.get(fault[0], 0)):
        where = [f"line {lines[place]}"] if place in lines else []
        told.append(": ".join(filter(None, [*where, place_text(place)[:200], cause])))
    return told + ["has more faults than these"] * (len(faults) > MOST_FAULTS)


def write_typed(kind: FileKind, thing: Value) -> bytes:
    named = {} if kind.folder == SCENARIOS else {"kind": kind.word}
    return toml_text.written({"game": kind.game, **named, **kind.write(thing)})
