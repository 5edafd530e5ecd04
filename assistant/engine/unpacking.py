"""The refusals that every game gives for a stored state that it cannot read."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from assistant.engine.game import Packed
from assistant.engine.objections import Refusal
from assistant.engine.values import faults_in


@contextmanager
def reading(packed: Packed, title: str, newest: int) -> Iterator[None]:
    if packed.version > newest:
        message = (
            f"The game is in {title} format {packed.version}, and this Kaiju Table reads up to {newest}."
        )
        raise Refusal("newer_version", message)
    try:
        yield
    except ValidationError as error:
        raise _damaged(faults_in(error)[0]) from error
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise _damaged("a part is missing or is not JSON.") from error


def misfit(what: str) -> Refusal:
    return _damaged(f"its {what} do not fit the rest of it.")


def _damaged(cause: str) -> Refusal:
    return Refusal("damaged_state", f"The stored game is damaged: {cause}")
