"""Checks real API replies against the OpenAPI document."""

import json
from functools import cache

import jsonschema_rs

from assistant.games import GAMES
from assistant.web.api.openapi import openapi_json

DOCUMENT = json.loads(openapi_json(GAMES))
SCHEMAS = DOCUMENT["components"]["schemas"]


def resolve_ref(schema):
    return SCHEMAS[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


@cache
def _validator(schema):
    """Returns a validator that also rejects extra fields, so that every field of a reply must
    be described.
    """
    closed = {
        name: {"additionalProperties": False, **each} if "properties" in each else each
        for name, each in SCHEMAS.items()
    }
    return jsonschema_rs.Draft202012Validator({**json.loads(schema), "components": {"schemas": closed}})


def schema_errors(route, method, response):
    replies = DOCUMENT["paths"][route][method.lower()]["responses"]
    if not (reply := replies.get(status := str(response.status_code))):
        return [f"{status} is not described"]
    reply = DOCUMENT["components"]["responses"][status] if "$ref" in reply else reply
    body = response.json
    checks = [(reply["content"]["application/json"]["schema"], body)]
    if "state" in body:
        checks.insert(0, ({"$ref": f"#/components/schemas/{body['game']}.State"}, body["state"]))
    return [
        f"{error.instance_path}: {error.message[:200]}"
        for schema, value in checks
        for error in _validator(json.dumps(schema)).iter_errors(value)
    ]
