"""The error codes that the API can return in any game. A game's own are declared beside its rules."""

from assistant.engine.commands import defined_in
from assistant.engine.objections import RefusalCode

BY_STATUS = {
    400: ["bad_request"],
    401: ["unauthorized"],
    403: ["wrong_origin"],
    404: ["unknown_game", "not_found"],
    405: ["wrong_method"],
    409: ["stale"],
    413: ["too_large"],
    422: ["needs_dice", "objection"],
    429: ["too_many_keys"],
    500: ["internal_error"],
    503: ["not_saved", "unreadable", "damaged_database"],
}


def shared_refusals() -> dict[str, str]:
    """Finds the refusal codes that are declared outside the games, and returns the meaning of each."""
    packages = ("engine", "storage", "session", "web")
    values = (value for package in packages for value in defined_in(f"assistant.{package}"))
    return dict(sorted((value.code, value.meaning) for value in values if isinstance(value, RefusalCode)))
