"""The base class of commands and file models, and helpers that put their faults into words."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic_core import ErrorDetails, InitErrorDetails

from assistant.engine.text import Text, lengths_in, say


class FrozenModel(BaseModel):
    """A checked model that cannot be changed, and that refuses unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


Id = Annotated[str, StringConstraints(min_length=1, max_length=64)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Digest = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


def _require_distinct(listed: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(listed)) < len(listed):
        raise ValueError("an id is listed twice")
    return listed


DISTINCT = AfterValidator(_require_distinct)

KeyPath = tuple[str | int, ...]
Fault = tuple[KeyPath, str]


def raise_if_faults(faults: Iterable[Fault]) -> None:
    """Raises one ValidationError for any (key path, message) pairs. Paths start at the validated value."""
    if found := list(faults):
        raise validation_error(found)


def validation_error(faults: Iterable[Fault]) -> ValidationError:
    errors = [
        InitErrorDetails(type="value_error", loc=place, input=None, ctx={"error": ValueError(cause)})
        for place, cause in faults
    ]
    return ValidationError.from_exception_data("faults", errors)


def closest_name(word: str, names: Iterable[str]) -> str | None:
    """Returns the name that `word` is most likely a misspelling of."""
    by_spelling = {name.casefold(): name for name in names}
    matches = get_close_matches(word[:80].casefold(), by_spelling, n=1)
    return by_spelling[matches[0]] if matches else None


def did_you_mean(word: str, names: Iterable[str]) -> str:
    """Returns a suggestion to add to a message about an unknown name, or nothing if no name is close."""
    match = closest_name(word, names)
    return f"; did you mean “{match}”?" if match else ""


def suggest_or_list(word: str, names: Iterable[str]) -> str:
    """Suggests the closest name as `did_you_mean` does, or lists all the names if none is close."""
    names = list(names)
    return did_you_mean(word, names) or (f"; choose from: {', '.join(names)}" if names else "")


def fault_messages(error: ValidationError) -> list[str]:
    """Writes each fault of a ValidationError as "key path: cause"."""
    faults = error.errors(include_url=False, include_input=False)
    causes = ((key_path_text(fault["loc"]), fault_cause(fault)) for fault in faults)
    return [say("{}: {}", place, cause) if place else cause for place, cause in causes]


def fault_cause(fault: ErrorDetails) -> str:
    """Returns the message of one pydantic error, keeping any lengths that a validator marked in it."""
    raised = getattr(fault.get("ctx", {}).get("error"), "args", ())
    return raised[0] if raised and lengths_in(raised[0]) else fault["msg"].removeprefix("Value error, ")


def first_characters(text: str, count: int) -> str:
    """Returns `text[:count]`, keeping the marks on any lengths (see `Text`) that are not cut off."""
    return Text(text[:count], (span for span in lengths_in(text) if span[1] <= count))


def key_path_text(location: Iterable[str | int]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")
