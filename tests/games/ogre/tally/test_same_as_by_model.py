"""A game played by kind and count goes exactly as the same game played model by model."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.games.ogre.table import scenario_data, start_state
from tests.games.ogre.tally.twin_games import TwinGames

ARMY = {"heavy-tank": 3, "gev": 4, "missile-tank": 2, "superheavy": 1, "infantry": 7}
ARMY |= {"militia": 3, "engineers": 4, "mobile-command-post": 1, "hardened-command-post": 2}
SETUPS = {
    "tokyo": {},
    "party-crasher": {
        "sides": {
            "combine": {"force": ARMY | {"mark-3": 1}},
            "paneurope": {"force": ARMY | {"missile-crawler": 2}},
        }
    },
}
EVERYTHING = {
    *("fire", "die by die", "spillover", "breathe", "stomp", "blast", "enter", "recover"),
    *("overrun", "overrun_fire", "fight_out", "ram"),
}
HITS = {"tokyo": ("offer", "fully", "keep", "never"), "party-crasher": ("offer", "Ogre")}


@pytest.mark.parametrize("scenario", SETUPS)
@pytest.mark.long
def test_every_step_ends_with_the_same_counts_sheets_town_and_verdict(scenario):
    start = start_state(scenario_data(scenario), deployment="none", anyway=True, **SETUPS[scenario])
    seen = Counter()
    for seed in range(20):
        hurt = replace(start.monsters["godzilla"], body=12, order="never")
        games = TwinGames(start.with_model(hurt) if seed % 2 else start, seed)
        games.play(turns=6)
        seen += games.seen
    assert seen.keys() >= EVERYTHING | {("hits", target) for target in HITS[scenario]}
