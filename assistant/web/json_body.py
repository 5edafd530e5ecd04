"""JSON request bodies."""

from typing import TypeVar

from flask import request
from pydantic_core import from_json
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from assistant.engine.models import Value
from assistant.engine.objections import Refusal
from assistant.session import refusing_faults
from assistant.storage.toml_files.errors import is_crowded

ValueT = TypeVar("ValueT", bound=Value)

MOST_ENTRIES = 20_000


def read_body(model: type[ValueT], entries: int = MOST_ENTRIES, points: int = 0) -> ValueT:
    """Unlike the standard parser, this one refuses deep nesting, NaN and half a surrogate pair."""
    if is_crowded(request.get_data(), entries, points):
        raise RequestEntityTooLarge
    try:
        data = from_json(request.get_data(), allow_inf_nan=False)
    except ValueError as error:
        raise BadRequest(f"The body is not JSON that can be read: {error}.") from error
    if not isinstance(data, dict):
        raise Refusal("bad_request", "The body should be a JSON object.")
    with refusing_faults("bad_request"):
        return model.model_validate(data)
