"""Reads a question about odds as it is typed in an address or on the command line."""

from collections.abc import Callable, Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from assistant.engine.models import KeyPath, fault_messages
from assistant.engine.number_parser import BadNumber, read_integer, read_length, read_number
from assistant.engine.objections import Refusal
from assistant.engine.schema_lookup import schemas_at
from assistant.games.ogre.advice.guns import gun_kinds
from assistant.games.ogre.advice.question import OddsQuestion
from assistant.games.ogre.rules.rulebook.diff_rulebooks import with_tables
from assistant.games.ogre.rules.rulebook.own_kinds import free_kind_id
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook, UnitKind
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS

QuestionT = TypeVar("QuestionT", bound=OddsQuestion)
_LONGEST_QUOTE = 40
# A list is cut off here before it is checked, so that a huge count cannot fill the memory.
_MOST_ENTRIES = 10 * MAX_MODELS
_LENGTHS = ("flown", "miss_by", "reactor", "distance")
_CAUSES = {
    "bool_parsing": "{typed} should be yes or no",
    "greater_than_equal": "{typed} should be at least {ge:g}",
    "less_than_equal": "{typed} should be at most {le:g}",
    "literal_error": "{typed} should be {expected}",
    "too_short": "give at least {min_length}",
    "too_long": "give at most {max_length}",
}


def parse_question(
    model: type[QuestionT],
    typed: Mapping[str, str | Sequence[str]],
    rules: Rulebook,
    named: Callable[[str], str] = str,
) -> QuestionT:
    """Builds a question from typed fields. Raises Refusal for the first bad one, which `named` labels."""
    typed = {
        name: _spelled_out(rules, name, text, named(name)) if isinstance(text, list | tuple) else text
        for name, text in typed.items()
    }
    fields = {
        name: _read_guns(rules, text, named(name))
        if name == "guns"
        else _read_field(model, (name,), text, named(name))
        for name, text in typed.items()
    }
    if "friends" in typed:
        fields["friends"] = [
            {
                key: _read_field(model, ("friends", 0, key), text, named("friends"))
                for key, text in _parse_friend(token, named("friends")).items()
            }
            for token in typed["friends"]
        ]
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        place = [named(str(field)) for field in fault["loc"][:1]]
        place += [str(part) for part in fault["loc"][2:] if fault["loc"][0] != "guns"]
        raise Refusal("bad_number", ": ".join([*place, _fault_text(fault)]).rstrip(".") + ".") from error


def _spelled_out(rules: Rulebook, field: str, tokens: Sequence[str], name: str) -> list[str]:
    """Repeats each entry that ends in *COUNT. Infantry with no group size are that many squads (OG-10)."""
    entries: list[str] = []
    for token in tokens:
        entry, star, typed_count = token.partition("*")
        count = _read_whole(typed_count, name) if star else 1
        if count < 1:
            raise Refusal("bad_number", f"{name}: the count in {quoted(token)} should be at least 1.")
        if len(entries) + count > _MOST_ENTRIES:
            raise Refusal("bad_number", f"{name}: give at most {MAX_MODELS}.")
        model, at, distance = entry.partition("@")
        key, *words = model.split(":")
        is_infantry = key in rules.units and rules.units[key].is_infantry
        if star and is_infantry and field != "guns" and not any(map(str.isdecimal, words)):
            most = rules.most_squads(rules.units[key])
            sizes = (min(most, left) for left in range(count, 0, -most))
            entries += [":".join([key, str(size), *words]) + at + distance for size in sizes]
        else:
            entries += [entry] * count
    return entries


def _read_guns(rules: Rulebook, tokens: Sequence[str], name: str) -> list[int | str]:
    kinds = gun_kinds(rules)
    return [token if token in kinds else _read_whole(token, name, kinds) for token in tokens]


def _read_whole(typed: str, name: str, or_else: Collection[str] = ()) -> int:
    try:
        return read_integer(typed)
    except BadNumber as fault:
        nearest = get_close_matches(typed[:_LONGEST_QUOTE], or_else, 1)
        cause = f"There is no such gun; did you mean “{nearest[0]}”?" if nearest else fault.args[0]
        raise Refusal("bad_number", f"{name}: {quoted(typed)}. {cause}") from fault


def _read_field(model: type[OddsQuestion], place: KeyPath, typed: Any, name: str) -> Any:
    """Reads numbers and lengths as any input box does, and leaves other values for the model to check."""
    if isinstance(typed, list | tuple):
        return [_read_field(model, (*place, 0), each, name) for each in typed]
    types = {schema.get("type") for schema in schemas_at(model, place)}
    if not (isinstance(typed, str) and types & {"integer", "number"}):
        return typed
    try:
        if place[-1] in _LENGTHS:
            return read_length(typed)
        return read_integer(typed) if "integer" in types else read_number(typed)
    except BadNumber as fault:
        raise Refusal("bad_number", f"{name}: {quoted(typed)}. " + fault.args[0]) from fault


def quoted(typed: object) -> str:
    text = str(typed)
    return f"“{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}”"


def _fault_text(fault: ErrorDetails) -> str:
    if words := _CAUSES.get(fault["type"]):
        return words.format(typed=quoted(fault["input"]), **fault.get("ctx", {}))
    return fault["msg"].removeprefix("Value error, ")


def _parse_friend(token: str, name: str) -> dict[str, str]:
    unit, at, distance = token.partition("@")
    kind, _, squads = unit.partition(":")
    if not at:
        message = f"{name}: {quoted(token)} should be KIND[:SQUADS]@INCHES, such as “infantry:3@6”."
        raise Refusal("bad_target", message)
    return {"kind": kind, "squads": squads or "1", "distance": distance}


def with_units(rules: Rulebook, units: Mapping[str, UnitKind], monsters: Collection[str] = ()) -> Rulebook:
    """Adds the own kinds that a rulebook lacks. One that has the id of one of `monsters` takes another."""
    added = {free_kind_id(key, monsters): kind for key, kind in units.items() if key not in rules.units}
    return with_tables(rules, units=rules.units | added) if added else rules


def with_monsters(rules: Rulebook, monsters: Mapping[str, MonsterKind]) -> Rulebook:
    """Adds monsters to a rulebook. Raises Refusal if one needs a column of odds that it does not have."""
    try:
        return with_tables(rules, monsters={**rules.monsters, **monsters})
    except ValidationError as error:
        message = f"The monster does not fit these rules: {fault_messages(error)[0]}"
        raise Refusal("bad_rules", message) from error
