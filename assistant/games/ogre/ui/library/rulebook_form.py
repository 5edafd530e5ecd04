"""The form that edits a rulebook's values. Its controls are generated from the Rulebook model."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from flask import request
from pydantic import ValidationError

from assistant.engine.models import FrozenModel, KeyPath, key_path_text
from assistant.engine.objections import Refusal
from assistant.engine.schema_lookup import Schema, schemas_at
from assistant.engine.settings import Setting, value_at, value_in_words
from assistant.engine.text import LengthUnit, capitalized, say
from assistant.games.ogre.rules.rulebook.checks import DESTROYED
from assistant.games.ogre.rules.rulebook.settings import RulesData, label_for, rulebook_settings
from assistant.games.ogre.rules.rulebook.stats import Rulebook, standard_rulebook
from assistant.storage.toml_files.validation_messages import explain_errors
from assistant.web.length_units import device_unit
from assistant.web.number_box import NumberBox
from assistant.web.setting_fields import SettingField, box_for_setting

_UNITS: dict[str, LengthUnit] = {"in": "in", "cm": "cm"}
_SORT_KEYS = ("ratio", "from")


@dataclass(frozen=True, slots=True)
class RulebookField(SettingField):
    """One input in the rulebook form. `base_text` is its standard value, and `options` fill a menu."""

    caption: str
    options: tuple[tuple[str, str], ...]
    max_length: int | None

    @property
    def step(self) -> float:
        """Gives how much the − and + buttons change the number by."""
        if self.box is None or self.setting.value_type == "integer":
            return 1
        return 0.25 if self.box.most <= 10 else 0.5


@dataclass(slots=True)
class RulebookRow:
    """One setting in the form. A setting that is a list or a table has a field for each value in it."""

    setting: Setting
    fields: list[RulebookField]
    standard_words: str
    faults: list[str] = field(default_factory=list)

    @property
    def is_changed(self) -> bool:
        return any(each.is_changed for each in self.fields)

    @property
    def unit_kind(self) -> str | None:
        """Gives the id of the kind of unit that the row is about, if any."""
        return str(self.setting.place[1]) if self.setting.place[0] == "units" else None

    @property
    def is_in_a_list(self) -> bool:
        return isinstance(self.setting.place[-1], int)

    @property
    def capitalized_faults(self) -> list[str]:
        return [capitalized(fault) for fault in self.faults]


def grouped(rows: Iterable[RulebookRow], by: str) -> dict[str, list[RulebookRow]]:
    """Groups rows by an attribute of their settings, in order of first appearance."""
    groups: dict[str, list[RulebookRow]] = {}
    for row in rows:
        groups.setdefault(getattr(row.setting, by), []).append(row)
    return groups


class RulebookForm:
    """A form for the part of a rulebook's `data` that lies `under` a key path. Reset restores `standard`.

    A posted form stays in the `unit` that it was shown in, even if the device has chosen another since.
    """

    def __init__(self, data: RulesData, standard: RulesData, under: KeyPath = ()) -> None:
        self._data, self._standard, self._under = data, standard, under
        # A tick box follows a hidden "false" of the same name, so the last value counts.
        self._posted = {name: values[-1] for name, values in request.form.lists()}
        self.unit = _UNITS.get(self._posted.get("unit", ""), device_unit())
        self._places_before_sorting: dict[KeyPath, KeyPath] = {}
        self._number_faults: dict[str, str] = {}
        self._columns = [column["odds"] for column in data["columns"]]
        # Odds are chosen by the name that a column had when the page was made, and follow a renaming.
        self._renamed_columns = {
            name: self._posted.get(f"columns[{index}].odds", "").strip() or name
            for index, name in enumerate(self._columns)
        }
        settings = rulebook_settings(data, standard, spare_rows=1)
        self.rows = [
            self._row(each) for each in settings if _starts_with(each.place, under) and self._is_shown(each)
        ]
        self._fields = {each.setting.place: each for row in self.rows for each in row.fields}
        self.other_faults: list[str] = []

    @property
    def faults(self) -> list[str]:
        in_rows = [say("{}: {}", row.setting.title, fault) for row in self.rows for fault in row.faults]
        return in_rows + self.other_faults

    def entered(self) -> Any:
        """Returns the rulebook data that is now in the form, without validating it."""
        return self._read(self._under, self._under)

    def show_faults(self, error: ValidationError, model: type[FrozenModel] = Rulebook) -> None:
        """Shows each error beside its row. `error` came from validating the entered data against `model`."""
        for inner, cause in explain_errors(error, model):
            place = self._place_in_form((*self._under, *inner))
            name = key_path_text(place)
            cause = self._number_faults.get(name, cause)
            if row := next((row for row in self.rows if _starts_with(place, row.setting.place)), None):
                caption = next((each.caption for each in row.fields if each.name == name), "")
                row.faults.append(say("{}: {}", caption, cause) if caption else cause)
            else:
                owners = (row.setting.subject for row in self.rows if _starts_with(row.setting.place, place))
                self.other_faults.append(say("{}: {}", next(owners, "") or name, cause))

    def _is_shown(self, setting: Setting) -> bool:
        """Leaves out the choice of silhouette for a shipped kind that has its own."""
        kind = value_at(self._data, setting.place[:2]) if _is_picture(setting.place) else None
        return kind is None or bool(kind["like"] or kind["picture"])

    def _place_in_form(self, place: KeyPath) -> KeyPath:
        for depth in range(len(place), 0, -1):
            if origin := self._places_before_sorting.get(place[:depth]):
                return (*origin, *place[depth:])
        return place

    def _row(self, setting: Setting) -> RulebookRow:
        fields = [self._field(setting, place) for place in self._leaves(setting.place)]
        standard = value_at(self._standard, setting.place)
        return RulebookRow(setting, fields, "" if _is_outline(setting.place) else setting.in_words(standard))

    def _child_keys(self, place: KeyPath) -> list[str | int] | None:
        """Lists the keys of a table, or the indexes of a list and one more. A single value gives None."""
        schema = _schema(place)
        if _is_outline(place) or schema["type"] not in ("object", "array"):
            return None
        if "properties" in schema or "prefixItems" in schema:
            return list(schema.get("properties") or range(len(schema["prefixItems"])))
        if schema["type"] == "object":
            return list(self._data["parts"] if _is_weapons(place) else value_at(self._data, place))
        sources = (("blast", "rings"), place) if _is_blast_row(place) else (place,)
        lists = [value_at(data, each) for data in (self._data, self._standard) for each in sources]
        longest = max(len(each or ()) for each in lists)
        return list(range(min(longest + (not _is_blast_row(place)), schema["maxItems"])))

    def _leaves(self, place: KeyPath) -> Iterator[KeyPath]:
        keys = self._child_keys(place)
        if keys is None:
            yield place
        for key in keys or ():
            yield from self._leaves((*place, key))

    def _field(self, row_setting: Setting, place: KeyPath) -> RulebookField:
        name, schema, value = key_path_text(place), _schema(place), value_at(self._data, place)
        setting = row_setting.in_model(Rulebook, place)
        if setting.limits and _is_weapons(place[:-1]):
            setting = replace(setting, limits=(0, setting.limits[1]))  # 0 takes the weapon away.
        box = box_for_setting(setting, self.unit, value)
        text = self._posted[name].strip() if name in self._posted else _field_text(place, value, box)
        standard = _field_text(place, value_at(self._standard, place), box)
        odds = {"odds": self._columns, "blast-odds": [DESTROYED, *self._columns]}
        if choices := schema.get("enum") or odds.get(schema.get("format", ""), ()):
            is_optional = schema["optional"] or any(isinstance(step, int) for step in place)
            choices = dict.fromkeys([*[""] * is_optional, *choices, standard or text, text])
        options = tuple((choice, choice if "format" in schema else label_for(choice)) for choice in choices)
        if _is_picture(place):
            options = (("", ""), *standard_rulebook().unit_names.items())
        caption = "" if place == row_setting.place else _caption(place)
        return RulebookField(setting, name, text, standard, box, caption, options, schema.get("maxLength"))

    def _read(self, place: KeyPath, target: KeyPath) -> Any:
        """Reads the value at `place`, which ends up at `target` once rows are sorted and blanks dropped."""
        keys, schema = self._child_keys(place), _schema(place)
        if keys is None:
            entry = self._fields.get(place)
            return self._read_field(entry) if entry else value_at(self._data, place)
        if schema["type"] == "object":
            values = {key: self._read((*place, key), (*target, key)) for key in keys}
            return {key: n for key, n in values.items() if n not in ("", 0)} if _is_weapons(place) else values
        filled = [key for key in keys if any(self._fields[leaf].text for leaf in self._leaves((*place, key)))]
        if _schema((*place, 0))["type"] == "object":
            keys = sorted(filled, key=lambda key: self._sort_value((*place, key)))
            self._places_before_sorting |= {(*target, index): (*place, key) for index, key in enumerate(keys)}
        elif "prefixItems" not in schema:
            keys = keys[: keys.index(filled[-1]) + 1] if filled else []
        return [self._read((*place, key), (*target, index)) for index, key in enumerate(keys)]

    def _sort_value(self, place: KeyPath) -> float:
        key = next(key for key in _SORT_KEYS if key in _schema(place)["properties"])
        value = self._read_field(self._fields[*place, key])
        return math.inf if isinstance(value, str) or math.isnan(value) else float(value)

    def _read_field(self, entry: RulebookField) -> Any:
        """Reads one field. A bad number gives NaN, which the model refuses, and `show_faults` explains."""
        place, text, box = entry.setting.place, entry.text, entry.box
        schema = _schema(place)
        if _is_outline(place):
            return [[_coordinate(part) for part in point.split(",")] for point in text.split()]
        if schema["type"] == "boolean":
            return text == "true"
        if not text:
            return None if schema["optional"] else text
        if "format" in schema:
            return self._renamed_columns.get(text, text)
        if box and not entry.is_changed and text != box.text(box.value):
            # The row was reset, so its rounded text stands for the exact standard value.
            entry = replace(entry, box=box.model_copy(update={"value": value_at(self._standard, place)}))
        try:
            return entry.read()
        except Refusal as refusal:
            self._number_faults[entry.name] = refusal.message
            return math.nan


@lru_cache(maxsize=8192)
def _schema(place: KeyPath) -> Schema:
    schemas = schemas_at(Rulebook, place)
    return schemas[0] | {"optional": {"type": "null"} in schemas}


def _starts_with(place: KeyPath, prefix: KeyPath) -> bool:
    return place[: len(prefix)] == prefix


def _is_outline(place: KeyPath) -> bool:
    return place[2:] == ("outline",)


def _is_picture(place: KeyPath) -> bool:
    return place[2:] == ("picture",)


def _is_weapons(place: KeyPath) -> bool:
    return place[2:] == ("weapons",)


def _is_blast_row(place: KeyPath) -> bool:
    return _schema((*place, 0)).get("format") == "blast-odds"


def _caption(place: KeyPath) -> str:
    """Gives the caption of one field in a row that has several, such as "Die 3"."""
    last = place[-1]
    if isinstance(last, str):
        return label_for(last)
    if _is_blast_row(place[:-1]):
        return f"Ring {last + 2}"
    if place[-2] == "vehicle_footprint":
        return ("Width", "Length")[last]
    words = {"results": f"Die {last + 1}", "bonus_after": f"+{last + 1}"}
    return words.get(str(place[-2]), f"Ring {last + 1}")


def _field_text(place: KeyPath, value: Any, box: NumberBox | None) -> str:
    """Writes a value as its field holds it. An outline is written as in SVG: "0,-1 1,1 -1,1"."""
    if value is None:
        return "0" if _is_weapons(place[:-1]) else ""
    if isinstance(value, list):
        return " ".join(f"{value_in_words(x)},{value_in_words(y)}" for x, y in value)
    return box.text(value) if box else json.dumps(value) if isinstance(value, bool) else str(value)


def _coordinate(text: str) -> float | str:
    """Reads a number that the outline pad wrote. Any other text is left for the model to refuse."""
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if number.is_integer() and abs(number) < 1e9 else number
