"""The race's `state` in the API."""

from typing import Any

from assistant.engine.serialize import ApiModel


class State(ApiModel):
    score: int


def public_view(state: object) -> dict[str, Any]:
    return State.of(state).model_dump()
