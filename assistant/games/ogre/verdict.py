"""GZ-32: how the game ends, and who has won."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from assistant.engine.objections import Objection, Refusal
from assistant.engine.steps import Step
from assistant.engine.values import Value
from assistant.games.ogre.ogres import worth
from assistant.games.ogre.rule import Rule, Rules
from assistant.games.ogre.rulebook import Rulebook
from assistant.games.ogre.state import Ending, State, Unit

ENDINGS: dict[Ending, str] = {
    "killed": "The monster is dead.",
    "left": "The monster has left the board.",
    "decided": "The battle is decided.",
    "called": "The players called the game.",
    "turn_limit": "The last turn has been played.",
    "unopposed": "Nothing can stop the monster, so the reactor and the town count as lost.",
}


class EndGame(Value):
    type: Literal["end_game"] = "end_game"
    how: Literal["called", "unopposed"] = "called"


class Resume(Value):
    type: Literal["resume"] = "resume"


@dataclass(frozen=True, slots=True)
class Figure:
    """One of the three things that the defenders try to keep."""

    left: int
    whole: int
    is_kept: bool

    @property
    def percent(self) -> int:
        """Rounded down, so that 74.9% never reads as the 75% that it misses."""
        return min(100, 100 * self.left // self.whole) if self.whole else 100


@dataclass(frozen=True, slots=True)
class Verdict:
    """`before_kill` is the table's verdict, which the monster's death then moves to `name`."""

    name: str
    before_kill: str
    structure: Figure
    town: Figure
    force: Figure


def points_of(rules: Rulebook, units: Iterable[Unit]) -> int:
    """Cruise missiles are left out."""
    return sum(worth(rules, unit) for unit in units)


def _is_share(left: int, whole: int, share: float) -> bool:
    """By division, since in floats 0.55 × 100 is more than 55."""
    return not whole or left / whole >= share


def verdict_of(state: State) -> Verdict:
    """The verdict if the game ended now."""
    victory, is_unopposed = state.scenario.victory, state.ending == "unopposed"
    points = state.structure_points[victory.structure]
    whole = state.ground.structures[victory.structure].structure_points
    structure = Figure(points, whole, points > 0 and not is_unopposed)
    blocks = len(state.ground.town)
    standing = blocks - sum(state.ruins.get(block) == "rubble" for block in state.ground.town)
    town = Figure(standing, blocks, _is_share(standing, blocks, victory.town_share) and not is_unopposed)
    own = (unit for unit in state.units.values() if unit.side == victory.defender)
    kept = points_of(state.rules, (unit for unit in own if unit.status in ("active", "left")))
    force = Figure(
        kept,
        state.fielded[victory.defender],
        _is_share(kept, state.fielded[victory.defender], victory.force_share),
    )
    name = (victory.force_kept if force.is_kept else victory.force_lost)[structure.is_kept + town.is_kept]
    steps = victory.kill_steps if any(monster.is_dead for monster in state.monsters.values()) else 0
    rung = min(victory.ladder.index(name) + steps, len(victory.ladder) - 1)
    return Verdict(victory.ladder[rung], name, structure, town, force)


def finish(state: State, ending: Ending, step: Step) -> State:
    state = replace(state, ending=ending, overrun=None, flight=None, halted={})
    step.note(f"{ENDINGS[ending]} {verdict_of(state).name}.", "GZ-32")
    return state


def settle(state: State, step: Step) -> State:
    """The game ends when he dies or leaves, and goes on if a correction brings him back."""
    monsters = state.monsters.values()
    if monsters and not any(monster.is_active for monster in monsters):
        ending: Ending = "killed" if any(monster.is_dead for monster in monsters) else "left"
        return state if state.ending == ending else finish(state, ending, step)
    return replace(state, ending=None) if state.ending in ("killed", "left") else state


def is_unopposed(state: State) -> bool:
    return not state.flight and not any(
        unit.has_missile or state.kind(unit).attack or state.kind(unit).overrun_attack
        for unit in state.units.values()
        if unit.is_active and unit.side == state.scenario.victory.defender
    )


def end_objections(state: State, command: EndGame) -> Iterator[Objection]:
    if state.ending:
        raise Refusal("game_over", "The game is over already.")
    if command.how == "unopposed" and not is_unopposed(state):
        yield Objection("still_opposed", "GZ-32", "A unit or a missile can still harm him.")


def end_game(state: State, command: EndGame, step: Step) -> State:
    step.log("The game ends.", "GZ-32")
    return finish(state, command.how, step)


def can_resume(state: State) -> bool:
    return state.ending in ("called", "unopposed")


def resume(state: State, command: Resume, step: Step) -> State:
    if not can_resume(state):
        raise Refusal("cannot_resume", "Only a game that the players ended can be resumed.")
    step.log("The game goes on.", "GZ-32")
    return replace(state, ending=None)


RULES: Rules = {EndGame: Rule(end_game, end_objections), Resume: Rule(resume)}
