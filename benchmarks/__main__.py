"""Measures speed and memory against their targets, and exits with 1 if one is missed."""

import os
import platform
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import numpy as np
import psutil

from assistant.forecast.summary import Share
from benchmarks.battle_report import report_seconds
from benchmarks.breath_plans import breath_plan_seconds
from benchmarks.large_game import large_game_seconds
from benchmarks.megazilla import WholeMegazilla
from benchmarks.overrun_odds import overrun_seconds
from benchmarks.path_cost import path_cost_seconds
from benchmarks.photos import position_errors, straightening_seconds
from benchmarks.rerolls import reroll_seconds
from benchmarks.rockets import rockets_seconds
from benchmarks.simulation import OUR_OWN, contests, phase_seconds, timed_run, wins_by_side
from benchmarks.taps import ROCKETS, tap_seconds
from benchmarks.volleys import plan_seconds, volley_seconds
from benchmarks.whole_game import WholeGame
from tests.cli.server import serving

GAMES = 5
STARTS = 10
WIDTH = 64


@contextmanager
def watching_memory(pid: int) -> Iterator[list[float]]:
    process, stop = psutil.Process(pid), threading.Event()
    sizes: list[float] = []

    def watch() -> None:
        while not stop.wait(0.05):
            sizes.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield sizes
    finally:
        stop.set()
        watcher.join()


def start_seconds(data_dir: Path) -> float:
    start = time.perf_counter()
    with serving(data_dir) as server:
        if server.ask("/")[0] != 200:
            raise RuntimeError("The home page did not open.")
        return time.perf_counter() - start


def report(name: str, samples: list[float], scale: float, percentile: int, target: float) -> bool:
    median, p95, worst, judged = np.percentile(samples, [50, 95, 100, percentile]) * scale
    verdict = (
        f"{'worst' if percentile == 100 else 'p95'} ≤ {target}: {'met' if judged <= target else 'MISSED'}"
    )
    print(f"{name:{WIDTH}}{len(samples):8}{median:9.1f}{p95:9.1f}{worst:9.1f}   {verdict}")
    return bool(judged <= target)


def table() -> list[bool]:
    # Beside the checkout, since the system's folder for such files may be in memory and hide the disk write.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path(__file__).parent) as folder:
        with serving(Path(folder)) as server, watching_memory(server.process.pid) as sizes:
            commands = []
            for _ in range(GAMES):
                game = WholeGame(server)
                game.play()
                commands += game.seconds
            taps = tap_seconds(server)
            paths = path_cost_seconds(server)
        starts = [start_seconds(Path(folder)) for _ in range(STARTS)]
        with serving(Path(folder)) as server:
            large = large_game_seconds(server)
    return [
        report("Start to first page, ms", starts, 1000, 100, 1500),
        report("Command round trip, ms", commands, 1000, 95, 25),
        report("Tap to updated screen, ms", taps, 1000, 95, 100),
        report("Server memory, MB", sizes, 1e-6, 100, 150),
        report("A path's cost, ms", paths, 1000, 95, 16),
        report("Command with 600 models, ms", large, 1000, 95, 100),
    ]


def megazilla() -> list[bool]:
    with (
        tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path(__file__).parent) as folder,
        serving(Path(folder)) as server,
    ):
        games = [WholeMegazilla(server, seed) for seed in range(GAMES)]
        for game in games:
            game.play()
    commands = [seconds for game in games for seconds in game.seconds]
    return [report("Megazilla: command round trip, ms", commands, 1000, 95, 25)]


def advice() -> list[bool]:
    met = []
    for heal, target in (("never", 100), ("always", 50)):
        ours, theirs = (np.median(seconds) * 1000 for seconds in volley_seconds(heal))
        met.append(theirs / ours >= target)
        verdict = f"ratio {theirs / ours:.0f} ≥ {target}: {'met' if met[-1] else 'MISSED'}"
        print(f"Volley, heal {heal}: {ours:.2f} ms, icepool {theirs:.1f} ms, {verdict}")
    planners = plan_seconds() | breath_plan_seconds() | overrun_seconds()
    return met + [report(f"{name}, ms", seconds, 1000, 100, 1000) for name, seconds in planners.items()]


def photo() -> list[bool]:
    overhead, slanted = position_errors()
    return [
        report("Straighten 12 megapixels, ms", straightening_seconds(), 1000, 100, 1500),
        report("Error from overhead, hundredths of an inch", overhead, 100, 95, 35),
        report("Error from a player's place, hundredths of an inch", slanted, 100, 95, 75),
    ]


def battle_report() -> list[bool]:
    with tempfile.TemporaryDirectory() as folder:
        times = report_seconds(Path(folder))
    return [
        report(f"A 30-turn report, {name}, ms", seconds, 1000, 100, 3000) for name, seconds in times.items()
    ]


def simulation() -> list[bool]:
    met = [report("A bot's orders for a phase, ms", phase_seconds(), 1000, 100, 500)]
    for scenario in ("tokyo", "tokyo-even"):
        run = timed_run(scenario, 1000)
        met.append(report(f"1,000 games of {scenario}, s", [run.seconds], 1, 100, 120))
        met.append(report("Its largest process, MB", [run.largest_process], 1e-6, 100, 300))
        print(f"{1000 / run.seconds:.1f} games and {run.steps / run.seconds:,.0f} commands a second")
    return met


def in_words(share: Share) -> str:
    return f"{share.share:.1%} ({share.interval[0]:.1%} to {share.interval[1]:.1%})"


def bots() -> list[bool]:
    shares = contests(1000)
    for name, figures in shares.items():
        print(f"{name:8}", "; ".join(f"Godzilla {what} {in_words(share)}" for what, share in figures.items()))
    pairs = [("smart", "dumb", "wins"), ("dumb", "random", "holds"), ("smart", "singly", "loses")]
    met = [shares[one][what].interval[0] > shares[other][what].interval[1] for one, other, what in pairs]
    for (one, other, _), is_clear in zip(pairs, met, strict=True):
        print(f"{one} does clearly better than {other}: {'met' if is_clear else 'MISSED'}")
    return met


def balance() -> list[bool]:
    met = []
    for scenario in OUR_OWN:
        wins = wins_by_side(scenario, 400)
        met.append(min(share.share for share in wins.values()) >= (0.3 if len(wins) == 2 else 0.2))
        shares = "; ".join(f"{side} {in_words(share)}" for side, share in wins.items())
        print(f"{scenario:16}{shares}: {'met' if met[-1] else 'MISSED'}")
    return met


def rockets() -> list[bool]:
    with (
        tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path(__file__).parent) as folder,
        serving(Path(folder)) as server,
    ):
        cpu = psutil.Process(server.process.pid).cpu_times
        before = sum(cpu()[:2])
        commands = rockets_seconds(server, 20)
        print(
            f"The server's CPU time for a command: {(sum(cpu()[:2]) - before) / len(commands) * 1000:.1f} ms"
        )
        taps = tap_seconds(server, ROCKETS)
    return [
        report("Rockets & Rayguns, command round trip, ms", commands, 1000, 95, 25),
        report("Rockets & Rayguns, tap to updated screen, ms", taps, 1000, 95, 100),
    ]


def rerolls() -> list[bool]:
    clock, cpu = reroll_seconds()
    print(f"CPU time for a goal: median {np.median(cpu) * 1000:.1f} ms, worst {max(cpu) * 1000:.1f} ms")
    return [report("Reroll advice, 8 dice and 4 rolls, ms", clock, 1000, 100, 100)]


PARTS = {
    "simulation": simulation,
    "bots": bots,
    "balance": balance,
    "table": table,
    "megazilla": megazilla,
    "advice": advice,
    "rerolls": rerolls,
    "photo": photo,
    "report": battle_report,
    "rockets": rockets,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"{'':{WIDTH}}{'samples':>8}{'median':>9}{'p95':>9}{'worst':>9}")
    met = [all(PARTS[part]()) for part in parts or PARTS]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
