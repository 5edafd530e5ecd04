"""Builds the OpenAPI document, which describes the API and every game's commands, codes and state."""

import json
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus
from typing import Any

from assistant.catalogue import GameCatalogue
from assistant.engine.objections import Refusal, RefusalCode
from assistant.engine.schema_lookup import Schema
from assistant.session.errors import STALE
from assistant.web.api.codes import shared_errors, shared_refusals
from assistant.web.api.schemas import components, ref
from assistant.web.seats import HEADER

API_VERSION = "1"

_ROUTE_ERRORS = (401, 405, 429, 500, 503)
_GAME_ERRORS = (404, 422)
_BODY_ERRORS = (400, 403, 413, 422)
_GAME_PARAMETERS = [
    {"name": "game_id", "in": "path", "required": True, "schema": {"type": "string"}},
    {"name": HEADER, "in": "header", "description": "A seat's token.", "schema": {"type": "string"}},
]


@cache
def openapi_json(games: GameCatalogue) -> str:
    statuses = sorted({error.status for error in shared_errors()})
    return json.dumps(
        {
            "openapi": "3.1.0",
            "info": {
                "title": "Kaiju Table",
                "version": API_VERSION,
                "description": "Fields, commands and codes may be added, but are never changed. "
                "A request that fails changes nothing.",
            },
            "security": [{"tableKey": []}],
            "paths": _paths(),
            "components": {
                "securitySchemes": {"tableKey": {"type": "http", "scheme": "bearer"}},
                "responses": {str(status): _failure(status, games) for status in statuses},
                "schemas": components(games),
            },
        },
        ensure_ascii=False,
    )


def _paths() -> dict[str, Any]:
    game = _reply("The game, as the caller's seat sees it.", ref("Game"))
    location = {"Location": {"description": "Its address.", "required": True, "schema": {"type": "string"}}}
    return {
        "/api/games": {
            "get": _operation("list_games", "List the games", {200: _reply("The games.", ref("Games"))}),
            "post": _operation(
                "create_game", "Start a game", {201: game | {"headers": location}}, "NewGame", 404
            ),
        },
        "/api/games/{game_id}": {
            "parameters": _GAME_PARAMETERS,
            "get": _operation("show_game", "Look at a game", {200: game}, None, *_GAME_ERRORS),
        },
        "/api/games/{game_id}/commands": {
            "parameters": _GAME_PARAMETERS,
            "post": _operation("submit", "Send a command", {200: game}, "Submission", 409, *_GAME_ERRORS),
        },
        "/api/games/{game_id}/seats": {
            "parameters": _GAME_PARAMETERS,
            "post": _operation(
                "change_seats",
                "Take, leave or pass on a seat",
                {200: _reply("The game, and the caller's token.", ref("SeatedGame"))},
                "SeatChange",
                *_GAME_ERRORS,
            ),
        },
        "/api/openapi.json": {
            "get": _operation("describe", "Get this document", {200: _reply("OpenAPI.", {"type": "object"})})
        },
    }


def _operation(
    name: str, summary: str, success: Mapping[int, Schema], body: str | None = None, *failures: int
) -> dict[str, Any]:
    statuses = sorted({*_ROUTE_ERRORS, *failures, *(_BODY_ERRORS if body else ())})
    replies = {**success, **{status: {"$ref": f"#/components/responses/{status}"} for status in statuses}}
    request = {"requestBody": {"required": True, "content": _json(ref(body))}} if body else {}
    return {"operationId": name, "summary": summary, **request, "responses": replies}


def _failure(status: int, games: GameCatalogue) -> Schema:
    if status == STALE.status:
        return _reply("The revision is not the current one.", ref("StaleGame"))
    own = {code.code for game in games.values() for code in game.codes if isinstance(code, RefusalCode)}
    refusals = sorted({*shared_refusals(), *own}) if status == Refusal.status else []
    errors = [error.code for error in shared_errors() if error.status == status]
    codes = {"properties": {"code": {"enum": [*errors, *refusals]}}}
    return _reply(f"{HTTPStatus(status).phrase}.", {"allOf": [ref("Error"), codes]})


def _reply(description: str, schema: Schema) -> Schema:
    return {"description": description, "content": _json(schema)}


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}
