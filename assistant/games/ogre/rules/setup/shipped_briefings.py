"""Tells the briefings that come with the program from those that a player typed."""

import re
import tomllib
from functools import cache

from assistant.engine.shipped_folders import shipped_folder

# This matches a side's name of up to 80 characters, with a number after it.
_ANY_NAME = ".{1,83}"


@cache
def shipped_paragraphs() -> re.Pattern[str]:
    """Matches each paragraph of a shipped briefing, whatever its sides have since been named."""
    patterns: list[str] = []
    for path in shipped_folder("scenarios").glob("*.toml"):
        scenario = tomllib.loads(path.read_text(encoding="utf-8"))
        if scenario["game"] == "ogre":
            sides = "|".join(re.escape(side["name"]) for side in scenario["sides"])
            for paragraph in scenario.get("briefing", ()):
                patterns.append(_ANY_NAME.join(map(re.escape, re.split(sides, paragraph))))
    return re.compile("|".join(patterns))
