"""Finds what players typed in the data behind a page or a PDF, so that no template has to point it out."""

import dataclasses
import re
import weakref
from collections.abc import Callable, Collection, Iterable, Mapping

from assistant.engine.events import Event
from assistant.engine.models import FrozenModel
from assistant.engine.right_to_left import RIGHT_TO_LEFT, has_direction

# A game's state may hold a question that the rules wrote, and a draft holds half-typed lengths.
_NOT_TYPED = ("text", "options", "draft")
_ENGLISH_WORD = re.compile("[A-Za-z]{2}")
_NO_TEXT = (int, float, bool, bytes, type(None))

# This caches results by id, while the value lives. A board or a rulebook is large, and never changes.
_found_in_values: dict[int, frozenset[str]] = {}

Names = Callable[[object], Iterable[str]]


def player_texts_in(context: Mapping[str, object], names_in: Names = lambda _: ()) -> frozenset[str]:
    """Finds the right-to-left texts that players typed, anywhere in a template's context.

    It looks in any `state` or validated input, the players' notes, and what `names_in` finds elsewhere.
    """
    search = _Search(names_in)
    search.attributes(context, is_typed=False)
    found = search.found
    names = sorted(filter(RIGHT_TO_LEFT.search, found), key=len, reverse=True)
    return frozenset(part for text in found for part in _around_names(text, names) if has_direction(part))


def _around_names(text: str, names: Collection[str]) -> list[str]:
    """Splits an English text, such as a verdict, at the right-to-left names in it. Any other stays whole.

    Taken whole, a sentence that begins with such a name would be drawn from right to left.
    """
    if not (_ENGLISH_WORD.search(text) and RIGHT_TO_LEFT.search(text)):
        return [text]
    parts = [text]
    for name in names:
        if name != text and name in text:
            parts = [piece for part in parts for piece in part.split(name)]
    rest = " ".join(parts)
    return parts if _ENGLISH_WORD.search(rest) and not RIGHT_TO_LEFT.search(rest) else [text]


class _Search:
    def __init__(self, names_in: Names = lambda _: ()) -> None:
        self._names_in = names_in
        self.found: set[str] = set()
        self._seen: set[tuple[int, bool]] = set()

    def attributes(self, attributes: Mapping[str, object], is_typed: bool) -> None:
        for name, value in attributes.items():
            if type(value) not in _NO_TEXT and name not in _NOT_TYPED and not name.startswith("_"):
                self.look(value, is_typed or name == "state")

    def look(self, value: object, is_typed: bool) -> None:
        if isinstance(value, str):
            if is_typed and has_direction(value):
                self.found.add(value)
        elif isinstance(value, dict | list | tuple):
            for item in value.values() if isinstance(value, dict) else value:
                if type(item) not in _NO_TEXT:
                    self.look(item, is_typed)
        elif isinstance(value, FrozenModel):
            self.found |= _texts_of(value)
        elif isinstance(value, Event):
            self.look(value.text, value.is_players_note)
        elif type(value).__module__.startswith("assistant.") and (id(value), is_typed) not in self._seen:
            self._seen.add((id(value), is_typed))
            self.found.update(filter(has_direction, self._names_in(value)))
            self.attributes(_attributes_of(value), is_typed)


def _attributes_of(value: object) -> Mapping[str, object]:
    if dataclasses.is_dataclass(value):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    return dict(getattr(value, "__dict__", {}))


def _texts_of(value: FrozenModel) -> frozenset[str]:
    if (found := _found_in_values.get(id(value))) is None:
        search = _Search()
        search.look([getattr(value, name) for name in type(value).model_fields], is_typed=True)
        found = _found_in_values[id(value)] = frozenset(search.found)
        weakref.finalize(value, _found_in_values.pop, id(value), None)
    return found
