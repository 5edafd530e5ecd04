"""A form for some of a rulebook's figures. Its controls come from the model, so none can be left out."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from flask import request
from pydantic import ValidationError

from assistant.engine.models import FrozenModel, KeyPath, key_path_text
from assistant.engine.objections import Refusal
from assistant.engine.schema_lookup import Schema, schemas_at
from assistant.engine.text import LengthUnit
from assistant.games.ogre.rules.rulebook.checks import DESTROYED
from assistant.games.ogre.rules.rulebook.figures import Rulebook
from assistant.games.ogre.rules.rulebook.settings import (
    RulesData,
    Setting,
    format_value,
    label_for,
    settings_of,
    value_at,
)
from assistant.storage.toml_files.validation_messages import explain_errors
from assistant.web.number_box import Kind, NumberBox
from assistant.web.units import unit as device_unit

_SORTED_BY = ("ratio", "from")


@dataclass(frozen=True, slots=True)
class Cell:
    """One control. `text` and `standard` are as the form sends them. Only a number has a `box`."""

    name: str
    caption: str
    control: Literal["number", "tick", "choice", "text", "outline"]
    text: str
    standard: str
    schema: Schema
    choices: tuple[tuple[str, str], ...]
    box: NumberBox | None

    @property
    def step(self) -> float:
        return 1 if self.schema["type"] == "integer" else 0.25 if self.schema["maximum"] <= 10 else 0.5


@dataclass(slots=True)
class Row:
    setting: Setting
    cells: list[Cell]
    standard: str
    faults: list[str] = field(default_factory=list)

    @property
    def is_changed(self) -> bool:
        return any(cell.text != cell.standard for cell in self.cells)

    @property
    def is_in_a_list(self) -> bool:
        return isinstance(self.setting.place[-1], int)


def sent_form() -> dict[str, str]:
    """A tick box follows a hidden "false" of the same name, so the last value counts."""
    return {name: values[-1] for name, values in request.form.lists()}


def grouped(rows: Iterable[Row], by: str) -> dict[str, list[Row]]:
    """By a field of their settings, in the order of first appearance."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(getattr(row.setting, by), []).append(row)
    return groups


class FigureForm:
    """Shows `figures`, with whatever was `sent` in their place. A row's reset gives `standard`.

    A form that was sent stays in the `unit` that it was shown in, whatever the device has chosen since.
    """

    def __init__(
        self, figures: RulesData, standard: RulesData, sent: Mapping[str, str], under: KeyPath = ()
    ) -> None:
        self._figures, self._standard, self._sent = figures, standard, sent
        self.unit = _UNITS.get(sent.get("unit", ""), device_unit())
        self._origins: dict[KeyPath, KeyPath] = {}
        self._unread: dict[str, str] = {}
        self._columns = [column["odds"] for column in figures["columns"]]
        # Odds are chosen by the name that a column had when the page was made, and follow a renaming.
        self._renamed = {
            name: sent.get(f"columns[{index}].odds", "").strip() or name
            for index, name in enumerate(self._columns)
        }
        settings = settings_of(figures, standard, spare_rows=1)
        self._lengths = {setting.place for setting in settings if setting.is_length}
        self.rows = [self._row(setting) for setting in settings if setting.place[: len(under)] == under]
        self.other_faults: list[str] = []

    @property
    def faults(self) -> list[str]:
        in_rows = [f"{row.setting.title}: {fault}" for row in self.rows for fault in row.faults]
        return in_rows + self.other_faults

    def entered(self, place: KeyPath = ()) -> Any:
        """The figures as the form now has them, not yet checked."""
        return self._read(place, place)

    def blame(self, error: ValidationError, model: type[FrozenModel] = Rulebook, under: KeyPath = ()) -> None:
        """Puts each fault beside its row. `model` was made from the figures `under` a place."""
        for inner, cause in explain_errors(error, model):
            place = (*under, *inner)
            moved = next((place[:n] for n in range(len(place), 0, -1) if place[:n] in self._origins), None)
            place = (*self._origins[moved], *place[len(moved) :]) if moved else place
            cause = self._unread.get(key_path_text(place), cause)
            row = next(
                (row for row in self.rows if place[: len(row.setting.place)] == row.setting.place), None
            )
            if row is None:
                owners = (
                    row.setting.subject for row in self.rows if row.setting.place[: len(place)] == place
                )
                self.other_faults.append(f"{next(owners, '') or key_path_text(place)}: {cause}")
            else:
                caption = next((cell.caption for cell in row.cells if cell.name == key_path_text(place)), "")
                row.faults.append(f"{caption}: {cause}" if caption else cause)

    def _row(self, setting: Setting) -> Row:
        cells = [self._cell(place, place[len(setting.place) :]) for place in self._leaves(setting.place)]
        standard = value_at(self._standard, setting.place)
        return Row(
            setting, cells, "" if cells[0].control == "outline" else format_value(standard, setting.is_length)
        )

    def _steps(self, place: KeyPath) -> list[str | int] | None:
        """What lies directly inside a place, with room for more; None if it is a single control."""
        schema = _schema(place)
        if place[2:] == ("outline",) or schema["type"] not in ("object", "array"):
            return None
        if "properties" in schema or "prefixItems" in schema:
            return list(schema.get("properties") or range(len(schema["prefixItems"])))
        if schema["type"] == "object":
            return list(self._figures["parts"] if _is_weapons(place) else value_at(self._figures, place))
        sources = (("blast", "rings"), place) if _is_blast_row(place) else (place,)
        lists = [value_at(figures, each) for figures in (self._figures, self._standard) for each in sources]
        longest = max(len(each or ()) for each in lists)
        return list(range(min(longest + (not _is_blast_row(place)), schema["maxItems"])))

    def _leaves(self, place: KeyPath) -> Iterator[KeyPath]:
        steps = self._steps(place)
        if steps is None:
            yield place
        for step in steps or ():
            yield from self._leaves((*place, step))

    def _cell(self, place: KeyPath, within: KeyPath) -> Cell:
        schema, text = _schema(place), self._text(place)
        standard = self._shown(place, self._standard)
        names = schema.get("enum") or {"odds": self._columns, "blast-odds": [DESTROYED, *self._columns]}.get(
            schema.get("format", ""), ()
        )
        if names:
            is_optional = schema["optional"] or any(isinstance(step, int) for step in place)
            names = dict.fromkeys([*[""] * is_optional, *names, standard or text, text])
        choices = tuple((name, name if "format" in schema else label_for(name)) for name in names)
        control = _CONTROLS[schema["type"]] if not names else "choice"
        return Cell(
            key_path_text(place),
            _caption(place, within),
            control,
            text,
            standard,
            schema,
            choices,
            self._box(place),
        )

    def _box(self, place: KeyPath) -> NumberBox | None:
        schema = _schema(place)
        if _CONTROLS[schema["type"]] != "number":
            return None
        is_length = place in self._lengths or place[:-1] in self._lengths
        return NumberBox(
            least=0 if _is_weapons(place[:-1]) else schema["minimum"],
            most=schema["maximum"],
            kind=_KINDS[schema["type"], is_length],
            unit=self.unit if is_length else "in",
            value=value_at(self._figures, place),
        )

    def _shown(self, place: KeyPath, figures: RulesData) -> str:
        value, box = value_at(figures, place), self._box(place)
        return box.text(value) if box and value is not None else _text_of(place, value)

    def _text(self, place: KeyPath) -> str:
        sent = self._sent.get(key_path_text(place))
        return self._shown(place, self._figures) if sent is None else sent.strip()

    def _read(self, place: KeyPath, target: KeyPath) -> Any:
        """`target` is where it ends up, once empty rows are dropped and the rest are in order."""
        steps, schema = self._steps(place), _schema(place)
        if steps is None:
            return self._value(place, schema)
        if schema["type"] == "object":
            values = {step: self._read((*place, step), (*target, step)) for step in steps}
            return {key: n for key, n in values.items() if n not in ("", 0)} if _is_weapons(place) else values
        filled = [step for step in steps if any(map(self._text, self._leaves((*place, step))))]
        if _schema((*place, 0))["type"] == "object":
            steps = sorted(filled, key=lambda step: self._rank((*place, step)))
            self._origins |= {(*target, index): (*place, step) for index, step in enumerate(steps)}
        elif "prefixItems" not in schema:
            steps = steps[: steps.index(filled[-1]) + 1] if filled else []
        return [self._read((*place, step), (*target, index)) for index, step in enumerate(steps)]

    def _rank(self, place: KeyPath) -> float:
        key = next(key for key in _SORTED_BY if key in _schema(place)["properties"])
        rank = self._figure((*place, key))
        return math.inf if isinstance(rank, str) or math.isnan(rank) else rank

    def _value(self, place: KeyPath, schema: Schema) -> Any:
        text = self._text(place)
        if not text and schema["optional"]:
            return None
        if schema["type"] == "array":
            return _points(text)
        if schema["type"] == "boolean":
            return text == "true"
        if schema["type"] == "string":
            return self._renamed.get(text, text) if "format" in schema else text
        return self._figure(place)

    def _figure(self, place: KeyPath) -> float | str:
        """What cannot be read is NaN, which the model refuses, and `blame` then gives the reader's reason."""
        text, box = self._text(place), self._box(place)
        if not (text and box):
            return text
        if text != box.text(box.value) and text == self._shown(place, self._standard):
            box = box.model_copy(update={"value": value_at(self._standard, place)})
        try:
            return box.read(text)
        except Refusal as refusal:
            self._unread[key_path_text(place)] = refusal.message
            return math.nan


_UNITS: dict[str, LengthUnit] = {"in": "in", "cm": "cm"}
# By the type in the schema, and whether it is a length.
_KINDS: dict[tuple[str, bool], Kind] = {
    ("integer", False): "whole",
    ("integer", True): "whole_inches",
    ("number", False): "number",
    ("number", True): "length",
}
_CONTROLS: dict[str, Literal["number", "tick", "choice", "text", "outline"]] = {
    "integer": "number",
    "number": "number",
    "boolean": "tick",
    "string": "text",
    "array": "outline",
}


@lru_cache(maxsize=8192)
def _schema(place: KeyPath) -> Schema:
    schemas = schemas_at(Rulebook, place)
    return schemas[0] | {"optional": {"type": "null"} in schemas}


def _is_weapons(place: KeyPath) -> bool:
    return place[2:] == ("weapons",)


def _is_blast_row(place: KeyPath) -> bool:
    return _schema((*place, 0)).get("format") == "blast-odds"


def _caption(place: KeyPath, within: KeyPath) -> str:
    if not within:
        return ""
    last = within[-1]
    if isinstance(last, str):
        return label_for(last)
    if _is_blast_row(place[:-1]):
        return f"Ring {last + 2}"
    words = {"results": f"Die {last + 1}", "bonus_after": f"+{last + 1}"}
    if place[-2] == "vehicle_footprint":
        return ("Width", "Length")[last]
    return words.get(str(place[-2]), f"Ring {last + 1}")


def _text_of(place: KeyPath, value: Any) -> str:
    if value is None:
        return "0" if _is_weapons(place[:-1]) else ""
    if isinstance(value, list):
        return " ".join(f"{format_value(x)},{format_value(y)}" for x, y in value)
    return json.dumps(value) if isinstance(value, bool) else format_value(value)


def _coordinate(text: str) -> float | str:
    """Only the outline pad writes these. What is no number is left for the model to refuse."""
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if number.is_integer() and abs(number) < 1e9 else number


def _points(text: str) -> list[list[float | str]]:
    """As in SVG: "0,-1 1,1 -1,1"."""
    return [[_coordinate(part) for part in point.split(",")] for point in text.split()]
