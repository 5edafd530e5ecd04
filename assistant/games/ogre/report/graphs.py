"""Builds the battle report's graphs of score, body, energy, forces and objectives at the end of each turn."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from assistant.games.ogre.report.earlier_states import comparable
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.victory.progress import objective_status, points_of, surviving_units
from assistant.games.ogre.rules.victory.team_scores import team_scores
from assistant.geometry.plane import Point

STYLES = 4


@dataclass(frozen=True, slots=True)
class Series:
    """One line of a graph. `style` numbers its colour or dashes. As a rule it is that of its side."""

    name: str
    style: int
    values: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Graph:
    """A graph over the turns. Its coordinates run from 0 to 1, rightward and upward."""

    title: str
    turns: tuple[int, ...]
    series: tuple[Series, ...]

    @property
    def levels(self) -> range:
        top = math.ceil(max(1, *(max(each.values) for each in self.series)))
        step = _round_step(top / 5)
        return range(0, top + step, step)

    @property
    def ticks(self) -> range:
        return range(0, self.turns[-1] + 1, _round_step(self.turns[-1] / 8))

    def x_of(self, turn: int) -> float:
        return turn / self.turns[-1]

    def points(self, series: Series) -> list[Point]:
        top = self.levels[-1]
        return [(self.x_of(turn), value / top) for turn, value in zip(self.turns, series.values, strict=True)]


def _round_step(least: float) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def graph_values(state: State, end: State) -> Iterator[tuple[str, str, int, float]]:
    """Yields the graph's title, and the line's name, style and value, for each point that a state adds."""
    priced, rules = comparable(state, end), end.rules
    styles = {side.id: style for style, side in enumerate(state.scenario.sides)}
    for team in team_scores(state):
        yield "Score", team.name, styles[team.side], team.points
    has_one_each = len({monster.side for monster in end.monsters.values()}) == len(end.monsters)
    for index, monster in enumerate(priced.monsters.values()):
        graph, style = (0, styles[monster.side]) if has_one_each else divmod(index, STYLES)
        number = f" ({graph + 1})" if graph else ""
        yield f"Body{number}", end.name(monster.id), style, monster.body
        yield f"Energy{number}", end.name(monster.id), style, monster.energy
    for side in state.scenario.sides:
        kept = surviving_units(priced, side.id)
        yield "Points left", side.name, styles[side.id], points_of(rules, kept)
        yield "Ogres’ treads", side.name, styles[side.id], sum(unit.treads for unit in kept)
    objectives = state.scenario.victory.figures if state.scenario.victory else ()
    places = [each for each in objectives if each.measure in ("town", "structure")]
    for style, place in enumerate(places[:STYLES]):
        status = objective_status(state, place)
        yield "Still standing, %", place.name, style, max(status.percent, min(status.left, 1))


def build_graphs(turns: Sequence[int], states: Sequence[State]) -> tuple[Graph, ...]:
    """Builds the graphs, with no line for what a side never had. Before the first turn there are none."""
    values: dict[str, dict[int, list[float]]] = {}
    names = {}
    for index, state in enumerate(states if len(states) > 1 else ()):
        for title, name, style, value in graph_values(state, states[-1]):
            values.setdefault(title, {}).setdefault(style, [0.0] * len(states))[index] = value
            names[title, style] = name
    graphs = []
    for title, lines in values.items():
        if series := tuple(Series(names[title, n], n, tuple(line)) for n, line in lines.items() if any(line)):
            graphs.append(Graph(title, tuple(turns), series))
    return tuple(graphs)
