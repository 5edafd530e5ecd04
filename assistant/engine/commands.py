"""Ties each command to its rule, and finds a game's rules and codes so that nobody keeps a list of them."""

import pkgutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, RefusalCode

BAD_COMMAND = RefusalCode("bad_command", "A field of `command` is missing, unknown or wrong.")
BAD_SETUP = RefusalCode("bad_setup", "A field of `setup` is missing, unknown or wrong.")
NO_CHANGE = RefusalCode("no_change", "The command would change nothing.")
NO_PHOTO = RefusalCode("no_photo", "The game has no such photo, or none is under the map.")

ApplyT = TypeVar("ApplyT", bound=Callable[..., Any])
FindObjections = Callable[[Any, Any], Iterable[Objection]]


@dataclass(frozen=True, slots=True)
class Rule:
    """A command's model, the function that carries it out, and the one that finds objections to it."""

    model: type[FrozenModel]
    apply: Callable[..., Any]
    objections: FindObjections


def rule_for(
    model: type[FrozenModel], objections: FindObjections = lambda state, command: ()
) -> Callable[[ApplyT], ApplyT]:
    """Marks a function `(state, command, step) -> state` as the rule for a command."""

    def mark(apply: ApplyT) -> ApplyT:
        vars(apply)["rule"] = Rule(model, apply, objections)
        return apply

    return mark


@cache
def defined_in(package: str) -> list[object]:
    """Imports a module, or a package with every module in it, and returns all their top-level values."""
    top = import_module(package)
    below = pkgutil.walk_packages(getattr(top, "__path__", []), f"{package}.")
    modules = [top, *(import_module(module.name) for module in below)]
    return [value for module in modules for value in vars(module).values()]


@cache
def rules_in(package: str) -> dict[type[FrozenModel], Rule]:
    """Finds the functions that `rule_for` has marked in a package or a module."""
    marks = (getattr(value, "rule", None) for value in defined_in(package))
    return {mark.model: mark for mark in marks if isinstance(mark, Rule)}


def by_type(commands: Iterable[type[FrozenModel]]) -> dict[str, type[FrozenModel]]:
    """Indexes command models by their name, which is the default of their `type` field."""
    return {command.model_fields["type"].default: command for command in commands}


def parse_command(commands: Mapping[str, type[FrozenModel]], data: Mapping[str, Any]) -> FrozenModel:
    """Checks `data` against the model that its `type` names. Raises ValidationError or Refusal."""
    name = data.get("type")
    if not isinstance(name, str):
        raise BAD_COMMAND("A command needs a “type”.")
    if name not in commands:
        raise BAD_COMMAND(f"There is no command of the type “{name[:40]}”.")
    return commands[name].model_validate(data)
