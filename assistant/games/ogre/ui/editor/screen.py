"""The data that the editor's templates show about a scenario."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.engine.formatting import percent
from assistant.engine.settings import Setting
from assistant.engine.text import inches, say
from assistant.games.ogre.migrations import with_released_winners
from assistant.games.ogre.rules.board import tokyo_checks
from assistant.games.ogre.rules.board.layout import TerrainPieceKind
from assistant.games.ogre.rules.board.layout_styles import STYLES
from assistant.games.ogre.rules.rulebook.settings import label_for
from assistant.games.ogre.rules.rulebook.stats import KIND_GROUPS
from assistant.games.ogre.rules.setup.auto_deploy import zone_of
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.forces import ForceCost, price_force
from assistant.games.ogre.rules.setup.lineup import rules_for
from assistant.games.ogre.rules.setup.new_game import scenario_room_warnings
from assistant.games.ogre.rules.setup.scenario import BuyPermission, FixedUnit, Side
from assistant.games.ogre.rules.victory import conditions
from assistant.games.ogre.rules.victory.scoring import USUAL_PRICES
from assistant.games.ogre.rules.victory.side_goals import winner_warnings
from assistant.games.ogre.ui.editor.kind_edits import kind_figures
from assistant.games.ogre.ui.editor.map_edits import LINE_TOOLS, box_measures, pen_of
from assistant.games.ogre.ui.editor.map_items import MapItem, map_items
from assistant.games.ogre.ui.editor.victory_edits import subjects_of
from assistant.games.ogre.ui.editor.working_copy import EditorView, WorkingCopy
from assistant.games.ogre.ui.library.lookups import force_lists, library_monsters, library_units
from assistant.geometry.outlines import place_shape
from assistant.geometry.plane import EDGES, INWARD, Point

Choices = list[tuple[object, str]]


@dataclass(frozen=True, slots=True)
class SideMarker:
    """A side's zone, forward limit or monster on the map."""

    side: Side
    shape: BaseGeometry
    at: Point


class EditorScreen:
    edges, extras, counts_models = EDGES, get_args(BuyPermission), conditions.COUNTS_MODELS
    line_kinds = tuple(kind for kind in get_args(TerrainPieceKind) if kind in LINE_TOOLS)
    area_kinds = tuple(kind for kind in get_args(TerrainPieceKind) if kind not in LINE_TOOLS)

    def __init__(self, work: WorkingCopy, view: EditorView) -> None:
        self.work, self.scenario, self.view = work, work.scenario, view
        self.rules = rules_for(self.scenario, Setup())
        self.map_items = map_items(work)
        self.selected: MapItem | None = self.map_items.get(view.selected or "")
        self.side = self.scenario.sides[view.side]
        self.pen = pen_of(view.tool, view.pen)
        self.draws_lines = view.tool in LINE_TOOLS
        self.styles = [(key, style.name) for key, style in STYLES.items()]

    @staticmethod
    def titled(names: Iterable[str]) -> Choices:
        return [(name, name.capitalize()) for name in names]

    @staticmethod
    def name_and_place(name: str, at: Point) -> str:
        return say("{}, at {} {}", name, inches(at[0]), inches(at[1]))

    @property
    def item_choices(self) -> Choices:
        """The items on the map that can be selected, with the topmost first."""
        return [
            (path, self.name_and_place(item.name, item.box[:2]))
            for path, item in reversed(self.map_items.items())
        ]

    @property
    def measure_choices(self) -> Choices:
        return [(measure, words) for measure, (_, words) in conditions.MEASURES.items()]

    @property
    def objective_choices(self) -> Choices:
        return (
            [(objective.name, objective.name) for objective in self.work.victory.figures]
            if self.work.victory
            else []
        )

    @cached_property
    def library_kinds(self) -> dict[str, dict[str, Any]]:
        return library_units()

    @cached_property
    def kind_names(self) -> dict[str, str]:
        """The names of the table's kinds of unit, of the library's, and of the groups of kinds."""
        others = {
            key: kind["name"] for key, kind in self.library_kinds.items() if key not in self.rules.units
        }
        return self.rules.unit_names | others | KIND_GROUPS

    def kinds_besides(self, chosen: Collection[str] = (), with_groups: bool = False) -> Choices:
        left_out = {*chosen, *(() if with_groups else KIND_GROUPS)}
        return [(key, name) for key, name in self.kind_names.items() if key not in left_out]

    def changed_figures(self, kind: str) -> list[tuple[str, Setting]]:
        return [(key, setting) for key, setting in kind_figures().items() if key in self.scenario.units[kind]]

    def unchanged_figures(self, kind: str) -> Choices:
        return [
            (key, each.label) for key, each in kind_figures().items() if key not in self.scenario.units[kind]
        ]

    @staticmethod
    def figure_choices(setting: Setting) -> Choices:
        return [(choice, label_for(str(choice))) for choice in setting.choices]

    @staticmethod
    def scores_scenery(side: Side) -> bool:
        return any(getattr(side.score, key) for key in USUAL_PRICES)

    def faces_a_monster(self, side: Side) -> bool:
        teams = self.scenario.teams
        enemies = (each for each in self.scenario.sides if teams[each.id] != teams[side.id])
        return any(each.monster or each.more_monsters for each in enemies)

    @property
    def sides_with_no_price_on_a_monster(self) -> list[str]:
        """The names of the sides that must win by score, but would score nothing for harming a monster."""
        teams, sides = self.scenario.teams, self.scenario.sides
        paid = {teams[side.id] for side in sides if side.score.monster_body}
        unpaid = [side.name for side in sides if self.faces_a_monster(side) and teams[side.id] not in paid]
        return unpaid if self.work.victory and self.work.victory.by_score else []

    @cached_property
    def ignored_sides(self) -> list[str]:
        """The names of the sides that the victory conditions ignore, if they mention any side at all."""
        victory = self.work.victory
        subjects = {each.of for each in victory.figures} if victory and not victory.by_score else set()
        left_out = [
            side.name for side in self.scenario.sides if not subjects & ({side.id, side.team} - {None})
        ]
        return left_out if len(left_out) < len(self.scenario.sides) else []

    @cached_property
    def board_problems(self) -> list[tokyo_checks.BoardProblem]:
        """The ways in which the board breaks GZ-30, if it is being checked as a Tokyo board."""
        return (
            tokyo_checks.board_problems(self.scenario.board, self.work.ground) if self.view.is_tokyo else []
        )

    @property
    def box_measures(self) -> dict[str, float]:
        return box_measures(self.selected.box) if self.selected else {}

    def zones(self) -> Iterator[SideMarker]:
        bounds = self.scenario.board.bounds
        for side in (side for side in self.scenario.sides if side.has_army):
            shape = zone_of(bounds, side)
            west, _, east, south = shape.bounds
            yield SideMarker(side, shape, ((west + east) / 2, min(south, bounds.height - 2)))

    def forward_limits(self) -> Iterator[SideMarker]:
        """Yields the line beyond which each side may set up only so much strength (OB-8)."""
        bounds = self.scenario.board.bounds
        for side in self.scenario.sides:
            if side.forward_limit:
                length, depth = bounds.length_of(side.edge), side.forward_limit.rear_zone
                start, middle, end = (
                    bounds.clamp(bounds.point(side.edge, along, depth)) for along in (0, length / 2, length)
                )
                yield SideMarker(side, shapely.LineString([start, end]), middle)

    def monsters(self) -> Iterator[SideMarker]:
        bounds = self.scenario.board.bounds
        for edge in EDGES:
            entering = [
                (side, kind, None if index else side.starts_at)
                for side in self.scenario.sides
                for index, kind in enumerate((side.monster, *side.more_monsters))
                if kind and side.edge == edge
            ]
            for number, (side, kind, start) in enumerate(entering, start=1):
                at = start or bounds.point(edge, bounds.length_of(edge) * number / (len(entering) + 1), 2.5)
                yield SideMarker(side, place_shape(self.work.monsters[kind].shape, at, INWARD[edge]), at)

    @property
    def monster_choices(self) -> Choices:
        monsters = library_monsters() | self.work.monsters
        return [(None, "None"), *((key, kind.name) for key, kind in monsters.items())]

    def has_newer_monster(self, monster: str) -> bool:
        """Tells whether the library's version of a monster differs from the scenario's copy."""
        return library_monsters().get(monster) not in (None, self.work.monsters[monster])

    @property
    def team_choices(self) -> Choices:
        teams = dict.fromkeys(["A", "B", *(side.team for side in self.scenario.sides if side.team)])
        return [(None, "No allies"), *((team, f"Team {team}") for team in teams)]

    @property
    def share_choices(self) -> Choices:
        return [(share, percent(share)) for share in sorted({0, 0.25, 0.5, 0.75, 1, self.side.missile_share})]

    @property
    def standing_kinds(self) -> Choices:
        units = self.rules.units.items()
        return self.kinds_besides([key for key, kind in units if kind.is_off_board or kind.arms_train])

    def riders_for(self, model: FixedUnit) -> Choices:
        """Lists the further kinds that could start aboard a fixed model."""
        units = self.rules.units
        barred = [key for key, kind in units.items() if not self.rules.can_ride(kind, units[model.kind])]
        return self.kinds_besides([*barred, *model.aboard]) if len(barred) < len(units) else []

    @property
    def speed_choices(self) -> Choices:
        trains = self.rules.trains
        return [
            (most, say("{} to {}", inches(trains.least_at(most)), inches(most))) for most in trains.speeds
        ]

    @property
    def saved_forces(self) -> Choices:
        return [(saved.force, saved.name) for saved in force_lists().values()]

    @property
    def bill(self) -> ForceCost:
        side = self.side
        return price_force(self.rules, side, side.force, side.points_to_spend, side.armour_units is not None)

    @property
    def _winners(self) -> dict[str, str]:
        sides = subjects_of(self.scenario, "in_play")
        return sides | {conditions.NOBODY: sides.get(conditions.NOBODY, "Nobody (a draw)")}

    def winner_choices(self, verdict: conditions.VerdictRule) -> Choices:
        winners, stated = self._winners, verdict.winner
        missing = [] if stated in (None, *winners) else [(stated, f"{stated} (missing)")]
        return [(None, "Not stated"), *missing, *winners.items()]

    def rung_winner_choices(self, rung: str) -> Choices:
        """Lists the winners for a ladder entry that has no verdict. Each value is a new verdict list."""
        verdicts = self.work.data()["victory"]["verdicts"]
        return [([*verdicts, {"name": rung, "winner": key}], name) for key, name in self._winners.items()]

    @property
    def winner_warnings(self) -> list[str]:
        return winner_warnings(self.scenario, self.work.victory)

    @cached_property
    def room_warnings(self) -> list[str]:
        return scenario_room_warnings(self.scenario)

    @property
    def with_usual_winners(self) -> list[dict[str, object]] | None:
        """The verdicts with their missing winners filled in, if they come from a built-in scenario."""
        victory = self.work.victory
        if victory is None or (stated := with_released_winners(self.scenario, victory)) == victory:
            return None
        return [verdict.model_dump(mode="json") for verdict in stated.verdicts]

    def subject_choices(self, objective: conditions.Objective) -> Choices:
        subjects = subjects_of(self.scenario, objective.measure)
        missing = [] if objective.of in subjects else [(objective.of, f"{objective.of} (missing)")]
        return [*missing, *subjects.items()]
