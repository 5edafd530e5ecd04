"""Looks up what a model allows at a key path, using its JSON Schema."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from assistant.engine.models import FrozenModel, KeyPath

Schema = dict[str, Any]


@cache
def _schema(model: type[FrozenModel]) -> Schema:
    return model.model_json_schema()


def schemas_at(model: type[FrozenModel], place: KeyPath) -> list[Schema]:
    """Returns the schemas at a key path: one for each member of a union, and none for an unknown path."""
    whole = _schema(model)
    found = list(_union_members(whole, whole))
    for step in place:
        found = [member for schema in found for member in _union_members(_child_schema(schema, step), whole)]
    return found


def _child_schema(schema: Schema, step: str | int) -> Any:
    if isinstance(step, str):
        return schema.get("properties", {}).get(step) or schema.get("additionalProperties")
    fixed = schema.get("prefixItems", [])
    return fixed[step] if step < len(fixed) else schema.get("items")


def _union_members(schema: Any, whole: Schema) -> Iterator[Schema]:
    if not isinstance(schema, dict):
        return
    if "$ref" in schema:
        yield from _union_members(whole["$defs"][schema["$ref"].rpartition("/")[2]], whole)
    elif union := schema.get("anyOf") or schema.get("oneOf"):
        for member in union:
            yield from _union_members(member, whole)
    else:
        yield schema
