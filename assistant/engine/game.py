"""The base class of every game, and the types that it uses."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from assistant.engine.commands import Rule, by_type, defined_in, parse_command, rules_in
from assistant.engine.models import FrozenModel, KeyPath, Name
from assistant.engine.objections import Code, Objection
from assistant.engine.steps import Step

StateT = TypeVar("StateT")
SCENARIOS = "scenarios"
MAX_VERTICES = 100_000

# Gives the words that may stand at a place in a file. A place that ends in KEY stands for a table's keys.
Vocabulary = Callable[[KeyPath], Collection[str]]
KEY = "[key]"


class Scenario(FrozenModel):
    """The keys of every scenario file. Each game extends it."""

    game: str
    title: Name
    summary: str = ""


@dataclass(frozen=True, slots=True)
class FileKind:
    """A kind of TOML file that the players keep in `folder`. The file says `kind = word`.

    `read` raises pydantic's ValidationError. It and `write` deal in the keys other than `game` and `kind`,
    which are laid out as in `model`. Given a file's data, `vocabulary` adds to the words that `model` lists.
    """

    game: str
    folder: str
    word: str
    model: type[FrozenModel]
    read: Callable[[Mapping[str, Any]], FrozenModel]
    write: Callable[[Any], dict[str, Any]]
    shipped: Callable[[], Mapping[str, FrozenModel]] = dict
    vocabulary: Callable[[Mapping[str, Any]], Vocabulary] | None = None


@dataclass(frozen=True, slots=True)
class PackedState:
    """A state as JSON. `parts` (board, tables) seldom change, so the store keeps each once, by hash."""

    version: int
    state: bytes
    parts: Mapping[str, bytes]


class Game(Generic[StateT]):
    """A game's rules, as the session runs them. Its commands and codes are found in `rules_package`."""

    id: str
    title: str
    rules_package: str
    setup_model: type[FrozenModel]
    scenario_model: type[Scenario] = Scenario
    # The shape of what `public_view` gives, for the OpenAPI document.
    view_model: type[BaseModel]

    @cached_property
    def rules(self) -> dict[type[FrozenModel], Rule]:
        return rules_in(self.rules_package)

    @cached_property
    def commands(self) -> dict[str, type[FrozenModel]]:
        return by_type(self.rules)

    @cached_property
    def codes(self) -> set[Code]:
        return {value for value in defined_in(self.rules_package) if isinstance(value, Code)}

    def read_scenario(self, data: Mapping[str, Any]) -> Scenario:
        """Raises pydantic's ValidationError."""
        return self.scenario_model.model_validate(data)

    def start(self, scenario: Scenario, setup: Mapping[str, Any], step: Step) -> StateT:
        """Makes the first state. An empty `setup` gives the ready-made game.

        Raises ValidationError or Refusal.
        """
        chosen = self.setup_model.model_validate(setup)
        return self.first_state(self.scenario_model.model_validate(scenario), chosen, step)

    def first_state(self, scenario: Any, setup: Any, step: Step) -> StateT:
        """As `start`, given a `scenario_model` and a `setup_model`."""
        raise NotImplementedError

    def read_command(self, data: Mapping[str, Any]) -> FrozenModel:
        """Raises ValidationError or Refusal. The session handles `note`, `undo`, `redo` and `rewind`."""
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
        """Says in a line where the game stands."""
        raise NotImplementedError

    def turn_number(self, state: StateT) -> int | None:
        """Gives the turn being played, or None during set-up, after the end, or if turns are not counted."""
        return None

    def public_view(self, state: StateT) -> dict[str, Any]:
        """Gives the API's `state`."""
        raise NotImplementedError
