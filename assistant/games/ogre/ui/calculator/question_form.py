"""Reads a calculator question from the page's address. Invalid values are kept, to be shown and corrected."""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import get_origin
from urllib.parse import urlencode

from assistant.engine.number_parser import MAX_CHARACTERS, BadNumber
from assistant.games.ogre.advice.parse_question import parse_question
from assistant.games.ogre.advice.question import OddsQuestion
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.web.number_box import NumberBox

SOURCE_FIELDS = ("game", "rules")
PICK = "pick"


class QuestionForm:
    """A question's fields, as text from the URL. `pick`, such as "guns:2", selects a list entry."""

    def __init__(
        self, model: type[OddsQuestion], query: Mapping[str, str], monster: str | None = None
    ) -> None:
        self.model = model
        self.pick = query.get(PICK, "")
        fields = model.model_fields
        self.unknown_fields = [name for name in query if name not in (*fields, *SOURCE_FIELDS, PICK)]
        self._lists = [name for name, field in fields.items() if get_origin(field.annotation) is tuple]
        self._defaults = {name: as_typed(field.default) for name, field in fields.items()}
        in_play = {"monster": monster} if monster else {}
        given = {**in_play, **query}
        self._typed = {
            name: given.get(name, self._defaults.get(name, "")) for name in (*fields, *SOURCE_FIELDS)
        }
        self._stated = [
            name
            for name, text in self._typed.items()
            if (name in self._lists and self._defaults[name])
            or (text and (name in in_play or text != self._defaults.get(name)))
        ]

    def __getitem__(self, name: str) -> str:
        return self._typed[name] or ("" if name in self._lists else self._defaults.get(name, ""))

    def tokens(self, name: str) -> list[str]:
        return self[name].split(",") if self[name] else []

    @staticmethod
    def figure(stated: str, box: NumberBox) -> float | str:
        """Parses a URL value for a number box, or returns the text itself if it is not a number."""
        try:
            return box.model_copy(update={"unit": "in"}).figure(stated)
        except BadNumber:
            return stated[:MAX_CHARACTERS]

    def is_on(self, name: str) -> bool:
        return self[name].lower() in ("yes", "on", "true", "1")

    @property
    def words(self) -> set[str]:
        """Every word in the question that could be the id of a monster."""
        return {re.split("[:*]", token)[0] for name in self._stated for token in self.tokens(name)}

    @property
    def stated(self) -> dict[str, str]:
        """The fields that belong in the address: lists with examples, and all that is not a default."""
        return {name: self[name] for name in self._stated}

    def question(self, rules: Rulebook) -> OddsQuestion:
        """Parses the fields as a question, or raises Refusal."""
        names = [name for name in self._stated if name not in SOURCE_FIELDS]
        typed = {name: self.tokens(name) if name in self._lists else self[name] for name in names}
        return parse_question(self.model, typed, rules, lambda name: name.replace("_", " ").capitalize())


def address(path: str, query: Mapping[str, str]) -> str:
    return f"{path}?{urlencode(query, safe=',:@/*')}" if query else path


def as_typed(value: object) -> str:
    """Writes a field as it is in an address. A run of equal entries is written once, with its count."""
    if isinstance(value, tuple):
        runs = ((entry, len(list(run))) for entry, run in groupby(value))
        return ",".join(f"{entry}*{count}" if count > 1 else str(entry) for entry, count in runs)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
