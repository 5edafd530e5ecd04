"""The data that only the Map view shows: what is drawn on the map, and which part of it matters now."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.games.ogre.rules import map_facts, monster
from assistant.games.ogre.rules.combat import gun_reach
from assistant.games.ogre.rules.movement.movement import move_left
from assistant.games.ogre.rules.setup import deployment
from assistant.games.ogre.rules.state import Crater, Model, Monster, State, owner_of, part_of
from assistant.games.ogre.ui.play.kind_counts import KindCount, count_by_kind
from assistant.games.ogre.ui.play.next_move import NextMove, next_move
from assistant.games.ogre.ui.play.off_the_map import tallied_sets
from assistant.games.ogre.ui.play.piece_views import PartView, PieceView, parts_of, piece_of
from assistant.games.ogre.ui.play.tasks.army_fire import FireTask
from assistant.games.ogre.ui.play.tasks.bot_order import BotOrderTask
from assistant.games.ogre.ui.play.tasks.breath import BreathTask
from assistant.games.ogre.ui.play.tasks.keypad import RangeEntryTask
from assistant.games.ogre.ui.play.tasks.missile_aim import BlastTemplateTask, LaunchTask
from assistant.games.ogre.ui.play.tasks.missile_flight import InterceptTask
from assistant.games.ogre.ui.play.tasks.overrun import OverrunTask
from assistant.games.ogre.ui.play.tasks.tape_placement import TapePlacementTask, model_to_place
from assistant.games.ogre.ui.play.tasks.task import Task
from assistant.games.ogre.ui.play.tasks.unit_move import UnitMoveTask
from assistant.geometry.plane import Point, rounded

# A circle on the table, as its centre and radius. It counts for nothing if the centre is not known.
Circle = tuple[Point | None, float]
CORE_RADIUS = 4


class MapView:
    def __init__(self, task: Task) -> None:
        self.task, self.state, self.draft = task, task.state, task.draft
        # The keypad for a range leaves the map as the task that it interrupts had it.
        self._shown = task.parent if isinstance(task, RangeEntryTask) else task

    @cached_property
    def blast(self) -> BlastTemplateTask | None:
        shown = self._shown.blast if isinstance(self._shown, BotOrderTask) else self._shown
        return shown if isinstance(shown, BlastTemplateTask) else None

    @cached_property
    def selected_model(self) -> Model | None:
        """The model whose position can be measured: the one being placed, last tapped or last picked."""
        if isinstance(self.task, TapePlacementTask):
            return self.task.model
        things = filter(None, (self.draft.focus, *reversed(self.draft.picked)))
        found = next(filter(None, (model_to_place(self.state, thing) for thing in things)), None)
        return self.state.model(found) if found else None

    @cached_property
    def unplaced(self) -> list[Model]:
        """The models in play that have no position, with monsters and Ogres first."""
        state = self.state
        lacking = (
            model for key, model in state.models.items() if not model.at and model_to_place(state, key)
        )
        return sorted(lacking, key=lambda model: not state.is_giant(model))

    @property
    def has_options(self) -> bool:
        """Whether the panel has seldom needed controls, which its More button opens."""
        task = self.task
        has_none = task.panel in ("no_positions", "bot_has_no_order", "recovery", "ended")
        return (
            task.folder == "panels"
            and self.state.tracking == "map"
            and not (has_none and not self.draft.focus)
        )

    @cached_property
    def measurable(self) -> list[str]:
        """What the players may want a range to: whatever is tapped, picked last, aimed at or in doubt."""
        draft, task = self.draft, self.task
        things = filter(None, (draft.focus, *draft.picked[-1:], draft.target, *task.to_measure))
        spans = () if isinstance(task, InterceptTask) else filter(None, map(task.range_of, things))
        return list(dict.fromkeys(span.thing for span in spans))

    @cached_property
    def near_the_blast(self) -> list[str]:
        """What the players can put in a ring of the blast: its victims, and what is tapped or off the map."""
        victims = (victim.id for victim in (self.blast.listed_victims if self.blast else ()))
        tapped = [owner_of(self.draft.focus)] if self.draft.focus else []
        others = [*tapped, *(model.id for model in self.unplaced), *self.state.structure_points]
        there = (
            each for each in others if each not in self.state.ground.blocks and self.state.is_on_board(each)
        )
        return list(dict.fromkeys((*victims, *there)))

    @cached_property
    def next_move(self) -> NextMove | None:
        """The later phase that a drag would move the game on to, if the side in play has finished."""
        draft = self.draft
        is_busy = draft.chosen_task or draft.pending or draft.planned_move.is_plotting
        can_end = isinstance(self.task, UnitMoveTask | FireTask | BreathTask) and not is_busy
        return next_move(self.state) if can_end else None

    @cached_property
    def next_movers(self) -> set[str]:
        return set(self.next_move.movers if self.next_move else ()) - set(self.task.highlights.draggable)

    def _pieces(self, things: Iterable[str]) -> list[PieceView]:
        return [piece_of(self.state, self.task.highlights, thing) for thing in things]

    def kinds(self, things: Iterable[str]) -> list[KindCount]:
        return count_by_kind(self.state, things)

    @cached_property
    def tally(self) -> list[tuple[KindCount, str]]:
        """The units off the map that could join it, which leaves out riders."""
        return tallied_sets(self.state, (unit for unit in self.task.units if not unit.rides))

    @cached_property
    def tallied_enemies(self) -> list[tuple[KindCount, str]]:
        return tallied_sets(self.state, (each for each in self.task.enemies if not isinstance(each, Monster)))

    def parts(self, ogre: str) -> list[PartView]:
        return parts_of(self.state, self.task.highlights, self.state.units[ogre])

    @cached_property
    def marked_blocks(self) -> list[PieceView]:
        highlights = self.task.highlights
        marked = {*self.state.ruins, *highlights.picked, *highlights.reach, highlights.target}
        return self._pieces(block for block in self.state.ground.blocks if block in marked)

    @cached_property
    def zone(self) -> BaseGeometry:
        """The area in which the armies set up."""
        return shapely.union_all(deployment.zones(self.state))

    @cached_property
    def lines_of_fire(self) -> list[tuple[Point, Point]]:
        highlights = self.task.highlights
        end = self._place_of(highlights.target) if highlights.target else None
        starts = (self._place_of(thing) for thing in highlights.picked if not part_of(thing))
        return [(start, end) for start in starts if start and end]

    def shape_of(self, model: Model) -> BaseGeometry:
        return map_facts.shape_of(self.state, model)

    def crater_turns(self, crater: Crater) -> int:
        feeders = self.state.monsters.values()
        return max((monster.feeding_turns_left(self.state, feeder, crater) for feeder in feeders), default=0)

    @cached_property
    def scene(self) -> str:
        """A key that changes with the phase or the task. Until it does, a player's own pan and zoom hold."""
        state = self.state
        shown = self._shown
        group = shown.chosen_group if isinstance(shown, BotOrderTask) else None
        return f"{state.turn} {state.side} {state.phase} {shown.side} {shown.panel}" + (
            f" {group.ids[0]}" if group else ""
        )

    @cached_property
    def action(self) -> tuple[Point, Point] | None:
        """Two corners of the part of the table that matters now, or None if all of it does."""
        circles = list(self._circles(self._shown))
        if self.next_move and self.next_movers:
            later = self.next_move.state
            circles += [self._reach_of(later, later.model(model)) for model in self.next_movers]
        return self._corners(circles)

    @cached_property
    def core(self) -> tuple[Point, Point] | None:
        """Two corners round a blast's centre or a volley's target, for a map too small to show the rest."""
        if self.blast:
            return self._corners([(self.blast.aimed.at, CORE_RADIUS)])
        target = self._shown.target if isinstance(self._shown, FireTask) and not self.next_movers else None
        return self._corners([(self._place_of(target), CORE_RADIUS)]) if target else None

    def _corners(self, circles: Iterable[Circle]) -> tuple[Point, Point] | None:
        known = [(at, radius) for at, radius in circles if at]
        if not known:
            return None
        west, north = (min(at[axis] - radius for at, radius in known) for axis in (0, 1))
        east, south = (max(at[axis] + radius for at, radius in known) for axis in (0, 1))
        clamp = self.state.bounds.clamp
        return rounded(clamp((west, north))), rounded(clamp((east, south)))

    def _place_of(self, thing: str) -> Point | None:
        state = self.state
        return (
            state.ground.centre_of(thing)
            if thing in state.ground.outlines
            else state.model(owner_of(thing)).at
        )

    def _around(self, things: Iterable[str | None]) -> list[Circle]:
        """Gives a circle for each thing, which holds the whole of a monster."""
        monsters = self.state.monsters
        return [
            (
                self._place_of(thing),
                map_facts.model_radius(self.state, monsters[thing]) if thing in monsters else 0,
            )
            for thing in things
            if thing
        ]

    @staticmethod
    def _reach_of(state: State, model: Model) -> Circle:
        """Gives the circle within which a model can move. A monster may enter anywhere along his edge."""
        if not isinstance(model, Monster):
            return model.at, move_left(state, model)
        if not model.has_entered:
            return model.at, max(state.bounds.width, state.bounds.height)
        return model.at, move_left(state, model) + state.species(model).breath_far_range

    def _circles(self, task: Task) -> Iterator[Circle]:
        state, highlights = self.state, task.highlights
        in_reach = [thing for thing, reach in highlights.reach.items() if reach in ("in", "measure")]
        match task:
            case BotOrderTask():
                paths = task.chosen_group.paths if task.chosen_group else task.paths
                yield from ((at, 2) for path in paths for at in path.route)
                yield from self._around((*highlights.picked, highlights.target))
                if task.blast or state.overrun:
                    yield from self._circles(task.manual)
            case UnitMoveTask():
                movers = [state.model(model) for model in highlights.draggable]
                yield from (self._reach_of(state, model) for model in movers)
                if any(not isinstance(model, Monster) for model in movers):
                    yield from self._around(enemy.id for enemy in task.enemies if state.is_giant(enemy))
            case FireTask():
                pairs = (
                    (unit.id, enemy.id)
                    for unit in (task.own_units if task.enemies[1:] else ())
                    if gun_reach.can_fire(state, unit)
                    for enemy in task.enemies
                    if gun_reach.unit_range_status(state, unit, enemy.id) in ("in", "measure")
                )
                engaged = {thing for pair in pairs for thing in pair}
                if not (engaged or in_reach):
                    engaged = {unit.id for unit in task.own_units}
                yield from self._around((*engaged, *in_reach, *highlights.picked, task.target))
            case BreathTask():
                yield task.monster.at, state.species(task.monster).breath_far_range
                yield from self._around((task.monster.id, *in_reach, task.target))
            case OverrunTask():
                yield from self._around(in_reach)
            case BlastTemplateTask() if task.aimed.at:
                yield task.aimed.at, state.rules.blast.rings[-1]
                if isinstance(task, LaunchTask):
                    yield from ((at, 0) for at in task.route)
                elif isinstance(task, InterceptTask):
                    yield from self._around(shooter.id for shooter in task.waiting)
