"""A run of changes to one thing, told as the one change that they come to."""

import re
from collections.abc import Iterable

from assistant.engine.steps import Line

_CHANGE = re.compile(r"(.+): ([^:]*\d → \d[^:]*)\.")


def merge_changes(lines: Iterable[Line]) -> str:
    """“Godzilla: body 60 → 58.” and a later “Godzilla: body 58 → 56.” make “Godzilla: body 60 → 56.”"""
    told: dict[str | int, str] = {}
    figures: dict[str, dict[str, str]] = {}
    for number, line in enumerate(lines):
        if line.kind == "effect" and (change := _CHANGE.fullmatch(line.text)):
            thing, parts = change[1], figures.setdefault(change[1], {})
            for part in change[2].split(", "):
                name = re.split(r"\d", part)[0]
                was, arrow, _ = parts.get(name, part).partition(" → ")
                parts[name] = was + arrow + part.partition(" → ")[2] if arrow else part
            told[thing] = f"{thing}: {', '.join(parts.values())}."
        else:
            told[number] = line.text
    return " ".join(told.values())
