"""Reads the players' choice of table from a form, and remembers it on each device in a cookie."""

from collections.abc import Mapping
from typing import ClassVar

from flask import request
from pydantic import ValidationError
from werkzeug.wrappers import Response

from assistant.engine.objections import Refusal
from assistant.engine.text import CM_PER_INCH, inches, say
from assistant.games.ogre.rules.setup.fit_to_table import (
    LONGEST_SIDE,
    MAX_TOWN_BLOCKS,
    SHORTEST_SIDE,
    OwnTable,
)
from assistant.games.ogre.ui.new_game.tracking_choice import COOKIE_SECONDS, Way
from assistant.geometry.plane import Bounds
from assistant.web.length_units import device_unit
from assistant.web.number_box import NumberBox, box_for

# It holds the two sides and the town, as in "72_48_12". A template reads it too, for the home page.
_COOKIE = "kaiju_table"
_TYPED = "typed"
_COMMON_SIZES = {
    "3 × 3 ft": (36, 36),
    "4 × 4 ft": (48, 48),
    "6 × 4 ft": (72, 48),
    "Dining": (60, 36),
}
_SIZES = {f"{width}x{height}": (width, height) for width, height in _COMMON_SIZES.values()}


class TableForm:
    """The fields that choose a table. One that cannot be read is noted in `faults`, and stays as typed."""

    SIDES: ClassVar = {"table_width": "Length of the table", "table_height": "Breadth of the table"}
    TOWN_BOX: ClassVar = NumberBox(least=0, most=MAX_TOWN_BLOCKS, is_optional=True)

    def __init__(self, fields: Mapping[str, str], usual: Bounds | None = None) -> None:
        self.usual, self.size, self.faults = usual, fields.get("table", ""), list[str]()
        self.typed = {field: fields.get(field, "").strip() for field in (*self.SIDES, "town")}
        self.side_box = box_for(SHORTEST_SIDE, LONGEST_SIDE, "length")
        sides: tuple[float | None, ...] = _SIZES.get(self.size, (None, None))
        if self.size == _TYPED:
            sides = tuple(self._read(self.side_box, field, label) for field, label in self.SIDES.items())
        elif self.size not in ("", *_SIZES):
            self.faults.append("Choose one of the sizes of table, or type your own.")
        blocks = self._read(self.TOWN_BOX, "town", "Buildings in your town") if self.typed["town"] else None
        chosen = dict(zip(OwnTable.model_fields, (*sides, blocks), strict=True))
        is_chosen = not self.faults and any(value is not None for value in chosen.values())
        self.table = OwnTable.model_validate(chosen) if is_chosen else None

    def _read(self, box: NumberBox, field: str, label: str) -> float | None:
        try:
            return box.read(self.typed[field], label)
        except Refusal as refusal:
            self.faults.append(refusal.message)
            return None

    @property
    def sizes(self) -> dict[str, tuple[str, str]]:
        """The name and the measurements of each size that can be ticked, by its value in the form."""
        usual = _measurements(self.usual.width, self.usual.height) if self.usual else "own size"
        common = {
            value: (name, _measurements(*sides))
            for value, (name, sides) in zip(_SIZES, _COMMON_SIZES.items(), strict=True)
        }
        return {"": ("Scenario’s", usual), **common, _TYPED: ("Other", "type it")}


def _measurements(width: float, height: float) -> str:
    if device_unit() == "cm":
        return f"{width * CM_PER_INCH:.0f} × {height * CM_PER_INCH:.0f} cm"
    return say("{} × {}", inches(width), inches(height))


def remembered_table() -> OwnTable | None:
    parts = request.cookies.get(_COOKIE, "").split("_")
    chosen = {field: part for field, part in zip(OwnTable.model_fields, parts, strict=False) if part}
    try:
        return OwnTable.model_validate(chosen) if chosen else None
    except ValidationError:
        return None


def remembered_fields() -> dict[str, str]:
    """Gives the form's fields for the table that this device last chose."""
    table = remembered_table() or OwnTable()
    fields = {"table": "", "town": TableForm.TOWN_BOX.text(table.town_blocks)}
    if table.width and table.height:
        sides = (table.width, table.height)
        fields["table"] = next((value for value, size in _SIZES.items() if size == sides), _TYPED)
        box = box_for(SHORTEST_SIDE, LONGEST_SIDE, "length")
        fields |= dict(zip(TableForm.SIDES, map(box.text, sides), strict=True))
    return fields


def remembered_setup(way: Way | None) -> dict[str, object]:
    """Gives the fields of a set-up for this device's table. A game with no miniatures has no use for one."""
    table = remembered_table()
    return {"table": table.model_dump(exclude_none=True)} if table and way != "board" else {}


def remember_table(response: Response, table: OwnTable | None) -> Response:
    parts = ("" if value is None else str(value) for _, value in table or OwnTable())
    response.set_cookie(_COOKIE, "_".join(parts), max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response
