"""Rewords pydantic's errors for someone who typed a file or filled in a form."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from assistant.engine.game import KEY
from assistant.engine.models import Fault, FrozenModel, KeyPath, closest_name, fault_cause, suggest_or_list
from assistant.engine.schema_lookup import schemas_at

MAX_FAULTS = 50

_CAUSES = {
    "missing": "is missing",
    "finite_number": "should be an ordinary number, not {given}",
    "greater_than_equal": "should be at least {ge:,g}, not {given}",
    "greater_than": "should be more than {gt:,g}, not {given}",
    "less_than_equal": "should be at most {le:,g}, not {given}",
    "multiple_of": "should be a multiple of {multiple_of:g}, not {given}",
    "too_short": "should have {min_length:,} or more entries",
    "too_long": "should have at most {max_length:,} entries",
    "string_too_short": "should not be empty",
    "string_too_long": "should have at most {max_length:,} characters",
    "string_type": "should be text in quotes, not {given}",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "should be a whole number, not {given}"),
    **dict.fromkeys(("float_type", "float_parsing"), "should be a number such as 6 or 1.5, not {given}"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "should be true or false, not {given}"),
    **dict.fromkeys(("tuple_type", "list_type"), "should be a list in [brackets], not {given}"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), "should be a table, not {given}"),
}


def explain_errors(error: ValidationError, model: type[FrozenModel]) -> list[Fault]:
    """Explains each fault once, and drops any that follows from another. It may list over MAX_FAULTS."""
    errors = error.errors(include_url=False)[: 4 * MAX_FAULTS]
    holders = {fault["loc"][:depth] for fault in errors for depth in range(len(fault["loc"]))}
    meant = {
        (*fault["loc"][:-1], closest_name(str(fault["loc"][-1]), _sibling_keys(fault, model)))
        for fault in errors
        if fault["type"] == "extra_forbidden"
    }
    follows: dict[str, Container[object]] = {"too_short": holders, "missing": meant}
    faults = (
        _explain(fault, model) for fault in errors if fault["loc"] not in follows.get(fault["type"], ())
    )
    return list(dict.fromkeys(faults))


def _explain(fault: ErrorDetails, model: type[FrozenModel]) -> Fault:
    place, kind, given = _key_path(fault, model), fault["type"], fault["input"]
    context = fault.get("ctx", {})
    if kind == "extra_forbidden":
        return place, f"is not a known key{suggest_or_list(str(place[-1]), _sibling_keys(fault, model))}"
    if kind in ("literal_error", "union_tag_invalid"):
        given = context.get("tag", given)
        names = re.findall(r"'([^']*)'", context.get("expected") or context["expected_tags"])
        return place, f"cannot be {_given_in_words(given)}{suggest_or_list(str(given), names)}"
    if kind in _CAUSES:
        return place, _CAUSES[kind].format(**context, given=_given_in_words(given))
    return place, fault_cause(fault)


def _key_path(fault: ErrorDetails, model: type[FrozenModel]) -> KeyPath:
    """Returns a fault's key path, without the steps by which pydantic names the member of a union."""
    place: KeyPath = ()
    for depth, step in enumerate(fault["loc"], start=1):
        is_own = depth == len(fault["loc"]) and fault["type"] in ("extra_forbidden", "missing", "value_error")
        if step != KEY and (is_own or schemas_at(model, (*place, step))):
            place = (*place, step)
    return place


def _sibling_keys(fault: ErrorDetails, model: type[FrozenModel]) -> list[str]:
    schemas = schemas_at(model, _key_path(fault, model)[:-1])
    return list(dict.fromkeys(key for schema in schemas for key in schema.get("properties", ())))


def _given_in_words(given: Any) -> str:
    if isinstance(given, Mapping | list | tuple):
        return "a table" if isinstance(given, Mapping) else "a list"
    if given is None or given == "":
        return "empty"
    return f"“{given[:40]}”" if isinstance(given, str) else str(given).lower()[:40]


def bool_as_number_faults(data: Any, model: type[FrozenModel], place: KeyPath = ()) -> Iterator[Fault]:
    """Finds each boolean given for a number, which pydantic takes as 0 or 1. `data` must be valid."""
    if isinstance(data, bool):
        types = {schema.get("type") for schema in schemas_at(model, place)}
        if types & {"number", "integer"} and "boolean" not in types:
            yield place, f"should be a number, not {_given_in_words(data)}"
    elif isinstance(data, dict | list):
        for step, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from bool_as_number_faults(inner, model, (*place, step))
