"""The files that people type: which kind one is, and what it holds."""

from collections.abc import Mapping, Sequence
from typing import Any, get_type_hints

from pydantic import ValidationError

from assistant.engine.game import SCENARIOS, FileKind, Game
from assistant.engine.values import Fault, Value, place_text, require_none, suggestion
from assistant.files import toml_text
from assistant.files.causes import MOST_FAULTS, explained, truths_for_numbers
from assistant.files.faults import BadFile
from assistant.files.lines import lines_of
from assistant.games import FILE_KINDS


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
        kind = _kind_named(data, kinds)
        model = kind.model
        body = {key: value for key, value in data.items() if key not in ("game", "kind")}
        thing = kind.read(body)
        require_none(truths_for_numbers(body, model))
    except ValidationError as error:
        raise BadFile(file, *_with_lines(explained(error, model), text)) from error
    return kind, thing


def _kind_named(data: Mapping[str, Any], kinds: Sequence[FileKind]) -> FileKind:
    """A scenario, which has a title where the others have a name, need not say what it is."""
    for key, field in (("game", "game"), ("kind", "word")):
        names = list(dict.fromkeys(getattr(kind, field) for kind in kinds))
        given = data.get(key, names[0] if key == "kind" and ("name" not in data or len(names) == 1) else None)
        if given not in names:
            cause = "is missing" if given is None else f"cannot be “{str(given)[:40]}”"
            require_none([((key,), cause + suggestion(str(given or ""), names))])
        kinds = [kind for kind in kinds if getattr(kind, field) == given]
    return kinds[0]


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
