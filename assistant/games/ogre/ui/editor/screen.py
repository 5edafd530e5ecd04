"""The data that the editor's templates show about a scenario."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from shapely.geometry.base import BaseGeometry

from assistant.engine.formatting import percent
from assistant.engine.text import inches, say
from assistant.games.ogre.migrations import with_released_winners
from assistant.games.ogre.rules.board import tokyo_checks
from assistant.games.ogre.rules.board.layout import TerrainPieceKind
from assistant.games.ogre.rules.board.layout_styles import STYLES
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.setup.auto_deploy import zone_of
from assistant.games.ogre.rules.setup.forces import ForceCost, price_force
from assistant.games.ogre.rules.setup.new_game import scenario_room_warnings
from assistant.games.ogre.rules.setup.scenario import BuyPermission, Side
from assistant.games.ogre.rules.victory import conditions
from assistant.games.ogre.rules.victory.side_goals import winner_warnings
from assistant.games.ogre.ui.editor.map_edits import LINE_TOOLS, box_measures, pen_of
from assistant.games.ogre.ui.editor.map_items import MapItem, map_items
from assistant.games.ogre.ui.editor.victory_edits import subjects_of
from assistant.games.ogre.ui.editor.working_copy import EditorView, WorkingCopy
from assistant.games.ogre.ui.library.lookups import force_lists, library_monsters
from assistant.geometry.outlines import place_shape
from assistant.geometry.plane import EDGES, INWARD, Point

Choices = list[tuple[object, str]]


@dataclass(frozen=True, slots=True)
class SideMarker:
    """A side's zone or monster on the map."""

    side: Side
    shape: BaseGeometry
    at: Point


class EditorScreen:
    edges, extras, counts_models = EDGES, get_args(BuyPermission), conditions.COUNTS_MODELS
    line_kinds = tuple(kind for kind in get_args(TerrainPieceKind) if kind in LINE_TOOLS)
    area_kinds = tuple(kind for kind in get_args(TerrainPieceKind) if kind not in LINE_TOOLS)

    def __init__(self, work: WorkingCopy, view: EditorView) -> None:
        self.work, self.scenario, self.view = work, work.scenario, view
        self.rules = standard_rulebook()
        self.map_items = map_items(work)
        self.selected: MapItem | None = self.map_items.get(view.selected or "")
        self.side = self.scenario.sides[view.side]
        self.pen = pen_of(view.tool, view.pen)
        self.draws_lines = view.tool in LINE_TOOLS
        self.styles = [(key, style.name) for key, style in STYLES.items()]

    @staticmethod
    def titled(names: Iterable[str]) -> Choices:
        return [(name, name.capitalize()) for name in names]

    @property
    def item_choices(self) -> Choices:
        """The items on the map that can be selected, with the topmost first."""
        return [
            (path, say("{}, at {} {}", item.name, inches(item.box[0]), inches(item.box[1])))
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

    @property
    def counted_kinds(self) -> Choices:
        return [(key, kind.name) for key, kind in self.rules.units.items()]

    @cached_property
    def ignored_sides(self) -> list[str]:
        """The names of the sides that the victory conditions ignore, if they mention any side at all."""
        subjects = {objective.of for objective in self.work.victory.figures} if self.work.victory else set()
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

    def monsters(self) -> Iterator[SideMarker]:
        bounds = self.scenario.board.bounds
        for side in self.scenario.sides:
            if side.monster:
                entering = [each for each in self.scenario.sides if each.monster and each.edge == side.edge]
                along = bounds.length_of(side.edge) * (entering.index(side) + 1) / (len(entering) + 1)
                at = side.starts_at or bounds.point(side.edge, along, 2.5)
                shape = place_shape(self.work.monsters[side.monster].shape, at, INWARD[side.edge])
                yield SideMarker(side, shape, at)

    @property
    def monster_choices(self) -> Choices:
        monsters = library_monsters() | self.work.monsters
        return [(None, "None"), *((key, kind.name) for key, kind in monsters.items())]

    @property
    def has_newer_monster(self) -> bool:
        """Whether the library's version of the side's monster differs from the scenario's copy."""
        monster = self.side.monster
        return bool(monster and library_monsters().get(monster) not in (None, self.work.monsters[monster]))

    @property
    def team_choices(self) -> Choices:
        teams = dict.fromkeys(["A", "B", *(side.team for side in self.scenario.sides if side.team)])
        return [(None, "No allies"), *((team, f"Team {team}") for team in teams)]

    @property
    def share_choices(self) -> Choices:
        return [(share, percent(share)) for share in sorted({0, 0.25, 0.5, 0.75, 1, self.side.missile_share})]

    @property
    def kind_choices(self) -> Choices:
        return [(key, kind.name) for key, kind in self.rules.units.items() if not kind.is_off_board]

    @property
    def larger_forces(self) -> Choices:
        """The options of the "Add a kind of unit" menu. Each value is the side's force with one such unit."""
        force = self.side.force
        return [(force | {key: 1}, kind.name) for key, kind in self.rules.units.items() if key not in force]

    @property
    def saved_forces(self) -> Choices:
        return [(saved.force, saved.name) for saved in force_lists().values()]

    @property
    def bill(self) -> ForceCost:
        return price_force(self.rules, self.side, self.side.force, self.side.budget)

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
