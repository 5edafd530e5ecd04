"""Prepares scenarios for the tests of the forecast."""

from assistant.engine.shipped_folders import shipped_folder
from assistant.games import GAMES
from assistant.games.ogre.bots import BOTS
from assistant.games.ogre.forecast.match import MatchSetup, new_match
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.solo import default_bot
from assistant.storage.toml_files.read_file import read_scenario

BATTLES = (
    "mark-3-attack",
    "mark-5-attack",
    "gev-escort",
    "ogre-defending",
    "ogre-duel",
    "mini-breakthrough",
    "breakthrough",
    "breakthrough-advanced",
    "raid",
    "ceasefire-collapse",
    "train",
)

# In this scenario four tanks fight Godzilla at close quarters for three turns.
SKIRMISH = """
game = "ogre"
title = "Skirmish <b>"
summary = "Short."
board = { width = 12, height = 12 }

[[sides]]
id = "beast"
name = "Beast"
monster = "godzilla"
energy = 4
edge = "south"
leaves_by = []

[[sides]]
id = "army"
name = "Army"
edge = "north"
zone = 6
budget = 24
force = { heavy-tank = 4 }

[victory]
turn_limit = 3
figures = [{ name = "Force", measure = "force", of = "army", percent = 50 }]
verdicts = [
  { name = "Army victory", winner = "army", kept = ["Force"] },
  { name = "Beast victory", winner = "beast" },
]
"""


def origin(scenario_id):
    path = shipped_folder("scenarios") / f"{scenario_id}.toml"
    return MatchSetup(scenario_id, read_scenario(path, GAMES), Setup())


def match(scenario_id, **bot_kinds):
    return new_match(origin(scenario_id), bot_kinds)


def usual_bots(state):
    """Returns each side's bot: the one chosen for the game, or else the scenario's default."""
    return {side: BOTS[state.bots.get(side) or default_bot(state, side)] for side in state.scenario.teams}


def write_skirmish(data_dir):
    path = data_dir / "scenarios" / "skirmish.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(SKIRMISH, "utf-8")
    return path
