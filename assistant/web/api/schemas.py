"""The JSON Schemas of the OpenAPI document, from the models."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from assistant.engine.schema_lookup import Schema
from assistant.engine.settings import SetRules
from assistant.games import GAMES
from assistant.session.submission import Answer, CancelRoll, Note, Redo, Rewind, Undo
from assistant.web.api import replies, requests

SHARED_COMMANDS: dict[str, type[BaseModel]] = {
    "note": Note,
    "undo": Undo,
    "redo": Redo,
    "rewind": Rewind,
    "cancel_roll": CancelRoll,
    "accept_or_decline": Answer,
}
_SHARED: dict[str, type[BaseModel]] = {
    "NewGame": requests.NewGame,
    "Submission": requests.PublicSubmission,
    "SeatChange": requests.PublicSeatChange,
    "Games": replies.Games,
    "Game": replies.Game,
    "SeatedGame": replies.SeatedGame,
    "StaleGame": replies.StaleGame,
    "Error": replies.Error,
    **SHARED_COMMANDS,
}
_PLACE = "#/components/schemas/"


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def generate_inner(self, schema: Any) -> Schema:
        """Pydantic words a limit as for a string when it follows a validator."""
        found = super().generate_inner(schema)
        if found.get("type") == "array" and "minLength" in found:
            found["minItems"] = found.pop("minLength")
        return found


def ref(name: str) -> Schema:
    return {"$ref": _PLACE + name}


def components() -> dict[str, Schema]:
    found = _schemas(_SHARED, "")
    for game, takes in GAMES.items():
        found |= _schemas(
            {"Setup": takes.setup_model, "State": takes.view_model, **takes.commands}, f"{game}."
        )
        found[f"{game}.Command"] = _any_of(f"{game}.{name}" for name in takes.commands)
        for name, command in takes.commands.items():
            schema = found[f"{game}.{name}"]
            schema["required"] = ["type", *schema.get("required", ())]
            if command is SetRules:
                schema["properties"]["changes"] = found[f"{game}.Setup"]["properties"]["rules"]

    def of_each_game(name: str) -> list[str]:
        return [f"{game}.{name}" for game in GAMES]

    found["Submission"]["properties"]["command"] = _any_of([*SHARED_COMMANDS, *of_each_game("Command")])
    found["NewGame"]["properties"]["setup"] = {"anyOf": [*map(ref, of_each_game("Setup")), {"type": "null"}]}
    for name in ("Game", "SeatedGame", "StaleGame"):
        found[name]["properties"]["state"] = _any_of(of_each_game("State"))
    return found


def _any_of(names: Iterable[str]) -> Schema:
    return {"anyOf": [ref(name) for name in names]}


def _schemas(models: Mapping[str, type[BaseModel]], prefix: str) -> dict[str, Schema]:
    """Those models under their public names, and all that they hold. Each name begins with `prefix`."""
    refs, whole = models_json_schema(
        [(model, "validation") for model in models.values()],
        ref_template=_PLACE + "{model}",
        schema_generator=_Generator,
    )
    public = {refs[model, "validation"]["$ref"].removeprefix(_PLACE): name for name, model in models.items()}

    def renamed(name: str) -> str:
        # Pydantic tells two models of one name apart by their modules' paths.
        return prefix + public.get(name, name.removeprefix("assistant__").replace("__", "_"))

    text = re.sub(rf'(?<={_PLACE})[^"]+', lambda name: renamed(name[0]), json.dumps(whole["$defs"]))
    return {renamed(name): schema | {"title": renamed(name)} for name, schema in json.loads(text).items()}
