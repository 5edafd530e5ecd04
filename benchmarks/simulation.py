"""Measures how fast and how well the bots play."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass

import psutil

from assistant.engine.dice import Dice
from assistant.engine.shipped_folders import shipped_folder
from assistant.engine.steps import Step
from assistant.games import GAMES
from assistant.games.ogre.bots import BOTS, Bot, next_order
from assistant.games.ogre.forecast.play_out import GAME, dice_for, is_finished
from assistant.games.ogre.forecast.scale_force import opening_state
from assistant.games.ogre.forecast.simulator import Simulator
from assistant.games.ogre.forecast.summary import BatchSummary, Proportion, summarise
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.state import State
from assistant.storage.toml_files.read_file import read_scenario
from benchmarks.measure import report, verdict
from benchmarks.weak_bots import RANDOM, SINGLY
from tests.games.ogre.forecast.matches import BATTLES, usual_bots

SEED = 1
ORIGINAL_SCENARIOS = (
    "duel-redux",
    "monster-hunt",
    "party-crasher",
    "ogre-attack",
    "monster-fight",
    "open-table",
)


@dataclass(frozen=True)
class Run:
    seconds: float
    steps: int
    largest_process: int


def simulate(state: State, games: int, seed: int, bots: Mapping[str, Bot] | None = None) -> BatchSummary:
    """Plays games 1 to `games` and summarises them. A side that `bots` leaves out has its usual bot."""
    with Simulator() as simulator:
        results = simulator.play(state, {**usual_bots(state), **(bots or {})}, seed, range(1, games + 1))
        return summarise(state, list(results))


def start_of(scenario: str) -> State:
    read = read_scenario(shipped_folder("scenarios") / f"{scenario}.toml", GAMES)
    return opening_state(OgreScenario.model_validate(read))


def timed_run(scenario: str, games: int) -> Run:
    """Times the whole `simulate` command on two cores, and notes the memory of its largest process."""
    words = ["simulate", scenario, "--games", str(games), "--seed", str(SEED), "--cores", "2", "--json"]
    start, largest = time.perf_counter(), 0
    with psutil.Popen([sys.executable, "-m", "assistant", *words], stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            for each in (process, *process.children(recursive=True)):
                try:
                    largest = max(largest, each.memory_info().rss)
                except psutil.NoSuchProcess:
                    continue
            time.sleep(0.2)
        seconds, answer = time.perf_counter() - start, json.load(process.stdout)
    return Run(seconds, answer["steps"], largest)


def phase_seconds() -> list[float]:
    """Times a side's orders for each phase, overruns included. A board's first game builds its grids."""
    seconds = []
    for scenario in ("tokyo", "tokyo-even", "tokyo-dumb", "tokyo-ogre", *ORIGINAL_SCENARIOS, *BATTLES):
        for number in range(3):
            state, dice = start_of(scenario), dice_for(SEED, number)
            bots, phases = usual_bots(state), dict[tuple[int, str, str], float]()
            while not is_finished(state):
                start = time.perf_counter()
                order = next_order(state, bots)
                phase = (state.turn, state.side, state.phase)
                phases[phase] = phases.get(phase, 0) + time.perf_counter() - start
                state = GAME.apply(state, order.command, Step(Dice(roller=dice)))
            seconds += phases.values()
    return seconds


def contests(games: int) -> dict[str, dict[str, Proportion]]:
    """Returns how often Godzilla wins, avoids defeat and loses with each pair of bots, at the fair budget."""
    state = start_of("tokyo-even")
    matches = {
        "smart": {},
        "dumb": {"godzilla": BOTS["dumb"]},
        "random": {"godzilla": RANDOM},
        "singly": {"defenders": SINGLY},
    }
    shares = {}
    for name, bots in matches.items():
        summary = simulate(state, games, SEED, bots)
        if summary.faults:
            raise RuntimeError(f"Games against “{name}” did not finish: {summary.faults}")
        held = Proportion(summary.wins["godzilla"].count + summary.draws.count, games)
        shares[name] = {"wins": summary.wins["godzilla"], "holds": held, "loses": summary.wins["defenders"]}
    return shares


def wins_by_side(scenario: str, games: int) -> dict[str, Proportion]:
    return simulate(start_of(scenario), games, SEED).wins


def speed() -> list[bool]:
    met = [report("A bot's orders for a phase, ms", phase_seconds(), 1000, 100, 500)]
    for scenario in ("tokyo", "tokyo-even"):
        run = timed_run(scenario, 1000)
        met.append(report(f"1,000 games of {scenario}, s", [run.seconds], 1, 100, 120))
        met.append(report("Its largest process, MB", [run.largest_process], 1e-6, 100, 300))
        print(f"{1000 / run.seconds:.1f} games and {run.steps / run.seconds:,.0f} commands a second")
    return met


def in_words(share: Proportion) -> str:
    return f"{share.share:.1%} ({share.interval[0]:.1%} to {share.interval[1]:.1%})"


def bots() -> list[bool]:
    shares = contests(1000)
    for name, figures in shares.items():
        print(f"{name:8}", "; ".join(f"Godzilla {what} {in_words(share)}" for what, share in figures.items()))
    pairs = [("smart", "dumb", "wins"), ("dumb", "random", "holds"), ("smart", "singly", "loses")]
    return [
        verdict(
            f"{one} does clearly better than {other}",
            shares[one][what].interval[0] > shares[other][what].interval[1],
        )
        for one, other, what in pairs
    ]


def balance() -> list[bool]:
    met = []
    for scenario in ORIGINAL_SCENARIOS:
        wins = wins_by_side(scenario, 400)
        is_fair = min(share.share for share in wins.values()) >= (0.3 if len(wins) == 2 else 0.2)
        shares = "; ".join(f"{side} {in_words(share)}" for side, share in wins.items())
        met.append(verdict(f"{scenario:16}{shares}", is_fair))
    for scenario in BATTLES:
        # Their forces are mostly the hex game's, so they are measured, and need only be finished.
        summary = simulate(start_of(scenario), 100, SEED)
        shares = "; ".join(f"{side} {in_words(share)}" for side, share in summary.wins.items())
        line = f"{scenario:24}{shares}; drawn {summary.draws.share:.0%}; {summary.turns.mean:.1f} turns"
        met.append(verdict(line, not summary.faults))
    return met
