"""The base of commands and file models, and plain words for their faults."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic_core import InitErrorDetails


class FrozenModel(BaseModel):
    """Immutable, checked input. An unknown key is a fault."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


Id = Annotated[str, StringConstraints(min_length=1, max_length=64)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Digest = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


def _each_once(listed: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(listed)) < len(listed):
        raise ValueError("an id is listed twice")
    return listed


DISTINCT = AfterValidator(_each_once)

KeyPath = tuple[str | int, ...]
Fault = tuple[KeyPath, str]


def raise_if_faults(faults: Iterable[Fault]) -> None:
    """Raises one ValidationError for them all. In a validator, the places are within its own value."""
    if found := list(faults):
        raise validation_error(found)


def validation_error(faults: Iterable[Fault]) -> ValidationError:
    errors = [
        InitErrorDetails(type="value_error", loc=place, input=None, ctx={"error": ValueError(cause)})
        for place, cause in faults
    ]
    return ValidationError.from_exception_data("faults", errors)


def closest_name(word: str, names: Iterable[str]) -> str | None:
    """The name that `word` is most likely a misspelling of."""
    by_spelling = {name.casefold(): name for name in names}
    matches = get_close_matches(word[:80].casefold(), by_spelling, n=1)
    return by_spelling[matches[0]] if matches else None


def did_you_mean(word: str, names: Iterable[str]) -> str:
    """The end of a sentence about an unknown name. It is empty if no name is near."""
    match = closest_name(word, names)
    return f"; did you mean “{match}”?" if match else ""


def suggest_or_list(word: str, names: Iterable[str]) -> str:
    """As `did_you_mean`, but if no name is near it lists them all."""
    names = list(names)
    return did_you_mean(word, names) or (f"; choose from: {', '.join(names)}" if names else "")


def fault_messages(error: ValidationError) -> list[str]:
    """Each fault as "place: cause"."""
    faults = []
    for fault in error.errors(include_url=False, include_input=False):
        cause = fault["msg"].removeprefix("Value error, ")
        place = key_path_text(fault["loc"])
        faults.append(f"{place}: {cause}" if place else cause)
    return faults


def key_path_text(location: Iterable[str | int]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")
