"""Turns the arguments of an `odds` command into a question, and prints its answer."""

import json
from pathlib import Path
from typing import Any, TypeVar

import click

from assistant.cli.advice_text import advice_lines, print_lines
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.games import GAMES
from assistant.games.ogre.advice.parse_question import parse_question, with_monsters, with_units
from assistant.games.ogre.advice.question import OddsQuestion
from assistant.games.ogre.file_kinds import RuleSet
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, UnitKind, standard_rulebook
from assistant.storage.library.folder import id_from_name, is_file_argument
from assistant.storage.toml_files.errors import BadFile
from assistant.storage.toml_files.read_file import parse_file, read_limited

ValueT = TypeVar("ValueT", bound=FrozenModel)


def print_answer(
    model: type[OddsQuestion], rules: str | None, units: tuple[str, ...], as_json: bool, **given: Any
) -> None:
    typed = {name: text for name, text in given.items() if text is not None}
    for word in (word for words in typed.values() if isinstance(words, tuple) for word in words):
        if word.startswith("--"):
            raise click.NoSuchOption(word)
    try:
        rulebook = standard_rulebook() if rules is None else _read_file(rules, RuleSet, "a rule set").rulebook
        if is_file_argument(file := typed.get("monster", "")):
            typed["monster"] = id_from_name(Path(file).name)
            rulebook = with_monsters(rulebook, {typed["monster"]: _read_file(file, MonsterKind, "a monster")})
        own = {id_from_name(Path(file).name): _read_file(file, UnitKind, "a unit") for file in units}
        rulebook = with_units(rulebook, own, rulebook.monsters)
        advice = parse_question(model, typed, rulebook, _option_name).advice(rulebook)
    except Refusal as refusal:
        raise click.UsageError(refusal.message) from refusal
    if as_json:
        click.echo(json.dumps(dict(advice.data)))
    else:
        print_lines(advice_lines(advice))


def _read_file(file: str, model: type[ValueT], what: str) -> ValueT:
    kind, value = parse_file(read_limited(Path(file)), file, GAMES)
    if not isinstance(value, model):
        raise BadFile(file, f"is a {kind.word} file, and not {what}")
    return value


def _option_name(field: str) -> str:
    options = (each for each in click.get_current_context().command.params if isinstance(each, click.Option))
    return next((option.opts[0] for option in options if option.name == field), field.upper())
