"""Helps the benchmarks to measure a server's memory and CPU time, and to print their results."""

import os
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil

from tests.cli.server import Server

WIDTH = 64
HEADINGS = f"{'':{WIDTH}}{'samples':>8}{'median':>9}{'p95':>9}{'worst':>9}"


@contextmanager
def folder_on_disk() -> Iterator[Path]:
    """Yields a temporary folder in the checkout. The system's may be in memory, hiding the cost of writes."""
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path(__file__).parent) as folder:
        yield Path(folder)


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


def cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


def cpu_seconds_of_children() -> float:
    """Gives the CPU time of the processes that this one has started, and that have ended."""
    times = os.times()
    return times.children_user + times.children_system


def verdict(claim: str, is_met: bool) -> bool:
    print(f"{claim}: {'met' if is_met else 'MISSED'}", flush=True)
    return bool(is_met)


def report(name: str, samples: Sequence[float], scale: float, percentile: int, target: float) -> bool:
    median, p95, worst, judged = np.percentile(samples, [50, 95, 100, percentile]) * scale
    figures = f"{name:{WIDTH}}{len(samples):8}{median:9.1f}{p95:9.1f}{worst:9.1f}"
    return verdict(f"{figures}   {'worst' if percentile == 100 else 'p95'} ≤ {target}", judged <= target)
