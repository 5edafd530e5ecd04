"""Helps the benchmarks of the bots to read scenarios, play them and print shares."""

import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from assistant.engine.shipped_folders import shipped_folder
from assistant.games import GAMES
from assistant.games.ogre.forecast.game_result import GameResult, play_game
from assistant.games.ogre.forecast.match import Match, MatchSetup
from assistant.games.ogre.forecast.play_out import PlayedStep
from assistant.games.ogre.forecast.summary import Proportion
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.storage.toml_files.read_file import read_scenario

SEED = 1


def origin_of(name: str) -> MatchSetup:
    """Reads a scenario, given a shipped one's id or the path of a .toml file."""
    path = Path(name) if name.endswith(".toml") else shipped_folder("scenarios") / f"{name}.toml"
    return MatchSetup(path.stem, OgreScenario.model_validate(read_scenario(path, GAMES)), Setup())


def shipped_battles() -> list[str]:
    """Lists the ids of the shipped scenarios that bots can play."""
    every = {path.stem: read_scenario(path, GAMES) for path in shipped_folder("scenarios").glob("*.toml")}
    return sorted(
        key for key, each in every.items() if isinstance(each, OgreScenario) and not each.is_blank_sheets
    )


def timed_game(match: Match, number: int) -> tuple[GameResult, dict[str, list[float]]]:
    """Plays a game, and gives by side the CPU time of each phase's orders, with that of carrying them out."""
    before, phases = match.start_of(SEED, number), Counter[tuple[str, int, str, str]]()
    clock = time.process_time()

    def note(played: PlayedStep) -> bool:
        nonlocal before, clock
        now = time.process_time()
        phases[played.order.side, before.turn, before.side, before.phase] += now - clock
        before, clock = played.state, now
        return True

    result = play_game(before, match.bots, SEED, number, note)
    return result, {side: [each for key, each in phases.items() if key[0] == side] for side in match.bots}


def timed_games(
    pool: Executor, match: Match, games: int
) -> Sequence[tuple[GameResult, dict[str, list[float]]]]:
    return list(pool.map(partial(timed_game, match), range(1, games + 1)))


def in_words(share: Proportion) -> str:
    return f"{share.share:.1%} ({share.interval[0]:.1%} to {share.interval[1]:.1%})"
