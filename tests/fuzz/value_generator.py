"""Generates values that fit a JSON Schema, using a game's real ids, and mutates valid values."""

import copy
import math
from collections import defaultdict

NAMES = (
    "<img src=x onerror=1>",
    "<zz>",
    '" zz="',
    "' zz='",
    "=1+1",
    "$x^$",
    "q{{7*7}}q",
    "%s{0}{x}",
    "../a\\b",
    "a\r\nb",
    "\N{RIGHT-TO-LEFT OVERRIDE}ab",
    "[/b]\x1b[2J",
    "ゴジラ🦖",
)
WORDS = (
    *NAMES,
    "",
    " ",
    "\0",
    "/",
    ".",
    "a/b/c",
    "a.0",
    "x" * 64,
    "x" * 5000,
    "None",
    "²",
    "٣",
    "nan",
    "1e999",
    "-1",
)
NUMBERS = (0, 1, -1, 2, 7, 99, 1000, 10**4, 10**6, 10**9, 2**31, 2**63, -(2**63), 10**30, 10**400)
REALS = (0.0, -0.0, 0.001, 0.5, 1e-9, 5e-324, 239.99, 1e15, 1e308, -1e308, math.nan, math.inf)
ODDITIES = (None, True, False, [], {}, [[]], [None], {"": None}, [0, 0])


def places_in(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places_in(inner, (*path, step))


class ValueGenerator:
    """Generates and mutates values. `known` has the strings seen in a game, by the name of their field."""

    def __init__(self, rng, wildness=0.04):
        self.rng, self.wildness = rng, wildness
        self.known = defaultdict(dict)

    def learn(self, value, field="id"):
        for path, inner in places_in(value, (field,)):
            names = [step for step in path if isinstance(step, str)]
            if isinstance(inner, str) and len(inner) <= 64:
                self.known[names[-2] if names[-1] == "id" and names[1:] else names[-1]][inner] = None
            elif isinstance(inner, dict) and names[-1] in ("to", "at", "structures", "pool", "options"):
                self.known[names[-1]] |= dict.fromkeys(inner)

    def is_wild(self):
        return self.rng.random() < self.wildness

    def word(self, field):
        rng, stem = self.rng, field.removesuffix("s")
        if self.is_wild() or not self.known:
            return rng.choice(WORDS)
        if stem in ("name", "note", "text", "label", "title", "summary") and rng.random() < 0.8:
            return rng.choice(NAMES)
        alike = [name for name in (stem, f"{stem}s") if self.known.get(name)]
        things = [
            name for name in ("id", "units", "monsters", "figures", "structures") if self.known.get(name)
        ]
        fields = (alike if rng.random() < 0.8 else things) or things or [*self.known]
        return rng.choice([*self.known[rng.choice(fields)]] or WORDS)

    def number(self, schema):
        rng, is_real = self.rng, schema["type"] == "number"
        least, most = schema.get("minimum", schema.get("exclusiveMinimum")), schema.get("maximum")
        if self.is_wild():
            return rng.choice(NUMBERS + REALS)
        if rng.random() < 0.12:
            return rng.choice(
                [end for end in (least, most) if end is not None] or (REALS if is_real else NUMBERS)
            )
        low = max(least or 0, 0)
        high = min(low + rng.choice((2, 6, 40)), 10**9 if most is None else most)
        return round(rng.uniform(low, high), 2) if is_real else rng.randint(low, high)

    def for_schema(self, schema, named, field=""):
        """Returns a random value that fits the schema. `named` has the schemas that a `$ref` may name."""
        rng = self.rng
        if "$ref" in schema:
            return self.for_schema(named[schema["$ref"].rpartition("/")[2]], named, field)
        if members := schema.get("anyOf") or schema.get("oneOf"):
            return self.for_schema(rng.choice(members + members[:1]), named, field)
        if "const" in schema or "enum" in schema:
            return rng.choice(schema.get("enum") or [schema["const"]])
        match schema.get("type"):
            case "string":
                return self.word(field)
            case "integer" | "number":
                return self.number(schema)
            case "boolean":
                return rng.random() < 0.5
            case "null":
                return None
            case "array":
                count = max(schema.get("minItems", 0), rng.choice((0, 1, 1, 1, 2, 5)))
                members = schema.get("prefixItems") or [schema.get("items", {})] * count
                return [self.for_schema(member, named, field) for member in members]
            case "object":
                return self._object(schema, named, field)
        return self.anything()

    def _object(self, schema, named, field):
        if fields := schema.get("properties"):
            chance = self.rng.choice((0.1, 0.3, 0.7)) * min(1, 5 / len(fields))
            wanted = (
                name for name in fields if name in schema.get("required", ()) or self.rng.random() < chance
            )
            return {name: self.for_schema(fields[name], named, name) for name in wanted}
        keys, values = (
            {"type": "string", **schema.get("propertyNames", {})},
            schema.get("additionalProperties"),
        )
        return {
            self.for_schema(keys, named): self.for_schema(
                values if isinstance(values, dict) else {}, named, field
            )
            for _ in range(self.rng.choice((1, 1, 2, 4)))
        }

    def anything(self):
        return copy.deepcopy(self.rng.choice(self.rng.choice((WORDS, NUMBERS, REALS, ODDITIES))))

    def mutated(self, valid):
        """Returns a copy with one to three changes. Each kind of place is equally likely, however common it
        is.
        """
        rng, whole = self.rng, [copy.deepcopy(valid)]
        for _ in range(rng.choice((1, 1, 1, 2, 3))):
            kinds = defaultdict(list)
            for path, value in places_in(whole[0], (0,)):
                kinds[len(path), *(step for step in (*path[1:2], path[-1]) if isinstance(step, str))].append(
                    (path, value)
                )
            peers = rng.choice([*kinds.values()][1:] or [*kinds.values()])
            (*way, last), value = rng.choice(peers)
            holder = whole
            for step in way:
                holder = holder[step]
            if way and rng.random() < 0.12:
                del holder[last]
            else:
                holder[last] = self._like(value, rng.choice(peers)[1], str(last))
        return whole[0]

    def _like(self, value, peer, field):
        """Returns a replacement value, usually of the same type so that it passes the first checks."""
        rng = self.rng
        if rng.random() < 0.1:
            return self.anything()
        if peer != value and rng.random() < 0.3:
            return copy.deepcopy(peer)
        match value:
            case bool():
                return not value
            case int():
                return rng.choice((rng.choice(NUMBERS), rng.randint(0, 12), 0, value + 1, -value))
            case float():
                return rng.choice((rng.choice(REALS), rng.uniform(0, 50), 0, -value))
            case str():
                at = rng.randint(0, len(value))
                return rng.choice(
                    (self.word(field), self.word(""), rng.choice(WORDS), value[:at] + value[at + 1 :])
                )
            case list() if value:
                return copy.deepcopy(rng.choice(([], value[:1], value[1:], value[::-1], [*value, value[0]])))
            case dict() if value:
                key = rng.choice([*value])
                return rng.choice(({}, {**value, self.word(""): copy.deepcopy(value[key])}))
            case list():
                return [rng.choice((self.word(field), rng.randint(0, 9), self.anything()))]
            case dict():
                return {self.word(""): rng.choice((self.word(field), rng.randint(0, 9), self.anything()))}
        return rng.choice((self.word(field), rng.randint(0, 9), [3, 4], self.anything()))

    def damaged(self, content):
        """Returns the bytes with a stretch changed, removed or repeated."""
        rng = self.rng
        start = rng.choice((rng.randrange(len(content)), max(0, len(content) - rng.randint(1, 300))))
        end = start + rng.choice((1, 1, 2, 4, 50))
        filler = rng.choice(
            (b"", rng.randbytes(end - start), b"\xff" * (end - start), content[start:end] * 2)
        )
        return content[:start] + (filler + content[end:] if rng.random() < 0.9 else b"")
