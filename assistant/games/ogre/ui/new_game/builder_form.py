"""Reads the force builder's form, which holds all its state, and works out the game that it would start."""

import math
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Any

from pydantic import ValidationError
from shapely.geometry.base import BaseGeometry

from assistant.engine.objections import Refusal
from assistant.engine.text import join_text
from assistant.games.ogre.rules.board.shapes import BoardGeometry, board_geometry
from assistant.games.ogre.rules.rulebook.stats import ARMOUR_UNIT, Rulebook, standard_rulebook
from assistant.games.ogre.rules.setup import new_game
from assistant.games.ogre.rules.setup.auto_deploy import zone_of
from assistant.games.ogre.rules.setup.choices import MAX_HOURS, MAX_MORE_MONSTERS, Carried, Choice, Setup
from assistant.games.ogre.rules.setup.forces import normalize_force
from assistant.games.ogre.rules.setup.lineup import Lineup, LineupSide, build_lineup, rules_for
from assistant.games.ogre.rules.setup.own_miniatures import build_force, shortfall
from assistant.games.ogre.rules.setup.reinforce import reserve_in_words
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS, MAX_POINTS, OgreScenario, Side
from assistant.games.ogre.rules.side_colours import ARMY_COLOURS, MONSTER_COLOURS, in_colour_order
from assistant.games.ogre.ui.library.lookups import (
    collection,
    force_lists,
    library_monsters,
    library_units,
    rule_sets,
)
from assistant.games.ogre.ui.new_game.campaign import load_campaign_monster, takes_a_monster
from assistant.games.ogre.ui.new_game.scenario_monsters import edited_monsters
from assistant.games.ogre.ui.new_game.side_form import MINEFIELDS, ForceRow, SideForm, field_for
from assistant.games.ogre.ui.new_game.table_choice import TableForm
from assistant.games.ogre.ui.new_game.tracking_choice import Way, read_way, remembered_way, setup_for, way_of
from assistant.geometry.plane import Point
from assistant.session import refuse_if_invalid
from assistant.web.number_box import NumberBox

# This option stands for the earlier game's rules or monster. It cannot clash, as no file's id has a slash.
EARLIER = "/earlier"
USUAL_REST = 24
ARMOUR_UNITS_BOX = NumberBox(least=0, most=MAX_POINTS // ARMOUR_UNIT, kind="number")


class BuilderForm:
    """The force builder's form. A field that cannot be read is noted in `faults`, and the rest is kept."""

    def __init__(self, scenario: OgreScenario, fields: Mapping[str, str]) -> None:
        self.scenario, self.fields = scenario, fields
        self.faults: list[str] = []
        # The text of each field that could not be read. It stays in its box, to be corrected.
        self.refused: dict[str, str] = {}
        self.veteran = (
            load_campaign_monster(fields["after"], fields.get("veteran", "")) if "after" in fields else None
        )
        self.hours = self._number("hours", "Hours of rest", USUAL_REST, MAX_HOURS)
        self.force_lists = force_lists()
        self._rulebooks = {"": ("Standard", standard_rulebook())}
        if self.veteran:
            self._rulebooks[EARLIER] = ("As in the last battle", self.veteran.state.rules)
        self._rulebooks |= {key: (kept.name, kept.rulebook) for key, kept in rule_sets().items()}
        self.rule_sets = {key: name for key, (name, _) in self._rulebooks.items()}
        self.rule_set = self._option("rules", "rule set", self.rule_sets, EARLIER if self.veteran else "")
        self._library_units: dict[str, dict[str, Any]] = {}
        self.rules = self._rules_with_own_kinds(self._rulebooks[self.rule_set][1])
        self.table_form = TableForm(fields, scenario.board.bounds)
        self.faults += self.table_form.faults
        self.monsters = library_monsters() | self.rules.monsters | scenario.monsters
        self.edited_monsters = edited_monsters(scenario, fields)
        self.monsters |= {key: edited.chosen for key, edited in self.edited_monsters.items()}
        first_army = next((side for side in scenario.sides if side.has_army), None)
        self.sides = [
            self._side(side, "" if side is first_army else f"{number}.")
            for number, side in enumerate(scenario.sides, start=1)
        ]
        for index, form in enumerate(self.sides):
            if fields.get(f"{form.prefix}preset") == "build" and isinstance(lineup := self._lineup(), Lineup):
                force = build_force(lineup, form.side.id, self.owned)
                self.sides[index] = replace(form, rows=self._rows(form.prefix, force))

    def _rules_with_own_kinds(self, rules: Rulebook) -> Rulebook:
        """Applies the scenario's changes, and adds the library's kinds of unit whose ids are not taken."""
        taken = {*rules.units, *rules.monsters, *self.scenario.kinds, *self.scenario.monsters}
        units = {key: kind for key, kind in library_units().items() if key not in taken}
        with suppress(ValidationError):  # The library's kinds are left out if these rules cannot hold them.
            with_all = rules_for(self.scenario, Setup(rules=rules, units=units))
            self._library_units = units
            return with_all
        try:
            with refuse_if_invalid("bad_setup"):
                return rules_for(self.scenario, Setup(rules=rules))
        except Refusal as refusal:
            self.faults.append(refusal.message)
            return rules

    @cached_property
    def owned(self) -> dict[str, int] | None:
        """The players' collection, if they have entered one and this game uses miniatures."""
        return None if self.tracking == "board" else collection()

    @property
    def is_solo(self) -> bool:
        """Whether the tablet plays a side."""
        return any(form.bot for form in self.sides)

    @property
    def tracking(self) -> Way:
        """The way to track that is ticked. At first it is the last battle's, or this device's usual one."""
        usual = way_of(self.veteran.state) if self.veteran else remembered_way() or self._first_way
        return read_way(self.fields.get("tracking")) or usual

    @property
    def _first_way(self) -> Way:
        """The way for a device that has chosen none. Solo play may be with no miniatures."""
        return "map" if self.is_solo else "tally"

    @property
    def uses_map(self) -> bool:
        return self.tracking not in ("sheets", "tally")

    def _read(self, field: str, label: str, usual: float, box: NumberBox) -> float:
        """Reads a number from a field. An empty box counts as zero."""
        if field not in self.fields:
            return usual
        typed = self.fields[field].strip() or "0"
        try:
            return box.read(typed, label)
        except Refusal as refusal:
            self.faults.append(refusal.message)
            self.refused[field] = typed
            return usual

    def _number(self, field: str, label: str, usual: int, most: int) -> int:
        return int(self._read(field, label, usual, NumberBox(least=0, most=most)))

    def _option(self, field: str, what: str, options: Mapping[str, str], usual: str) -> str:
        chosen = self.fields.get(field, usual)
        if chosen in options:
            return chosen
        self.faults.append(f"The library has no {what} “{chosen[:80]}”. Choose another.")
        return usual

    def monster_options(self, side: Side) -> dict[str, str]:
        if not takes_a_monster(self.scenario, side):
            return {"": "No monster"}
        options = {"": self.monsters[side.monster].name if side.monster else "No monster"}
        if self.veteran:
            options[EARLIER] = f"{self.veteran.species.name}, from the last battle"
        return options | {key: kind.name for key, kind in self.monsters.items() if key != side.monster}

    def _side(self, side: Side, prefix: str) -> SideForm:
        usual = EARLIER if self.veteran and side is self.veteran.side_in(self.scenario) else ""
        mines = MINEFIELDS if "mines" in side.may_buy else {}
        budget, uses_armour_units = self._budget(side, prefix)
        return SideForm(
            side,
            prefix,
            has_army=side.has_army
            or any(prefix + each in self.fields for each in ("budget", "armour_units")),
            budget=budget,
            uses_armour_units=uses_armour_units,
            rows=self._rows(prefix, self._force(side, prefix)),
            one_of=self.fields.get(f"{prefix}one_of"),
            minefields={
                key: self._number(f"{prefix}mines:{key}", name, 0, 1000) for key, name in mines.items()
            },
            monster=self._option(f"{prefix}monster", "monster", self.monster_options(side), usual),
            more_monsters=self._more_monsters(side, prefix),
            bot=self.fields.get(f"{prefix}bot", ""),
        )

    def _budget(self, side: Side, prefix: str) -> tuple[int, bool]:
        """Gives the points to spend, and whether they are spent as armour units.

        The form has a box for one or the other. `buy_in` asks for a change, which rounds up to half a unit.
        """

        def in_halves(points: float) -> int:
            return math.ceil(2 * points / ARMOUR_UNIT) * ARMOUR_UNIT // 2

        points, had_units = side.points_to_spend, side.armour_units is not None
        if f"{prefix}budget" in self.fields:
            points, had_units = self._number(f"{prefix}budget", "Points to spend", points, MAX_POINTS), False
        elif (field := f"{prefix}armour_units") in self.fields:
            units = self._read(field, "Armour units to spend", points / ARMOUR_UNIT, ARMOUR_UNITS_BOX)
            points, had_units = in_halves(units * ARMOUR_UNIT), True
            if units % 0.5 and field not in self.refused:
                self.faults.append("Armour units to spend: Type a whole number, or one that ends in a half.")
                self.refused[field] = self.fields[field]
        if {"points": False, "armour_units": True}.get(self.fields.get(f"{prefix}buy_in", ""), had_units):
            return min(in_halves(points), MAX_POINTS // ARMOUR_UNIT * ARMOUR_UNIT), True
        is_usual = had_units and points == in_halves(side.points_to_spend)
        return side.points_to_spend if is_usual else points, False

    def _force(self, side: Side, prefix: str) -> dict[str, int]:
        force = self._preset(side, prefix)
        boxes = {field_for(prefix, key, kind): key for key, kind in self.rules.units.items()}
        if force is None and (filled := [field for field in boxes if field in self.fields]):
            force = {
                boxes[field]: self._number(field, self.rules.units[boxes[field]].name, 0, MAX_MODELS)
                for field in filled
            }
        try:
            return normalize_force(self.rules, side.force if force is None else force)
        except Refusal as refusal:
            self.faults.append(refusal.message)
            return {}

    def _rows(self, prefix: str, force: Mapping[str, int]) -> list[ForceRow]:
        return [
            ForceRow(
                key, field := field_for(prefix, key, kind), kind, force.get(key, 0), field in self.refused
            )
            for key, kind in self.rules.units.items()
        ]

    def _more_monsters(self, side: Side, prefix: str) -> tuple[str, ...]:
        more = [
            key
            for key, kind in self.monsters.items()
            for _ in range(
                self._number(
                    f"{prefix}more:{key}", kind.name, side.more_monsters.count(key), MAX_MORE_MONSTERS
                )
            )
        ]
        if len(more) > MAX_MORE_MONSTERS:
            self.faults.append(f"{side.name} can add at most {MAX_MORE_MONSTERS} monsters, not {len(more)}.")
        return side.more_monsters if sorted(more) == sorted(side.more_monsters) else tuple(more)

    def _preset(self, side: Side, prefix: str) -> Mapping[str, int] | None:
        """Returns the force that a tap on Ready-made, Empty or a saved list has just asked for."""
        if (wanted := self.fields.get(f"{prefix}preset")) and wanted != "build":
            return side.force if wanted == "ready" else {"infantry": side.free_squads}
        names = {"": ""} | {key: kept.name for key, kept in self.force_lists.items()}
        key = self._option(f"{prefix}load", "force list", names, "")
        return self.force_lists[key].force if key else None

    def _choice(self, form: SideForm) -> Choice:
        army = form.army | {"more_monsters": form.more_monsters}
        if not (self.veteran and form.monster == EARLIER):
            return Choice.model_validate(army | {"monster": form.monster or None})
        monster = self.veteran.monster
        carried = Carried(body=monster.body, energy=monster.energy, hours=self.hours)
        return Choice.model_validate(army | {"monster": monster.kind, "carried": carried})

    def setup(self) -> Setup:
        """Builds the new game's set-up from the form, or raises Refusal if a field is invalid."""
        if self.faults:
            raise Refusal("bad_setup", join_text(" ", self.faults))
        chosen = [form.monster for form in self.sides]
        if chosen.count(EARLIER) > 1:
            raise Refusal("bad_setup", "The monster from the last battle can take only one side.")
        playing = [form.monster or form.side.monster or "" for form in self.sides]
        playing += (key for form in self.sides for key in form.more_monsters)
        fielded = {key for form in self.sides for key in form.force}
        monsters = {key: self.monsters[key] for key in playing if key in self.monsters}
        veteran = self.veteran
        if veteran and EARLIER in chosen and veteran.monster.kind not in standard_rulebook().monsters:
            monsters[veteran.monster.kind] = veteran.species
        with refuse_if_invalid("bad_setup"):
            return Setup.model_validate(
                {
                    "sides": {form.side.id: self._choice(form) for form in self.sides},
                    "monsters": monsters,
                    "bots": {form.side.id: form.bot for form in self.sides if form.bot},
                    "rules": self._rulebooks[self.rule_set][1] if self.rule_set else None,
                    "units": {key: kind for key, kind in self._library_units.items() if key in fielded},
                    "table": self.table_form.table,
                    **self._tracking_fields(),
                    "anyway": "anyway" in self.fields,
                }
            )

    def _tracking_fields(self) -> dict[str, object]:
        """Gives the set-up's fields for how much to track. The tablet needs a tally or a whole map."""
        typed = self.fields.get("tracking")
        if self.is_solo:
            typed = {"sheets": "tally", "monsters": "map"}.get(typed or "", typed or "map")
        way = read_way(typed)
        fields: dict[str, object] = setup_for(way) if way else {"tracking": typed}
        is_deployed = typed in (None, "map", "board")
        return fields | {"deployment": self.fields.get("deployment", "auto")} if is_deployed else fields

    def _lineup(self) -> Lineup | str:
        try:
            with refuse_if_invalid("bad_setup"):
                return build_lineup(self.scenario, self.setup())
        except Refusal as refusal:
            return refusal.message

    @cached_property
    def outcome(self) -> Lineup | str:
        """The line-up of the game that would start, or a message that says why none can."""
        return self._lineup()

    @property
    def played(self) -> OgreScenario:
        """The scenario as it would be played: on the players' table, and with their monsters' names."""
        return self.scenario if isinstance(self.outcome, str) else self.outcome.scenario

    @property
    def briefing_version(self) -> str:
        """Changes whenever the briefing or its map does, so that they are not sent again with each total."""
        return f"{zlib.crc32(self.played.packed):x}-{self.uses_map:d}"

    @cached_property
    def shortfall(self) -> dict[str, int]:
        return (
            {} if isinstance(self.outcome, str) or self.owned is None else shortfall(self.outcome, self.owned)
        )

    def reinforcements(self, side: Side) -> list[str]:
        """Describes each of a side's reinforcements in a sentence."""
        if isinstance(self.outcome, str) or not side.reinforcements:
            return []
        state, reserves = new_game.before_deployment(self.outcome), self.outcome.side(side.id).reserves
        return [reserve_in_words(state, each) for each in reserves[-len(side.reinforcements) :]]

    def ground(self, scenario: OgreScenario) -> BoardGeometry:
        house = self.rules.house
        return board_geometry(scenario.packed, house.town_block, house.blast_harms_scenery)

    def colour(self, side: Side) -> str:
        """Names the colour that a side has in the game, if it keeps its army or its lone monster."""
        alike = [each.id for each in in_colour_order(self.scenario) if each.has_army == side.has_army]
        return (ARMY_COLOURS if side.has_army else MONSTER_COLOURS)[alike.index(side.id)]

    def zone(self, side: Side) -> BaseGeometry:
        return zone_of(self.played.board.bounds, side)

    def caption_at(self, side: Side) -> Point:
        """Finds where to write a side's name on the map: at its start, but far enough in to fit."""
        bounds = self.played.board.bounds
        x, y = side.starts_at or bounds.point(side.edge, bounds.length_of(side.edge) / 2)
        if side.has_army:
            x, y = self.zone(side).centroid.coords[0]
        across, down = bounds.width / 8, bounds.width / 32
        return min(max(x, across), bounds.width - across), min(max(y, down), bounds.height - down)


def labels_of(entrant: LineupSide, lineup: Lineup) -> list[str]:
    """Lists the range of labels, such as H1–H6, for each kind of unit on a side."""
    units = new_game.before_deployment(lineup).units
    kinds = groupby((unit for unit in entrant.units if unit.is_active), key=lambda unit: unit.kind)
    runs = [[units[unit.id].label for unit in alike] for _, alike in kinds]
    return [f"{first}–{rest[-1]}" if rest else first for first, *rest in runs]
