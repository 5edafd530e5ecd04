"""Finds the error codes that the API can return in any game. A game's own are declared beside its rules."""

from assistant.engine.commands import defined_in
from assistant.engine.objections import ErrorCode, RefusalCode


def shared_errors() -> list[ErrorCode]:
    """Finds the codes that are declared with an HTTP status, in the order of their statuses."""
    errors = {value for value in _shared_values() if isinstance(value, ErrorCode)}
    return sorted(errors, key=lambda error: (error.status, error.code))


def shared_refusals() -> dict[str, str]:
    """Finds the refusal codes that are declared outside the games, and returns the meaning of each."""
    return dict(
        sorted((each.code, each.meaning) for each in _shared_values() if isinstance(each, RefusalCode))
    )


def _shared_values() -> list[object]:
    packages = ("engine", "storage", "session", "web")
    return [value for package in packages for value in defined_in(f"assistant.{package}")]
