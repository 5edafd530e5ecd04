"""Tests how the armies that bots play are set up (GZ-31, OB-8)."""

import math
from itertools import combinations
from statistics import fmean

import pytest

from assistant.engine.steps import Step
from assistant.games.ogre.rules.board.terrain import point_terrain
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.deployment import Place, place_objections
from assistant.games.ogre.rules.setup.forward_limit import forward_objections
from assistant.games.ogre.rules.setup.new_game import start_game
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from tests.games.ogre.forecast.matches import BATTLES, origin

SEEDS = range(6)


def deployed(scenario, seed, bots=None):
    setup = Setup(bots=dict.fromkeys(scenario.teams, "smart") if bots is None else bots, deployment="auto")
    return start_game(scenario, setup.model_copy(update={"tracking": "map"}), Step(seed=bytes([seed])))


def spots(state, side):
    return {unit.id: unit.at for unit in state.units.values() if unit.side == side and unit.at}


def field(zone, terrain=()):
    """Makes a scenario in which an army guards a reactor that is 20″ from its edge, and off centre."""
    reactor = {"id": "reactor", "name": "Reactor", "outline": [[29, 19], [33, 19], [33, 21], [29, 21]]}
    army = {"zone": zone, "budget": 60, "free_squads": 9, "force": {"heavy-tank": 6, "infantry": 9}}
    return OgreScenario.model_validate(
        {
            "game": "ogre",
            "title": "Field",
            "summary": "A field.",
            "board": {
                "width": 44,
                "height": 40,
                "terrain": terrain,
                "structures": [reactor | {"structure_points": 60}],
            },
            "sides": [
                {"id": "beast", "name": "Beast", "edge": "south", "monster": "godzilla"},
                {"id": "army", "name": "Army", "edge": "north", **army},
            ],
            "victory": {
                "figures": [{"name": "Reactor", "measure": "structure", "of": "reactor"}],
                "verdicts": [
                    {"name": "Held", "winner": "army", "kept": ["Reactor"]},
                    {"name": "Lost", "winner": "beast"},
                ],
            },
        }
    )


def centre(state):
    return tuple(fmean(each) for each in zip(*spots(state, "army").values(), strict=True))


@pytest.mark.parametrize("name", ["tokyo", "tokyo-ogre", "open-table", "party-crasher", *BATTLES])
def test_gz_31_each_seed_has_its_own_legal_deployment(name):
    scenario = origin(name).scenario
    states = [deployed(scenario, seed) for seed in SEEDS]
    for state in states:
        placed = {unit.id: unit.at for unit in state.units.values() if unit.at and not unit.rides}
        assert not [*place_objections(state, Place(to=placed)), *forward_objections(state)]
        assert all(math.dist(*pair) >= 1 for pair in combinations(placed.values(), 2))
    assert len({tuple(unit.at for unit in state.units.values()) for state in states}) >= len(SEEDS) - 1
    assert deployed(scenario, 0) == states[0]


def test_a_persons_army_is_set_up_as_usual_and_does_not_sway_the_bots():
    scenario = origin("open-table").scenario
    solo = deployed(scenario, 1, {"east": "smart"})
    assert spots(solo, "west") == spots(deployed(scenario, 2, {}), "west")
    assert spots(solo, "east") == spots(deployed(scenario, 1), "east")


def test_ob_8_a_post_moves_about_but_stays_behind_its_army():
    posts = []
    for seed in SEEDS:
        army = spots(deployed(origin("mark-3-attack").scenario, seed), "defenders")
        posts.append(army.pop("command-post-1"))
        assert posts[-1][1] < min(5, fmean(y for _, y in army.values()))
    assert max(posts)[0] - min(posts)[0] > 6


@pytest.mark.parametrize("zone", range(17, 23))
def test_an_army_guards_its_reactor_and_an_inch_of_zone_moves_it_little(zone):
    for seed in SEEDS:
        here, further = centre(deployed(field(zone), seed)), centre(deployed(field(zone + 1), seed))
        assert abs(here[0] - 31) < 7
        assert math.dist(here, further) < 2.5


def test_infantry_take_cover_unless_the_bot_is_easy():
    woods = [{"kind": "woods", "points": [[x, 0], [x + 2, 0], [x + 2, 18], [x, 18]]} for x in range(1, 42, 6)]

    def in_cover(level):
        states = [deployed(field(18, woods), seed, {"army": level}) for seed in SEEDS]
        return fmean(
            point_terrain(state, unit.at).surface == "woods"
            for state in states
            for unit in state.units.values()
            if unit.kind == "infantry"
        )

    assert in_cover("smart") > 0.8 > in_cover("easy")


def test_an_army_that_overflows_its_zone_is_set_up_as_usual():
    cramped = field([[1, 1], [3, 1], [3, 3], [1, 3]])
    assert spots(deployed(cramped, 1), "army") == spots(deployed(cramped, 1, {}), "army")
