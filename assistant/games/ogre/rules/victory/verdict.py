"""GZ-32: how the game ends, and who has won."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules.combat.weapons import weapons_of
from assistant.games.ogre.rules.ogre_status import is_armed
from assistant.games.ogre.rules.setup.reserves import yet_to_come
from assistant.games.ogre.rules.state import Ending, Monster, State, Unit
from assistant.games.ogre.rules.victory import score
from assistant.games.ogre.rules.victory.conditions import Measure, Victory
from assistant.games.ogre.rules.victory.progress import ObjectiveStatus, objective_status
from assistant.games.ogre.rules.victory.side_goals import DRAW, score_verdict
from assistant.games.ogre.rules.victory.victory_tables import rule_of

STILL_OPPOSED = ObjectionCode("still_opposed", "A unit or a missile can still harm the monster.")
CANNOT_RESUME = RefusalCode("cannot_resume", "Only a game that the players ended can be resumed.")
GAME_OVER_REFUSAL = RefusalCode("game_over", "The game has ended already.")
NO_SUCH_ENDING = RefusalCode("no_such_ending", "The scenario has no ending for an unopposed monster.")

ENDINGS: dict[Ending, str] = {
    "killed": "The monster is dead.",
    "left": "The monster has left the board.",
    "decided": "The battle is decided.",
    "called": "The players ended the game.",
    "turn_limit": "The last turn has been played.",
    "unopposed": "Nothing can stop the monster, so everything that he came to destroy counts as lost.",
}


@dataclass(frozen=True, slots=True)
class Verdict:
    """A game's result. `unshifted` is the first verdict that holds, which the shifts then move to `name`."""

    name: str
    unshifted: str
    objectives: tuple[ObjectiveStatus, ...]

    def first(self, measure: Measure) -> ObjectiveStatus | None:
        return next((each for each in self.objectives if each.objective.measure == measure), None)

    @property
    def in_brief(self) -> str:
        """Writes the objectives' status in a line. A monster's body is shown only if there is no other."""
        others = [each for each in self.objectives if each.objective.measure != "body"]
        return " · ".join(each.in_brief for each in others or self.objectives)

    @property
    def town(self) -> ObjectiveStatus | None:
        return self.first("town")

    @property
    def force(self) -> ObjectiveStatus | None:
        return self.first("force")


def verdict_of(state: State) -> Verdict | None:
    """Gives the verdict as if the game ended now, or None if the scenario has no victory conditions."""
    victory = state.scenario.victory
    if victory is None:
        return None
    forfeit = victory.unopposed if state.ending == "unopposed" else ()
    statuses = tuple(objective_status(state, each, each.name in forfeit) for each in victory.figures)
    if victory.by_score:
        name = _verdict_by_score(state, victory)
        return Verdict(name, name, statuses)
    kept = {each.objective.name for each in statuses if each.is_kept}
    return Verdict(victory.verdict(kept), victory.unshifted(kept), statuses)


def _verdict_by_score(state: State, victory: Victory) -> str:
    points = score.scores(state)
    leader = max(points, key=points.__getitem__)
    if (lead := score.lead_of(state, leader)) < victory.marginal_lead:
        return DRAW
    return score_verdict(state.scenario, leader, is_decisive=lead >= victory.decisive_lead)


def turn_limit(state: State) -> int | None:
    """Gives the scenario's last turn, or else the house rules'. With no victory conditions it is None."""
    victory = state.scenario.victory
    return None if victory is None else victory.turn_limit or state.rules.house.turn_limit


def _victory_rule(state: State) -> str:
    return rule_of(state.scenario.victory) if state.scenario.victory else "GZ-33"


def finish(state: State, ending: Ending, step: Step) -> State:
    state = replace(state, ending=ending, overrun=None, flight=None, halted={})
    verdict = verdict_of(state)
    step.note(f"{ENDINGS[ending]} {verdict.name}." if verdict else ENDINGS[ending], _victory_rule(state))
    return state


def _leading_monsters(state: State) -> list[Monster]:
    """Lists the monsters that the scenario's endings are about, which leaves out any added to an army."""
    sides = {side.id for side in state.scenario.sides if side.monster}
    return [monster for monster in state.monsters.values() if monster.side in sides]


def _has_one_team_left(state: State) -> bool:
    """OB-7: tells whether at most one team has any models, and can score no more by leaving."""
    teams = state.scenario.teams
    units = [unit for unit in state.units.values() if unit.is_active and not state.kind(unit).is_off_board]
    waiting = {side for side in teams if state.reserves and yet_to_come(state, side)}
    sides = {
        *(unit.side for unit in units),
        *(m.side for m in state.monsters.values() if m.is_active),
        *waiting,
    }
    if len({teams[side] for side in sides}) > 1:
        return False
    can_exit = any(state.scenario.side(side).score.exits for side in waiting)
    return not (can_exit or any(score.exit_points(state, unit, state.turn) for unit in units))


def _ending_due(state: State, victory: Victory) -> Ending | None:
    monsters = _leading_monsters(state)
    if victory.ends_with_monsters and monsters and not any(monster.is_active for monster in monsters):
        return "killed" if any(monster.is_dead for monster in monsters) else "left"
    if victory.ends_with_a_side and state.phase != "setup" and _has_one_team_left(state):
        return "decided"
    named = {name for condition in victory.ends for name in (*condition.kept, *condition.lost)}
    objectives = (objective for objective in victory.figures if objective.name in named)
    kept = {objective.name for objective in objectives if objective_status(state, objective).is_kept}
    return "decided" if any(condition.holds(kept) for condition in victory.ends) else None


def update_ending(state: State, step: Step) -> State:
    """Ends the game when its scenario says so, and reopens it if a correction undoes the cause."""
    victory = state.scenario.victory
    if victory and (ending := _ending_due(state, victory)):
        return state if state.ending == ending else finish(state, ending, step)
    if state.ending not in ("killed", "left", "decided"):
        return state
    step.note("The game goes on.", _victory_rule(state))
    return replace(state, ending=None)


def _can_harm_monster(state: State, unit: Unit) -> bool:
    """Tells whether a unit can still hurt a monster. An Ogre's ram counts, but not AP guns (GZ-5, GZ-18)."""
    kind = state.kind(unit)
    if not kind.is_ogre:
        return is_armed(state.rules, unit)
    can_ram = unit.treads and kind.ram_damage and not unit.travel.is_stuck
    guns = (gun for gun in weapons_of(state, unit) if not gun.is_antipersonnel)
    return bool(can_ram) or any(guns)


def is_unopposed(state: State) -> bool:
    """Tells whether the scenario lets a monster end the game, now that nothing can harm him."""
    victory = state.scenario.victory
    if victory is None or not victory.unopposed or state.flight:
        return False
    monsters = {monster.side for monster in state.monsters.values() if monster.is_active}
    armed = {unit.side for unit in state.units.values() if unit.is_active and _can_harm_monster(state, unit)}
    leading = {monster.side for monster in _leading_monsters(state) if monster.is_active}
    return any(all(state.are_allies(side, other) for other in armed | monsters) for side in leading)


class EndGame(FrozenModel):
    """Ends the game as `called` (the default) or `unopposed` (GZ-32)."""

    type: Literal["end_game"] = "end_game"
    how: Literal["called", "unopposed"] = "called"


def end_objections(state: State, command: EndGame) -> Iterator[Objection]:
    if state.ending:
        raise GAME_OVER_REFUSAL("The game is over already.")
    if command.how == "unopposed" and not is_unopposed(state):
        victory = state.scenario.victory
        if victory is None or not victory.unopposed:
            raise NO_SUCH_ENDING("This scenario has no ending for an unopposed monster.")
        yield STILL_OPPOSED("GZ-32", "A unit or a missile can still harm him.")


@rule_for(EndGame, end_objections)
def end_game(state: State, command: EndGame, step: Step) -> State:
    step.log("end", "The game ends.", _victory_rule(state))
    return finish(state, command.how, step)


class Resume(FrozenModel):
    """Goes on with a game that `end_game` ended."""

    type: Literal["resume"] = "resume"


def can_resume(state: State) -> bool:
    return state.ending in ("called", "unopposed")


@rule_for(Resume)
def resume(state: State, command: Resume, step: Step) -> State:
    if not can_resume(state):
        raise CANNOT_RESUME("Only a game that the players ended can be resumed.")
    step.log("resume", "The game goes on.", _victory_rule(state))
    return replace(state, ending=None)


def reopen_game(state: State, step: Step) -> State:
    """Reopens a game that was called or ran out of turns, after the players set the turn by hand."""
    if not (can_resume(state) or state.ending == "turn_limit"):
        return state
    step.note("The game goes on.", _victory_rule(state))
    return replace(state, ending=None)


def note_still_over(before: State, after: State, ending: Ending, step: Step) -> None:
    """Tells the players that setting the turn by hand has not reopened the game."""
    is_changed = (before.turn, before.side, before.phase) != (after.turn, after.side, after.phase)
    if is_changed and not before.phase == after.phase == "setup":
        step.note(f"The game is still over. {ENDINGS[ending]}", _victory_rule(after))
