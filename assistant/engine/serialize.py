"""Turns a game's state into JSON, for the store and for the API, and checks a stored state."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from assistant.engine.game import PackedState
from assistant.engine.models import fault_messages
from assistant.engine.objections import Refusal, RefusalCode

DAMAGED_STATE = RefusalCode("damaged_state", "The stored game is damaged.")
NEWER_VERSION = RefusalCode("newer_version", "The game was stored by a newer release.")

StateT = TypeVar("StateT")

_adapters: dict[type, TypeAdapter[Any]] = {}


def adapter_for(kind: type[StateT]) -> TypeAdapter[StateT]:
    """Returns pydantic's adapter for a type. It is slow to build, so that is done once, when needed."""
    if kind not in _adapters:
        _adapters[kind] = TypeAdapter(kind)
    return _adapters[kind]


@contextmanager
def reading_state(packed: PackedState, title: str, newest: int) -> Iterator[None]:
    """Refuses a state of a newer format, and turns any error in reading one into a refusal."""
    if packed.version > newest:
        raise NEWER_VERSION(
            f"The game is in {title} format {packed.version}, and this Kaiju Table reads up to {newest}."
        )
    try:
        yield
    except ValidationError as error:
        raise DamagedState(fault_messages(error)[0]) from error
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise DamagedState("a part is missing or is not JSON.") from error


def require_consistent(checks: Mapping[str, bool]) -> None:
    """Refuses a state as damaged if any named part of it, such as "units", failed its check."""
    for part, has_passed in checks.items():
        if not has_passed:
            raise DamagedState(f"its {part} do not fit the rest of it.")


@dataclass(frozen=True)
class StateFormat(Generic[StateT]):
    """Stores a state as JSON. `check` says whether each part of a stored state agrees with the rest."""

    title: str
    state_type: type[StateT]
    check: Callable[[StateT], Mapping[str, bool]]
    version: int = 1

    def pack(self, state: StateT) -> PackedState:
        return PackedState(self.version, adapter_for(self.state_type).dump_json(state), {})

    def parse(self, packed: PackedState) -> StateT:
        return adapter_for(self.state_type).validate_json(packed.state)

    def unpack(self, packed: PackedState) -> StateT:
        with reading_state(packed, self.title, self.version):
            state = self.parse(packed)
            require_consistent(self.check(state))
        return state


class ApiModel(BaseModel):
    """A part of the API's `state`. The same model makes the JSON and its schema in the OpenAPI document."""

    model_config = ConfigDict(defer_build=True, from_attributes=True)

    @classmethod
    def of(cls, source: object, /, **given: object) -> Self:
        """Takes each field that is not `given` from the attribute of `source` that has the same name."""
        return cls(**given, **{name: getattr(source, name) for name in cls.model_fields if name not in given})


class DamagedState(Refusal):
    """Raised for a stored game state that cannot be read. `cause` says why."""

    def __init__(self, cause: str) -> None:
        super().__init__(DAMAGED_STATE.code, f"The stored game is damaged: {cause}")
        self.cause = cause
