"""The base of commands and file models, and plain words for their faults."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError


class Value(BaseModel):
    """Immutable, checked input. An unknown key is a fault."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


Id = Annotated[str, StringConstraints(min_length=1, max_length=64)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]


def faults_in(error: ValidationError) -> list[str]:
    """Each fault as "place: cause"."""
    faults = []
    for fault in error.errors(include_url=False, include_input=False):
        cause = fault["msg"].removeprefix("Value error, ")
        place = _place(fault["loc"])
        faults.append(f"{place}: {cause}" if place else cause)
    return faults


def _place(location: Iterable[str | int]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")
