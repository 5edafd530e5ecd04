"""Works out from the victory conditions who wins each verdict, and so what each side is after."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from assistant.engine.formatting import listed
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.victory.conditions import MEASURES, Objective, Victory

DRAW = "Draw"


@dataclass(frozen=True, slots=True)
class SideGoals:
    """Who wins each verdict, and by side the objectives that it wants lost (`aims`) or kept (`wards`).

    `winners` is empty for a draw, and for the verdicts in `unstated`, whose winner the scenario omits.
    """

    winners: dict[str, tuple[str, ...]]
    unstated: tuple[str, ...]
    aims: dict[str, tuple[Objective, ...]]
    wards: dict[str, tuple[Objective, ...]]

    def score(self, verdict: str, side: str) -> int:
        """Gives 1 for a win, 0 for a draw and -1 for a loss."""
        winners = self.winners[verdict]
        return 1 if side in winners else -1 if winners else 0


def goals_of(scenario: OgreScenario) -> SideGoals:
    return _cached_goals(scenario.packed)


@lru_cache(maxsize=16)
def _cached_goals(packed: bytes) -> SideGoals:
    scenario = OgreScenario.model_validate_json(packed)
    victory, sides = scenario.victory, list(scenario.teams)
    if victory is None:
        return SideGoals({}, (), dict.fromkeys(sides, ()), dict.fromkeys(sides, ()))
    if victory.by_score:
        return SideGoals(score_verdicts(scenario), (), dict.fromkeys(sides, ()), dict.fromkeys(sides, ()))
    stated = _stated_winners(scenario, victory)
    winners = {name: stated.get(name, ()) for name in victory.names}
    goals = SideGoals(winners, tuple(name for name in winners if name not in stated), {}, {})
    cases = _verdict_of_each_case(victory)
    for side in sides:
        wins = [outcome for outcome in victory.verdicts if side in goals.winners[outcome.name]]
        # An objective that never turns a loss into a win may still make a win the greater.
        gains = [
            sum(goals.score(verdict, side) * (1 if kept[index] else -1) for kept, verdict in cases)
            or sum((objective.name in win.kept) - (objective.name in win.lost) for win in wins)
            for index, objective in enumerate(victory.figures)
        ]
        weighed = list(zip(victory.figures, gains, strict=True))
        goals.aims[side] = tuple(objective for objective, gain in weighed if gain < 0)
        if goals.unstated and not any(gains):
            goals.aims[side] = _enemy_objectives(scenario, victory, side)
        goals.wards[side] = tuple(objective for objective, gain in weighed if gain > 0)
    return goals


def team_name(scenario: OgreScenario, side: str) -> str:
    """Names a side together with any allies."""
    return listed(scenario.side(each).name for each in _with_allies(scenario, side))


def score_verdict(scenario: OgreScenario, side: str, *, is_decisive: bool) -> str:
    return f"{'Decisive' if is_decisive else 'Marginal'} victory for {team_name(scenario, side)}"


def score_verdicts(scenario: OgreScenario) -> dict[str, tuple[str, ...]]:
    """OB-6: gives the sides that win each verdict of a game that is won by score."""
    wins = {
        score_verdict(scenario, side, is_decisive=is_decisive): _with_allies(scenario, side)
        for side in scenario.teams
        for is_decisive in (True, False)
    }
    return wins | {DRAW: ()}


def _verdict_of_each_case(victory: Victory) -> list[tuple[tuple[bool, ...], str]]:
    names = [objective.name for objective in victory.figures]
    return [
        (kept, victory.verdict({name for name, is_kept in zip(names, kept, strict=True) if is_kept}))
        for kept in product((False, True), repeat=len(names))
    ]


def _stated_winners(scenario: OgreScenario, victory: Victory) -> dict[str, tuple[str, ...]]:
    """Gives the sides that win each verdict, leaving out one with no `winner` or with two that differ."""
    stated = {
        name: {_with_allies(scenario, winner) for winner in victory.stated_winners(name)}
        for name in victory.names
    }
    return {name: winners.pop() for name, winners in stated.items() if len(winners) == 1}


def _with_allies(scenario: OgreScenario, winner: str) -> tuple[str, ...]:
    teams = {scenario.teams[side.id] for side in scenario.sides_named(winner)}
    return tuple(side for side, team in scenario.teams.items() if team in teams)


def _enemy_objectives(scenario: OgreScenario, victory: Victory, side: str) -> tuple[Objective, ...]:
    """Lists the objectives that count a side's enemies, which a bot attacks if it has no other aim."""
    return tuple(
        objective
        for objective in victory.figures
        if MEASURES[objective.measure][0] == "side" and side not in _with_allies(scenario, objective.of or "")
    )


def winner_warnings(scenario: OgreScenario, victory: Victory | None) -> list[str]:
    """Lists warnings about the verdicts whose winner the scenario does not state clearly."""
    if victory is None:
        return []
    stated = _stated_winners(scenario, victory)
    unstated = [name for name in victory.names if name not in stated]
    missing = [f"“{name}”" for name in unstated if not victory.stated_winners(name)]
    warnings = [f"The winner is not stated for {listed(missing)}."] if missing else []
    return warnings + [
        f"The winner of “{name}” is not stated clearly: verdicts with that name have different winners."
        for name in unstated
        if victory.stated_winners(name)
    ]
