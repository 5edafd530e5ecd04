"""Everything that the play screen's templates read."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import get_args

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.engine.objections import Refusal
from assistant.engine.steps import Line
from assistant.games.ogre import deployment, facts, monster, movement, timing, turn, verdict
from assistant.games.ogre.rule_tables import RuleTable, rule_tables
from assistant.games.ogre.rule_text import RuleText, rule_texts
from assistant.games.ogre.rulebook import Terrain
from assistant.games.ogre.state import Crater, Phase, State, Unit
from assistant.geometry.plane import Point
from assistant.table import Entry, Tables, refusing_faults
from assistant.web.ogre.gestures import Reply
from assistant.web.ogre.pieces import Piece, figures, piece_of
from assistant.web.ogre.tasks import task_for
from assistant.web.ogre.tasks.missile import Templated
from assistant.web.ogre.tasks.task import Attempt

LOG_PAGE = 40
TERRAINS = [
    (terrain, "in the open" if terrain == "clear" else f"in {terrain}") for terrain in get_args(Terrain)
]


class Screen:
    phase_names = timing.PHASE_NAMES
    terrains = TERRAINS

    def __init__(self, tables: Tables, reply: Reply) -> None:
        self._tables = tables
        self.snapshot, self.draft, self.notice = reply.snapshot, reply.draft, reply.notice
        self.state: State = reply.snapshot.state
        self.task = task_for(self.state, self.draft)
        self.monster = self.task.monster
        self.species = self.state.species(self.monster)
        self.verdict = verdict.verdict_of(self.state)
        self.ending = verdict.ENDINGS[self.state.ending] if self.state.ending else None
        self.can_resume = verdict.can_resume(self.state)
        self.healable = monster.healable(self.state, self.monster)
        self.move_left = movement.move_left(self.state, self.monster)
        self.order = monster.describe_order(self.monster)
        self.template = self.task if isinstance(self.task, Templated) else None

    @cached_property
    def held(self) -> Attempt | None:
        """A waiting command that takes over the panel, because the task's own panel cannot show it."""
        held, own = self.draft.held, self.task.attempt
        if held is None:
            return None
        if own and own.command == held.command:
            question = own.preview.question
            return own if question and (question.start or self.task.folds_dice) else None
        try:
            with refusing_faults("bad_command"):
                command = self.snapshot.game.read_command(held.command)
        except Refusal:
            return None
        return Attempt(held.command, self.task.trying(command, held).preview)

    @cached_property
    def phases(self) -> list[Phase]:
        """Those of this side's turn that it can have."""
        state = self.state
        if state.phase == "setup" or state.ending:
            return []
        usual = ("move", "fire")
        return [
            phase
            for phase in turn.PHASES
            if phase in usual or phase == state.phase or turn.has_anything_to_do(state, phase)
        ]

    def pieces(self, things: Iterable[str]) -> list[Piece]:
        return [piece_of(self.state, self.task.marks, thing) for thing in things]

    def piece(self, thing: str) -> Piece:
        return piece_of(self.state, self.task.marks, thing)

    @cached_property
    def marked_blocks(self) -> list[Piece]:
        marks = self.task.marks
        marked = {*self.state.ruins, *marks.picked, *marks.reach, marks.target}
        return self.pieces(block for block in self.state.ground.blocks if block in marked)

    @cached_property
    def town_columns(self) -> list[list[Piece]]:
        columns = groupby(self.state.ground.blocks.values(), key=lambda block: block.column)
        return [self.pieces(block.id for block in blocks) for _, blocks in columns]

    @cached_property
    def zone(self) -> BaseGeometry:
        """Where the armies set up."""
        return shapely.union_all(deployment.zones(self.state))

    @cached_property
    def lines_of_fire(self) -> list[tuple[Point, Point]]:
        marks = self.task.marks
        end = self.piece(marks.target).at if marks.target else None
        return [(piece.at, end) for piece in self.pieces(marks.picked) if piece.at and end]

    @cached_property
    def side_names(self) -> list[tuple[str, str]]:
        return [(side.id, side.name) for side in self.state.scenario.sides]

    def about(self, unit: Unit) -> str:
        kind = self.state.kind(unit)
        ground = f" · {dict(TERRAINS)[self.task.terrain_of(unit.id)]}" if unit.at else ""
        return f"{kind.name}{', each squad' if kind.is_infantry else ''}: {figures(kind)}{ground}"

    def takes_cover(self, thing: str) -> bool:
        """Whether terrain can change an attack on it."""
        if thing in self.state.monsters:
            return self.state.rules.house.town_shelters_monster
        return thing not in self.state.ground.blocks

    def distance(self, thing: str) -> float | None:
        return facts.distance_from(self.state, self.monster.at, thing)

    def crater_turns(self, crater: Crater) -> int:
        return monster.feeding_turns_left(self.state, self.monster, crater)

    @cached_property
    def body_rows(self) -> list[tuple[int, int, int]]:
        """GZ-35: for each inch of Move, how many boxes it has and how many of them are filled."""
        size, most = self.species.body_per_inch, self.species.body
        return [
            (move, min(size, most - below), max(0, self.monster.body - below))
            for move, below in enumerate(range(0, most, size), start=1)
        ]

    @cached_property
    def log(self) -> list[Entry]:
        return self._tables.history(self.snapshot.id, LOG_PAGE, self.draft.log_until)[::-1]

    @cached_property
    def earlier(self) -> int | None:
        """The step that the log's next page starts from."""
        return self.log[-1].number - 1 if self.log[-1].number else None

    @cached_property
    def rule(self) -> RuleText | None:
        return rule_texts().get(self.draft.rule or "")

    @cached_property
    def rule_tables(self) -> list[RuleTable]:
        return rule_tables(self.state.rules, self.state.scenario.victory).get(self.draft.rule or "", [])

    @cached_property
    def last_action(self) -> str:
        if self.snapshot.undone:
            return f"Undone: {self.snapshot.undone.lines[0].text}"
        return _in_brief([line for line in self.snapshot.last.lines if line.kind != "chore"])

    @cached_property
    def chores(self) -> str:
        lines = () if self.snapshot.undone else self.snapshot.last.lines
        return " ".join(line.text for line in lines if line.kind == "chore")


def _in_brief(lines: list[Line]) -> str:
    """A long step is told by its first line and its consequences; the log has the rest."""
    if len(lines) <= 4:
        return " ".join(line.text for line in lines)
    consequences = [line for line in lines[1:] if line.kind != "action"] or lines[-1:]
    return " ".join(line.text for line in (lines[0], *consequences))
