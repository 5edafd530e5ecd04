"""What answers a command, and which command a device has sent."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, Refusal
from assistant.engine.steps import Step

StateT = TypeVar("StateT")


class Rule(NamedTuple, Generic[StateT]):
    apply: Callable[[StateT, Any, Step], StateT]
    objections: Callable[[StateT, Any], Iterable[Objection]] = lambda state, command: ()


Rules = dict[type[FrozenModel], Rule[StateT]]


def by_type(commands: Iterable[type[FrozenModel]]) -> dict[str, type[FrozenModel]]:
    """Each has a field `type`, whose default is its name."""
    return {command.model_fields["type"].default: command for command in commands}


def command_among(commands: Mapping[str, type[FrozenModel]], data: Mapping[str, Any]) -> FrozenModel:
    """Raises ValidationError or Refusal."""
    name = data.get("type")
    if not isinstance(name, str):
        raise Refusal("bad_command", "A command needs a “type”.")
    if name not in commands:
        raise Refusal("bad_command", f"There is no command of the type “{name[:40]}”.")
    return commands[name].model_validate(data)


class RuleByRule(Generic[StateT]):
    """The part of a `Game` that hands each command to its rule. `commands` are those of `rules`, by type."""

    rules: Rules[StateT]
    commands: Mapping[str, type[FrozenModel]]

    def read_command(self, data: Mapping[str, Any]) -> FrozenModel:
        return command_among(self.commands, data)

    def objections(self, state: StateT, command: FrozenModel) -> Iterable[Objection]:
        return self.rules[type(command)].objections(state, command)

    def apply(self, state: StateT, command: FrozenModel, step: Step) -> StateT:
        return self.rules[type(command)].apply(state, command, step)

    def photos_in(self, state: StateT) -> list[str]:
        return []
