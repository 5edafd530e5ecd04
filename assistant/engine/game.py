"""What a game gives the table, so that it can be run, stored and served."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from assistant.engine.models import FrozenModel, KeyPath, Name
from assistant.engine.objections import Objection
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


class Game(Protocol[StateT]):
    id: str
    title: str

    def read_scenario(self, data: Mapping[str, Any]) -> Scenario:
        """Raises pydantic's ValidationError."""

    def start(self, scenario: Scenario, setup: Mapping[str, Any], step: Step) -> StateT:
        """The first state. An empty `setup` gives the ready-made game. Raises ValidationError or Refusal."""

    def read_command(self, data: Mapping[str, Any]) -> FrozenModel:
        """Raises ValidationError or Refusal. `note`, `undo`, `redo` and `rewind` are the table's own."""

    def objections(self, state: StateT, command: FrozenModel) -> Iterable[Objection]: ...

    def apply(self, state: StateT, command: FrozenModel, step: Step) -> StateT: ...

    def pack(self, state: StateT) -> PackedState: ...

    def unpack(self, packed: PackedState) -> StateT:
        """Runs no rule. Raises Refusal: `newer_version` or `damaged_state`."""

    def photos_in(self, state: StateT) -> Collection[str]:
        """The SHA-256 of each JPEG that the state names. The table keeps them, so no step handles one."""

    def describe(self, state: StateT) -> str:
        """Where the game stands, in a line."""

    def public_view(self, state: StateT) -> dict[str, Any]:
        """The API's `state`."""
