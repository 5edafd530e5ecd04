"""Reads and validates the JSON body of a request."""

from typing import TypeVar

from flask import request
from pydantic_core import from_json
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge

from assistant.engine.models import FrozenModel
from assistant.engine.objections import RefusalCode
from assistant.session import refuse_if_invalid
from assistant.storage.toml_files.errors import has_too_many_entries

BAD_REQUEST = RefusalCode(
    "bad_request", "A field of the request is missing, unknown or wrong. The message names it."
)

ValueT = TypeVar("ValueT", bound=FrozenModel)

MAX_ENTRIES = 20_000


def read_body(model: type[ValueT], entries: int = MAX_ENTRIES, points: int = 0) -> ValueT:
    """Parses the request's body as a model. It refuses deep nesting, NaN and half a surrogate pair."""
    if has_too_many_entries(request.get_data(), entries, points):
        raise RequestEntityTooLarge
    try:
        data = from_json(request.get_data(), allow_inf_nan=False)
    except ValueError as error:
        raise BadRequest(f"The body is not JSON that can be read: {error}.") from error
    if not isinstance(data, dict):
        raise BAD_REQUEST("The body should be a JSON object.")
    with refuse_if_invalid("bad_request"):
        return model.model_validate(data)
