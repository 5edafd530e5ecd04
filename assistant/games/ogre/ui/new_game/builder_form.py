"""Reads the force builder's form, which holds all its state, and works out the game that it would start."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from shapely.geometry.base import BaseGeometry

from assistant.engine.objections import Refusal
from assistant.engine.text import join_text
from assistant.games.ogre.rules.board.shapes import BoardGeometry, board_geometry
from assistant.games.ogre.rules.rulebook.stats import Rulebook, UnitKind, standard_rulebook
from assistant.games.ogre.rules.setup import new_game
from assistant.games.ogre.rules.setup.auto_deploy import zone_of
from assistant.games.ogre.rules.setup.forces import may_buy, normalize_force, permission_needed
from assistant.games.ogre.rules.setup.new_game import Carried, Choice, Lineup, LineupSide, Setup
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS, MAX_POINTS, OgreScenario, Side
from assistant.games.ogre.rules.side_colours import ARMY_COLOURS, MONSTER_COLOURS, in_colour_order
from assistant.games.ogre.ui.library.lookups import force_lists, library_monsters, rule_sets
from assistant.games.ogre.ui.new_game.campaign import load_campaign_monster, takes_a_monster
from assistant.games.ogre.ui.new_game.scenario_monsters import edited_monsters
from assistant.games.ogre.ui.new_game.tracking_choice import Way, read_way, remembered_way, setup_for, way_of
from assistant.geometry.plane import Point
from assistant.session import refuse_if_invalid
from assistant.web.number_box import read_whole_number

# This option stands for the earlier game's rules or monster. It cannot clash, as no file's id has a slash.
EARLIER = "/earlier"
USUAL_REST = 24
UNIT_GROUPS = {
    None: "More armour and guns",
    "infantry": "More infantry",
    "ogres": "Ogres",
    "lasers": "Lasers",
}


@dataclass(frozen=True, slots=True)
class ForceRow:
    id: str
    kind: UnitKind
    number: int
    is_allowed: bool
    is_refused: bool


@dataclass(frozen=True, slots=True)
class SideForm:
    """One side's part of the form. The name of each of its fields begins with `prefix`."""

    side: Side
    prefix: str
    budget: int
    rows: list[ForceRow]
    monster: str
    bot: str

    @property
    def force(self) -> dict[str, int]:
        return {row.id: row.number for row in self.rows if row.number}

    def _is_in_view(self, row: ForceRow) -> bool:
        return bool(row.number) or row.is_refused or row.id in self.side.force

    @property
    def in_view(self) -> list[ForceRow]:
        return list(filter(self._is_in_view, self.rows))

    @property
    def unit_groups(self) -> list[tuple[str, list[ForceRow]]]:
        """The other kinds of unit that can be bought, grouped under the headings that fold them away."""
        rest = [row for row in self.rows if row.kind.is_for_sale and not self._is_in_view(row)]
        unit_groups = [
            (name, [r for r in rest if permission_needed(r.kind) == extra])
            for extra, name in UNIT_GROUPS.items()
        ]
        return [(name, rows) for name, rows in unit_groups if rows]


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
        self.hours = self._number("hours", "Hours of rest", USUAL_REST, new_game.MAX_HOURS)
        self.force_lists = force_lists()
        self._rulebooks = {"": ("Standard", standard_rulebook())}
        if self.veteran:
            self._rulebooks[EARLIER] = ("As in the last battle", self.veteran.state.rules)
        self._rulebooks |= {key: (kept.name, kept.rulebook) for key, kept in rule_sets().items()}
        self.rule_sets = {key: name for key, (name, _) in self._rulebooks.items()}
        self.rule_set = self._option("rules", "rule set", self.rule_sets, EARLIER if self.veteran else "")
        self.rules: Rulebook = self._rulebooks[self.rule_set][1]
        self.monsters = library_monsters() | self.rules.monsters | scenario.monsters
        self.edited_monsters = edited_monsters(scenario, fields)
        self.monsters |= {key: edited.chosen for key, edited in self.edited_monsters.items()}
        first_army = next((side for side in scenario.sides if side.has_army), None)
        self.sides = [
            self._side(side, "" if side is first_army else f"{number}.")
            for number, side in enumerate(scenario.sides, start=1)
        ]

    @property
    def is_solo(self) -> bool:
        """Whether the tablet plays a side, for which it needs the map."""
        return any(form.bot for form in self.sides)

    @property
    def tracking(self) -> Way:
        """The way to track that is ticked. At first it is the last battle's, or this device's usual one."""
        usual = way_of(self.veteran.state) if self.veteran else remembered_way() or "tally"
        return read_way(self.fields.get("tracking")) or usual

    @property
    def uses_map(self) -> bool:
        return self.is_solo or self.tracking not in ("sheets", "tally")

    def _number(self, field: str, label: str, usual: int, most: int) -> int:
        """Reads a whole number from a field. An empty box counts as zero."""
        typed = self.fields.get(field, str(usual)).strip() or "0"
        try:
            return read_whole_number(typed, label, 0, most)
        except Refusal as refusal:
            self.faults.append(refusal.message)
            self.refused[field] = typed
            return usual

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
        force = self._preset(side, prefix)
        if force is None and any(prefix + kind in self.fields for kind in self.rules.units):
            force = {
                key: self._number(prefix + key, kind.name, 0, MAX_MODELS)
                for key, kind in self.rules.units.items()
                if prefix + key in self.fields
            }
        try:
            force = normalize_force(self.rules, side.force if force is None else force)
        except Refusal as refusal:
            self.faults.append(refusal.message)
            force = {}
        rows = [
            ForceRow(key, kind, force.get(key, 0), may_buy(side, kind), prefix + key in self.refused)
            for key, kind in self.rules.units.items()
        ]
        usual = EARLIER if self.veteran and side is self.veteran.side_in(self.scenario) else ""
        monster = self._option(f"{prefix}monster", "monster", self.monster_options(side), usual)
        budget = self._number(f"{prefix}budget", "Points to spend", side.budget, MAX_POINTS)
        return SideForm(side, prefix, budget, rows, monster, self.fields.get(f"{prefix}bot", ""))

    def _preset(self, side: Side, prefix: str) -> Mapping[str, int] | None:
        """Returns the force that a tap on Ready-made, Empty or a saved list has just asked for."""
        if wanted := self.fields.get(f"{prefix}preset"):
            return side.force if wanted == "ready" else {"infantry": side.free_squads}
        names = {"": ""} | {key: kept.name for key, kept in self.force_lists.items()}
        key = self._option(f"{prefix}load", "force list", names, "")
        return self.force_lists[key].force if key else None

    def _choice(self, form: SideForm) -> Choice:
        army = {"force": form.force, "budget": form.budget} if form.side.has_army else {}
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
                    "rules": self.rules if self.rule_set else None,
                    **self._tracking_fields(),
                    "anyway": "anyway" in self.fields,
                }
            )

    def _tracking_fields(self) -> dict[str, object]:
        """Gives the set-up's fields for how much to track. A solo game has every model on the map."""
        typed = self.fields.get("tracking")
        typed = "map" if self.is_solo and typed != "board" else typed
        way = read_way(typed)
        fields: dict[str, object] = setup_for(way) if way else {"tracking": typed}
        is_deployed = typed in (None, "map", "board")
        return fields | {"deployment": self.fields.get("deployment", "auto")} if is_deployed else fields

    @cached_property
    def outcome(self) -> Lineup | str:
        """The line-up of the game that would start, or a message that says why none can."""
        try:
            with refuse_if_invalid("bad_setup"):
                return new_game.build_lineup(self.scenario, self.setup())
        except Refusal as refusal:
            return refusal.message

    @property
    def ground(self) -> BoardGeometry:
        house = self.rules.house
        return board_geometry(self.scenario.packed, house.town_block, house.blast_harms_scenery)

    def colour(self, side: Side) -> str:
        """Names the colour that a side has in the game, if it keeps its army or its lone monster."""
        alike = [each.id for each in in_colour_order(self.scenario) if each.has_army == side.has_army]
        return (ARMY_COLOURS if side.has_army else MONSTER_COLOURS)[alike.index(side.id)]

    def zone(self, side: Side) -> BaseGeometry:
        return zone_of(self.scenario.board.bounds, side)

    def caption_at(self, side: Side) -> Point:
        """Finds where to write a side's name on the map: at its start, but far enough in to fit."""
        bounds = self.scenario.board.bounds
        x, y = side.starts_at or bounds.point(side.edge, bounds.length_of(side.edge) / 2)
        if side.has_army:
            x, y = self.zone(side).centroid.coords[0]
        across, down = bounds.width / 8, bounds.width / 32
        return min(max(x, across), bounds.width - across), min(max(y, down), bounds.height - down)


def labels_of(entrant: LineupSide, lineup: Lineup) -> list[str]:
    """Lists the range of labels, such as H1–H6, for each kind of unit on a side."""
    units = new_game.before_deployment(lineup).units
    kinds = groupby(entrant.units, key=lambda unit: unit.kind)
    runs = [[units[unit.id].label for unit in alike] for _, alike in kinds]
    return [f"{first}–{rest[-1]}" if rest else first for first, *rest in runs]
