"""Compares the cost of starting and backing up with 500 stored games and with one."""

import os
import shutil
import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from assistant.games import GAMES
from assistant.session import GameService
from assistant.storage import Journal
from benchmarks.measure import cpu_seconds, folder_on_disk, verdict
from tests.cli.server import serving
from tests.random_game import RandomGame

MANY, CHANGES, MAX_RATIO = 500, 300, 1.5
STARTS, BACKUPS, STEPS_BETWEEN_BACKUPS = 7, 25, 5

Cost = tuple[float, float]


def run() -> list[bool]:
    with folder_on_disk() as folder:
        one, many = folder / "one", folder / "many"
        with closing(GameService(one, GAMES)) as service:
            random_game = RandomGame(service, "tokyo-even")
            random_game.play(CHANGES)
        shutil.copytree(one, many)
        for data_dir, copies in ((one, 0), (many, MANY - 1)):
            with closing(GameService(data_dir, GAMES)) as service:
                _add_deleted_copies(service, random_game.id, copies)
                first = _timed(service.backups.back_up)
            print(f"{copies + 1} stored: {_megabytes(data_dir):,.0f} MB, first backup {first[0]:.1f} s")
        os.sync()
        starts = [[_start(data_dir) for data_dir in (one, many)] for _ in range(STARTS)]
        with ExitStack() as stack:
            pair = [stack.enter_context(closing(GameService(data_dir, GAMES))) for data_dir in (one, many)]
            backups = [[_back_up(service, random_game) for service in pair] for _ in range(BACKUPS)]
            deleting = _timed(lambda: pair[1].delete_for_good({game.id for game in pair[1].deleted_games()}))
        met = [_compared("Start to first page", starts), _compared("A backup", backups)]
        print(f"Deleting {MANY - 1} for good took {deleting[0]:.1f} s, and left {_megabytes(many):.1f} MB")
        return [*met, verdict("The space is given back", _megabytes(many) <= MAX_RATIO * _megabytes(one))]


def _add_deleted_copies(service: GameService, game_id: str, copies: int) -> None:
    journal = Journal(service.database)
    game = journal.game(game_id)
    steps = list(journal.all_steps(game))
    line = [journal.step(game_id, number).id for number in range(game.tip + 1)]
    for number in range(copies):
        journal.add_game(replace(game, id=f"{number:012}"), steps, line, {}, is_deleted=True)


def _start(data_dir: Path) -> Cost:
    """Times a start. Each server is killed afterwards, so the next start is also a crash recovery."""
    began = time.perf_counter()
    with serving(data_dir) as server:
        assert server.ask("/")[0] == 200
        return time.perf_counter() - began, cpu_seconds(server)


def _back_up(service: GameService, random_game: RandomGame) -> Cost:
    random_game.service = service
    for _ in range(STEPS_BETWEEN_BACKUPS):
        random_game.send({"type": "note", "text": "Another step."})
    cost = _timed(service.backup_scheduler.back_up_now)
    assert service.backup_scheduler.problem is None
    return cost


def _timed(work: Callable[[], object]) -> Cost:
    """Returns the clock time and the CPU time that the work takes, in seconds."""
    began, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - began, time.process_time() - cpu


def _compared(name: str, pairs: list[list[Cost]]) -> bool:
    met = []
    for index, kind in enumerate(("time", "CPU time")):
        one, many = (statistics.median(pair[side][index] for pair in pairs) * 1000 for side in (0, 1))
        ratio = statistics.median(pair[1][index] / pair[0][index] for pair in pairs)
        claim = f"{name}, {kind}: {one:.0f} ms with 1, {many:.0f} ms with {MANY}, ratio {ratio:.2f}"
        met.append(verdict(f"{claim} ≤ {MAX_RATIO}", ratio <= MAX_RATIO))
    return all(met)


def _megabytes(data_dir: Path) -> float:
    return sum(path.stat().st_size for path in data_dir.rglob("*")) / 1e6
