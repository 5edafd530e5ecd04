"""The base class of every game, and the types that it uses."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from assistant.engine.commands import Rule, by_type, defined_in, parse_command, rules_in
from assistant.engine.game_info import SCENARIOS as SCENARIOS
from assistant.engine.game_info import GameInfo
from assistant.engine.models import FrozenModel, KeyPath, Name
from assistant.engine.objections import Code, Objection
from assistant.engine.steps import Step

StateT = TypeVar("StateT")
MAX_VERTICES = 100_000

# Gives the keywords allowed at a key path in a file. A path that ends in KEY asks for a table's keys.
Vocabulary = Callable[[KeyPath], Collection[str]]
KEY = "[key]"


class Scenario(FrozenModel):
    """The fields that every scenario file has. Each game adds its own in a subclass."""

    game: str
    title: Name
    summary: str = ""


@dataclass(frozen=True, slots=True)
class FileKind:
    """Describes a kind of TOML file that players keep in the library's `folder`, marked `kind = word`.

    `read` makes a `model` from the file's data, without its `game` and `kind`, or raises ValidationError.
    `write` does the reverse. `vocabulary` gives more keywords to accept in any spelling, for a file's data.
    `defines` gives the names, by id, that an item and its id add for other files to use. A kind of file that
    may use them has `read_with`, which takes them after the data, and is tried if `read` fails.
    """

    game: str
    folder: str
    word: str
    model: type[FrozenModel]
    read: Callable[[Mapping[str, Any]], FrozenModel]
    write: Callable[[Any], dict[str, Any]]
    shipped: Callable[[], Mapping[str, FrozenModel]] = dict
    vocabulary: Callable[[Mapping[str, Any]], Vocabulary] | None = None
    defines: Callable[[str, Any], Mapping[str, str]] | None = None
    read_with: Callable[[Mapping[str, Any], Mapping[str, str]], FrozenModel] | None = None


@dataclass(frozen=True, slots=True)
class PackedState:
    """A game state as JSON. Its large `parts`, such as the board, seldom change, so each is stored once."""

    version: int
    state: bytes
    parts: Mapping[str, bytes]


class Game(Generic[StateT]):
    """A game's rules, as the session runs them. Its commands and codes are found in its `rules` package."""

    info: GameInfo
    setup_model: type[FrozenModel]
    scenario_model: type[Scenario] = Scenario
    # The shape of what `public_view` gives, for the OpenAPI document.
    view_model: type[BaseModel]

    @property
    def id(self) -> str:
        return self.info.id

    @property
    def title(self) -> str:
        return self.info.title

    @property
    def rules_package(self) -> str:
        return f"{self.info.package}.rules"

    @cached_property
    def file_kinds(self) -> Sequence[FileKind]:
        """The kinds of file that players keep: one for each of the `library_folders` in `info`."""

        def read(data: Mapping[str, Any]) -> Scenario:
            return self.read_scenario({"game": self.id, **data})

        write = partial(self.scenario_model.model_dump, mode="json")
        return [FileKind(self.id, SCENARIOS, "scenario", self.scenario_model, read, write)]

    @cached_property
    def rules(self) -> dict[type[FrozenModel], Rule]:
        return rules_in(self.rules_package)

    @cached_property
    def commands(self) -> dict[str, type[FrozenModel]]:
        return by_type(self.rules)

    @cached_property
    def codes(self) -> set[Code]:
        """The codes that the game declares, without those that the engine declares for every game."""
        own = {value for value in defined_in(self.rules_package) if isinstance(value, Code)}
        return own - {value for value in defined_in("assistant.engine") if isinstance(value, Code)}

    def read_scenario(self, data: Mapping[str, Any]) -> Scenario:
        """Checks a scenario's data. Raises pydantic's ValidationError."""
        return self.scenario_model.model_validate(data)

    def scenario_notes(self, scenario: Any) -> Iterable[str]:
        """Gives the warnings that `kaiju-table check` prints for a scenario that has no faults."""
        return ()

    def start(self, scenario: Scenario, setup: Mapping[str, Any], step: Step) -> StateT:
        """Makes the first state. An empty `setup` gives the ready-made game.

        Raises ValidationError or Refusal.
        """
        chosen = self.setup_model.model_validate(setup)
        return self.first_state(self.scenario_model.model_validate(scenario), chosen, step)

    def first_state(self, scenario: Any, setup: Any, step: Step) -> StateT:
        """Makes the first state from an instance of `scenario_model` and one of `setup_model`."""
        raise NotImplementedError

    def read_command(self, data: Mapping[str, Any]) -> FrozenModel:
        """Checks one of the game's own commands, which `undo` is not. Raises ValidationError or Refusal."""
        return parse_command(self.commands, data)

    def objections(self, state: StateT, command: FrozenModel) -> Iterable[Objection]:
        return self.rules[type(command)].objections(state, command)

    def apply(self, state: StateT, command: FrozenModel, step: Step) -> StateT:
        after: StateT = self.rules[type(command)].apply(state, command, step)
        return after

    def pack(self, state: StateT) -> PackedState:
        raise NotImplementedError

    def unpack(self, packed: PackedState) -> StateT:
        """Reads a stored state, and runs no rule. Raises Refusal: `newer_version` or `damaged_state`."""
        raise NotImplementedError

    def photos_in(self, state: StateT) -> Collection[str]:
        """Gives the SHA-256 of each JPEG that the state names. The session stores the pictures."""
        return ()

    def describe(self, state: StateT) -> str:
        """Returns the game's status line, which says in a few words what turn or phase it has reached."""
        raise NotImplementedError

    def turn_number(self, state: StateT) -> int | None:
        """Gives the turn being played, or None during set-up, after the end, or if turns are not counted."""
        return None

    def public_view(self, state: StateT) -> dict[str, Any]:
        """Returns the state as the JSON that the API sends in its `state` field."""
        raise NotImplementedError
