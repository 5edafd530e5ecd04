"""Names the model of the API's `state` for the OpenAPI document."""

from typing import Any

from assistant.games.king_of_tokyo import api

State: Any = api.State
