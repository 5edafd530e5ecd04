"""Brings a game that was stored in format 1 up to date as it is read."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from assistant.games.ogre.rules.rulebook.newer_units import with_newer_units
from assistant.games.ogre.rules.rulebook.recount_points import fielded_points, squads_by_side
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.victory.conditions import NOBODY, Victory

# The verdicts of the scenarios that were shipped in format 1, and who wins each. An id in braces stands for
# that side's name, which changes when another monster takes the side.
_SHIPPED_WINNERS = {
    "duel-redux": {
        "Decisive Ogre victory": "ogre",
        "Ogre victory": "ogre",
        "Decisive {godzilla} victory": "godzilla",
        "{godzilla} victory": "godzilla",
        "Marginal Ogre victory": "ogre",
        "Draw": NOBODY,
    },
    "monster-fight": {
        "Decisive {karakuri} victory": "karakuri",
        "{karakuri} victory": "karakuri",
        "{umibozu} victory": "umibozu",
        "Marginal {umibozu} victory": "umibozu",
        "Draw": NOBODY,
    },
    "monster-hunt": {
        "Decisive hunters’ victory": "hunters",
        "Hunters’ victory": "hunters",
        "Decisive {godzilla} victory": "godzilla",
        "{godzilla} victory": "godzilla",
        "Marginal {godzilla} victory": "godzilla",
        "Draw": NOBODY,
    },
    "ogre-attack": {
        "Crushing Ogre victory": "ogre",
        "Ogre victory": "ogre",
        "Marginal Ogre victory": "ogre",
        "Crushing defence victory": "defenders",
        "Defence victory": "defenders",
        "Marginal defence victory": "defenders",
    },
    "party-crasher": {
        "Nobody wins": NOBODY,
        "Decisive Combine victory": "combine",
        "Decisive Paneurope victory": "paneurope",
        "Combine victory": "combine",
        "Paneurope victory": "paneurope",
        "{godzilla} victory": "godzilla",
        "Marginal {godzilla} victory": "godzilla",
        "Draw": NOBODY,
    },
    "tokyo": {
        "Overwhelming defence victory": "defenders",
        "Decisive defence victory": "defenders",
        "{godzilla} victory": "godzilla",
        "Decisive {godzilla} victory": "godzilla",
        "Marginal defence victory": "defenders",
        "Draw": NOBODY,
    },
}


def from_format_1(state: State) -> State:
    """Adds what format 1 lacked: the squads fielded, the shipped verdicts' winners and the newer units."""
    scenario = _scenario_with_winners(state.scenario.packed)
    rules = _rules_with_newer_units(state.rules.packed)
    return replace(state, scenario=scenario, rules=rules, squads_fielded=_squads_fielded(state))


@lru_cache(maxsize=16)
def _rules_with_newer_units(packed: bytes) -> Rulebook:
    return with_newer_units(Rulebook.model_validate_json(packed))


def _squads_fielded(state: State) -> dict[str, dict[str, int]]:
    """Counts the squads in the groups, plus as many as the points fielded leave unexplained.

    Those extra squads were lost from groups. Their kind is not recorded, so they count as the commonest.
    """
    squads = squads_by_side(state.rules, state.units.values())
    explained = fielded_points(replace(state, squads_fielded=squads), state.rules)
    for side, kinds in squads.items():
        commonest = max(kinds, key=kinds.__getitem__)
        if price := state.rules.units[commonest].points:
            kinds[commonest] = max(0, kinds[commonest] + (state.fielded[side] - explained[side]) // price)
    return squads


@lru_cache(maxsize=16)
def _scenario_with_winners(packed: bytes) -> OgreScenario:
    scenario = OgreScenario.model_validate_json(packed)
    if scenario.victory is None:
        return scenario
    victory = with_released_winners(scenario, scenario.victory).model_dump(mode="json")
    return OgreScenario.model_validate(scenario.model_dump(mode="json") | {"victory": victory})


def with_released_winners(scenario: OgreScenario, victory: Victory) -> Victory:
    """Fills in the `winner` of each verdict, which format 1 did not store, for lists that we supplied.

    Those are the verdicts of a shipped scenario, and of the editor's "Last side standing". Any other list is
    returned as it is, and so is any winner that is already stated.
    """
    names = [outcome.name for outcome in victory.verdicts]
    sides = {side.id: side.name for side in scenario.sides}
    lists = [
        _last_standing_winners(victory),
        *(_with_side_names(sides, each) for each in _SHIPPED_WINNERS.values()),
    ]
    winners = next((each for each in lists if list(each) == names), None)
    if winners is None or not all(each == NOBODY or scenario.sides_named(each) for each in winners.values()):
        return victory
    verdicts = tuple(
        outcome.model_copy(update={"winner": outcome.winner or winners[outcome.name]})
        for outcome in victory.verdicts
    )
    return victory.model_copy(update={"verdicts": verdicts})


def _with_side_names(sides: Mapping[str, str], winners: Mapping[str, str]) -> dict[str, str]:
    return {
        re.sub(r"\{(\w+)\}", lambda found: sides.get(found[1], found[0]), name): winner
        for name, winner in winners.items()
    }


def _last_standing_winners(victory: Victory) -> dict[str, str]:
    winners = {
        f"Victory for {objective.name}": objective.of
        for objective in victory.figures
        if objective.measure == "in_play" and objective.of
    }
    return winners | {"Draw": NOBODY} if winners else {}
