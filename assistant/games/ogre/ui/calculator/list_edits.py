"""Edits the calculator's lists of guns and models, by working out the new list that each control gives."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from assistant.engine.formatting import counted
from assistant.engine.number_parser import BadNumber, read_length
from assistant.engine.text import in_unit, inches, join_text
from assistant.games.ogre.rules.rulebook.stats import Rulebook, UnitKind
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS
from assistant.games.ogre.rules.state import TREADS
from assistant.games.ogre.ui.calculator.question_form import PICK, QuestionForm
from assistant.games.ogre.ui.calculator.rules_source import RulesSource
from assistant.games.ogre.ui.play.screen import TERRAINS
from assistant.web.length_units import device_unit

_DETAILS = {**dict(TERRAINS), "cover": "in hard cover"}
_ORDER = (*dict(TERRAINS), "far", "cover", "disabled")
QueryChange = dict[str, str | None]


@dataclass(frozen=True, slots=True)
class ListEntry:
    """A list entry, written KIND[/PART][:SQUADS][:DETAIL...][@INCHES]. A gun's kind is its strength."""

    kind: str
    details: tuple[str, ...]
    inches: str

    @classmethod
    def read(cls, token: str) -> "ListEntry":
        model, _, inches = token.partition("@")
        kind, *details = model.split(":")
        return cls(kind, tuple(details), inches)

    @property
    def squads(self) -> str:
        return next((detail for detail in self.details if detail.isdecimal()), "1")

    @property
    def terrain(self) -> str:
        return next((detail for detail in self.details if detail in dict(TERRAINS)), "clear")

    def __str__(self) -> str:
        return ":".join((self.kind, *self.details)) + (f"@{self.inches}" if self.inches else "")

    def swapped(self, old: str, new: str) -> "ListEntry":
        """Replaces one detail, such as the terrain, with another. A default value is left out."""
        details = [detail for detail in self.details if detail != old]
        details += [] if new in ("", "1", "clear") else [new]
        details.sort(key=lambda detail: _ORDER.index(detail) if detail in _ORDER else -1)
        return replace(self, details=tuple(details))


class ListEditor:
    """Edits one of a question's lists, such as its guns. `place` is the index of the selected entry."""

    def __init__(self, asked: QuestionForm, name: str, source: RulesSource) -> None:
        self.name, self.tokens, self._source = name, asked.tokens(name), source
        places = {f"{name}:{place}": place for place in range(len(self.tokens[:MAX_MODELS]))}
        self.place = places.get(asked.pick, len(places) - 1)

    @property
    def picked(self) -> ListEntry:
        return ListEntry.read(self.tokens[self.place])

    def labels(self) -> Iterator[tuple[str, str]]:
        """Yields the name of each entry, and its details in words."""
        for entry in map(ListEntry.read, self.tokens[:MAX_MODELS]):
            key, _, part = entry.kind.partition("/")
            kind = self._source.rules.units.get(key) or self._source.monsters.get(key)
            details = [_in_words(detail) for detail in (part, *entry.details) if detail]
            details += ["at " + _length(entry.inches)] if entry.inches else []
            words = join_text(", ", details)
            name = kind.name if kind else entry.kind[:24] or "?"
            yield name, words if len(words) <= 60 else in_unit(words, device_unit())[:60]

    def pick(self, place: int) -> QueryChange:
        return {PICK: f"{self.name}:{place}"}

    def around(self, lead: str = "") -> tuple[str, str]:
        """Returns the list's text before and after the picked entry, with `lead` added to the first part."""
        before, after = self.tokens[: self.place], self.tokens[self.place + 1 :]
        return ",".join([*before, lead]), ",".join(["", *after])

    def around_inches(self) -> tuple[str, str]:
        return self.around(f"{replace(self.picked, inches='')}@")

    def swapped(self, old: str, new: str) -> QueryChange:
        return {self.name: self._with(self.picked.swapped(old, new))}

    def terrains(self) -> dict[str, str]:
        """Builds a terrain menu for the selected entry. Each option's value is the whole edited list."""
        return {self._with(self.picked.swapped(self.picked.terrain, key)): words for key, words in TERRAINS}

    def parts_of(self, ogre: UnitKind) -> dict[str, str]:
        """Builds a menu of the selected Ogre's parts. Each option's value is the whole edited list."""
        whole = self.picked.kind.partition("/")[0]
        parts = {f"{whole}/{part}": name for part, name in part_names(self._source.rules, ogre).items()}
        kinds = {whole: "every part", **parts}
        return {self._with(replace(self.picked, kind=kind)): words for kind, words in kinds.items()}

    def removed(self) -> QueryChange:
        return {self.name: ",".join(self._others), **self.pick(self.place)}

    def moved(self, by: int) -> QueryChange:
        tokens = self._others
        tokens.insert(self.place + by, self.tokens[self.place])
        return {self.name: ",".join(tokens), **self.pick(self.place + by)}

    def kinds_among(self, kinds: Collection[str]) -> list[str]:
        return [entry.kind for entry in map(ListEntry.read, self.tokens) if entry.kind in kinds]

    def _with(self, entry: ListEntry) -> str:
        return str(entry).join(self.around())

    @property
    def _others(self) -> list[str]:
        return [token for place, token in enumerate(self.tokens) if place != self.place]


def part_names(rules: Rulebook, ogre: UnitKind) -> dict[str, str]:
    return {part: rules.parts[part].name for part in ogre.weapons} | {TREADS: TREADS}


def _length(stated: str) -> str:
    try:
        return inches(read_length(stated), 3)
    except BadNumber:
        return stated


def _in_words(detail: str) -> str:
    is_number = detail.isdecimal() and len(detail) < 4
    return counted(int(detail), "squad") if is_number else _DETAILS.get(detail, detail)
