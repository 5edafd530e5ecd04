"""Plays one simulated game, and sums up its result in a few numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from assistant.games.ogre.bots import Bot
from assistant.games.ogre.bots.prizes import is_won_by_score
from assistant.games.ogre.forecast.losses import losses_since
from assistant.games.ogre.forecast.play_out import PlayedStep, dice_for, is_finished, play_out, teams_in_play
from assistant.games.ogre.rules.state import Ending, State
from assistant.games.ogre.rules.victory.score import scores
from assistant.games.ogre.rules.victory.side_goals import goals_of
from assistant.games.ogre.rules.victory.verdict import verdict_of

GameEnd = Ending | Literal["stuck", "fault"]
UNDECIDED = "Undecided"
UNFINISHED = "Unfinished"
# These limit the steps in one turn. Every game has a last turn, so only an endless turn can hang it.
STEPS_A_TURN = 500
STEPS_A_MODEL = 50
# Two monsters who absorb nearly all that they lose take thousands of rounds to finish an overrun.
OVERRUN_STEPS_TO_ONE = 200


@dataclass(frozen=True, slots=True)
class GameResult:
    """One simulated game's result. `losses` follow `count_assets`, and `fault` says why it is unfinished.

    If it is won by score, `scores` has each side's, in the scenario's order.
    """

    number: int
    verdict: str
    ending: GameEnd
    turns: int
    steps: int
    losses: tuple[int, ...]
    fault: str = ""
    scores: tuple[float, ...] = ()


def _field_held_verdicts(state: State) -> dict[str, str]:
    """Names the verdict for each team being the last one left, in a game with no victory conditions."""
    scenario = state.scenario
    names = {
        team: " and ".join(side.name for side in scenario.sides if scenario.teams[side.id] == team)
        for team in scenario.teams.values()
    }
    return {team: f"Field held by {name}" for team, name in names.items()}


def winners_by_verdict(state: State) -> dict[str, tuple[str, ...]]:
    """Maps each verdict that the game can have to the sides that win it."""
    if state.scenario.victory:
        return goals_of(state.scenario).winners
    teams = state.scenario.teams
    winners = {
        name: tuple(side for side in teams if teams[side] == team)
        for team, name in _field_held_verdicts(state).items()
    }
    return winners | {UNDECIDED: ()}


def _verdict(state: State) -> tuple[str, GameEnd]:
    if state.ending and (verdict := verdict_of(state)):
        return verdict.name, state.ending
    teams = teams_in_play(state)
    if len(teams) > 1:
        return UNDECIDED, state.ending or "turn_limit"
    return _field_held_verdicts(state)[teams.pop()] if teams else UNDECIDED, "decided"


def play_game(
    start: State,
    bots: Mapping[str, Bot],
    seed: int,
    number: int,
    goes_on: Callable[[PlayedStep], bool] = lambda _: True,
) -> GameResult:
    """Plays a game to its end. It is unfinished if it gets stuck, or if a bot or a rule fails.

    `goes_on` sees every step, and can also stop the game unfinished.
    """
    state, steps, this_turn, most = start, 0, 0.0, STEPS_A_TURN + STEPS_A_MODEL * len(start.models)
    ending: GameEnd
    try:
        for played in play_out(start, bots, dice_for(seed, number)):
            steps += 1
            weight = 1 / OVERRUN_STEPS_TO_ONE if state.overrun else 1
            this_turn = 0 if played.state.turn != state.turn else this_turn + weight
            state = played.state
            if not goes_on(played) or this_turn >= most:
                break
        if is_finished(state):
            (verdict, ending), fault = _verdict(state), ""
        else:
            verdict, ending, fault = UNFINISHED, "stuck", f"The bots could not finish turn {state.turn}."
    except Exception as error:
        verdict, ending, fault = UNFINISHED, "fault", f"{type(error).__name__}: {error}"[:300]
    turns = state.turn - (state.ending is None and ending == "turn_limit" and state.turn > start.turn)
    points = tuple(scores(state).values()) if is_won_by_score(state) else ()
    return GameResult(number, verdict, ending, turns, steps, losses_since(start, state), fault, points)
