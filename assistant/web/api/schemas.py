"""Makes the JSON Schemas of the OpenAPI document from the shared models and each game's."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from assistant.catalogue import GameCatalogue
from assistant.engine.objections import ObjectionCode
from assistant.engine.schema_lookup import Schema
from assistant.engine.settings import SetRules
from assistant.session import submission
from assistant.session.submission import type_names
from assistant.web.api import replies, requests

# A command that has several types is named after them all, as "accept_or_decline".
SHARED_COMMANDS = {"_or_".join(type_names(model)): model for model in submission.SHARED_COMMANDS.values()}
_SHARED_MODELS: dict[str, type[BaseModel]] = {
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
_REF_PREFIX = "#/components/schemas/"


class _SchemaGenerator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def generate_inner(self, schema: Any) -> Schema:
        """Corrects a list's limit, which pydantic writes as a string's when it follows a validator."""
        found = super().generate_inner(schema)
        if found.get("type") == "array" and "minLength" in found:
            found["minItems"] = found.pop("minLength")
        return found


def ref(name: str) -> Schema:
    return {"$ref": _REF_PREFIX + name}


def components(games: GameCatalogue) -> dict[str, Schema]:
    found = _schemas(_SHARED_MODELS, "")
    for game in games.values():
        prefix = f"{game.id}."
        found |= _schemas({"Setup": game.setup_model, "State": game.view_model, **game.commands}, prefix)
        found[f"{prefix}Command"] = _any_of(prefix + name for name in game.commands)
        for name, command in game.commands.items():
            schema = found[prefix + name]
            schema["required"] = ["type", *schema.get("required", ())]
            if command is SetRules:
                schema["properties"]["changes"] = found[f"{prefix}Setup"]["properties"]["rules"]

    def of_each_game(name: str) -> list[str]:
        return [f"{game}.{name}" for game in games]

    found["Submission"]["properties"]["command"] = _any_of([*SHARED_COMMANDS, *of_each_game("Command")])
    found["NewGame"]["properties"]["setup"] = {"anyOf": [*map(ref, of_each_game("Setup")), {"type": "null"}]}
    for name in ("Game", "SeatedGame", "StaleGame"):
        found[name]["properties"]["state"] = _any_of(of_each_game("State"))
    for name in ("Listed", "Game", "SeatedGame", "StaleGame"):
        found[name]["properties"]["game"]["enum"] = list(games)
    codes = {code.code for game in games.values() for code in game.codes if isinstance(code, ObjectionCode)}
    found["Objection"]["properties"]["code"]["enum"] = sorted(codes)
    return found


def _any_of(names: Iterable[str]) -> Schema:
    return {"anyOf": [ref(name) for name in names]}


def _schemas(models: Mapping[str, type[BaseModel]], prefix: str) -> dict[str, Schema]:
    """Returns the schemas of the models and of those nested in them, with `prefix` before each name."""
    refs, whole = models_json_schema(
        [(model, "validation") for model in models.values()],
        ref_template=_REF_PREFIX + "{model}",
        schema_generator=_SchemaGenerator,
    )
    public = {
        refs[model, "validation"]["$ref"].removeprefix(_REF_PREFIX): name for name, model in models.items()
    }

    def renamed(name: str) -> str:
        # Pydantic tells two models of one name apart by their modules' paths.
        return prefix + public.get(name, name.removeprefix("assistant__").replace("__", "_"))

    text = re.sub(rf'(?<={_REF_PREFIX})[^"]+', lambda name: renamed(name[0]), json.dumps(whole["$defs"]))
    return {renamed(name): schema | {"title": renamed(name)} for name, schema in json.loads(text).items()}
