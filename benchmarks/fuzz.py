"""Runs tests/fuzz at length, and times how soon a real server refuses oversized input."""

import io
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from assistant.engine.number_parser import MAX_INCHES, BadNumber, read_length
from assistant.games import GAMES
from assistant.session import GameService
from assistant.storage.toml_files.errors import MB
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from benchmarks.measure import report, verdict
from tests.cli.server import Server, serving
from tests.conftest import KEY, joined_client
from tests.fuzz import openapi_fuzzer, oversized_input, rounds
from tests.fuzz.trial import HANG_SECONDS, Findings, Trial
from tests.random_game import SCENARIOS

SEEDS, SIZE, EXAMPLES, LENGTHS = 2, 30, 150, 100_000


@contextmanager
def new_trial(folder: Path, findings: Findings) -> Iterator[Trial]:
    data_dir = Path(tempfile.mkdtemp(dir=folder))
    with closing(GameService(data_dir, GAMES)) as service:
        app = create_app(service, AccessKey(data_dir, KEY))
        app.testing, app.jinja_env.bytecode_cache = True, FileSystemBytecodeCache(str(folder))
        with closing(app):
            yield Trial(joined_client(app), service, findings)


def run_all_rounds(folder: Path) -> Findings:
    findings = Findings()
    for seed in range(SEEDS):
        for run_round in rounds.ROUNDS:
            with new_trial(folder, findings) as trial, rounds.seeded(seed) as generator:
                run_round(trial, generator, SIZE)
    with new_trial(folder, findings) as trial:
        games = [trial.service.create(scenario).id for scenario in SCENARIOS]
        openapi_fuzzer.send_cases(trial, games, EXAMPLES, seed=0)
    return findings


def lengths_read() -> int:
    """Counts the random strings that parse as lengths. Any error but BadNumber ends the run."""
    read, pieces = (
        0,
        [*"0123456789 .,/-½²\N{FRACTION SLASH}٣'\"″e", " ", "cm", "mm", "ft", "in", "inf", "999999"],
    )
    with rounds.seeded(0) as generator:
        for _ in range(LENGTHS):
            typed = "".join(generator.rng.choices(pieces, k=generator.rng.choice((1, 2, 3, 5, 8, 30))))
            try:
                inches = read_length(typed)
            except BadNumber:
                continue
            if not 0 <= inches <= MAX_INCHES:
                raise RuntimeError(f"{typed!r} was read as {inches}.")
            read += 1
    return read


def refusal_seconds(server: Server, path: str, kind: str, body: bytes, length: int = 0) -> float:
    headers = {
        "Authorization": f"Bearer {server.key}",
        "Content-Type": kind,
        "Content-Length": length or len(body),
    }
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        start = time.perf_counter()
        connection.request("POST", path, body, headers)
        response = connection.getresponse()
        if response.status not in (400, 413, 422) and b'"fault":"That' not in response.read():
            raise RuntimeError(f"{path} answered a flood with {response.status}.")
        return time.perf_counter() - start


def flood_seconds(folder: Path) -> dict[str, list[float]]:
    with closing(GameService(folder, GAMES)) as service:
        game, save = service.create("tokyo").id, io.BytesIO()
        service.export_game(game, save)
    seconds = defaultdict(list)
    with serving(folder) as server:
        for name, make in oversized_input.floods(game, save.getvalue()).items():
            seconds[name.partition(":")[0]].append(refusal_seconds(server, *make()))
        seconds["zip"].append(refusal_seconds(server, "/import", "multipart/form-data", b"", 300 * MB))
    return seconds


def run() -> list[bool]:
    with tempfile.TemporaryDirectory() as folder:
        findings, seconds = run_all_rounds(Path(folder)), flood_seconds(Path(folder, "flooded"))
    counts, (slowest, request) = findings.counts, findings.slowest
    print(", ".join(f"{counts[name]:,} {name}" for name in ("requests", "accepted", "refused", "faults")))
    print(f"Spoiled states: {counts['states']:,} tried, {counts['states read']:,} read and played on")
    own = [(game, name) for game, takes in GAMES.items() for name in takes.commands]
    print(f"The games’ commands: {sum(each in findings.accepted for each in own)} of {len(own)} were applied")
    print(f"POST routes: {sum(method == 'POST' for method, _ in findings.accepted)} were reached")
    print(f"The slowest took {slowest * 1000:.0f} ms of CPU: {request!a:.100}")
    print(f"Typed lengths: {LENGTHS:,} tried, {lengths_read():,} read and the rest refused")
    for place, example in findings.faults.items():
        print(f"{place}\n    {example!a}")
    claim = f"No 500, no hang of {HANG_SECONDS} s, no change from a refused request, no markup from a name"
    return [
        verdict(claim, not findings.faults),
        *(
            report(f"Refusal of oversized or deep input: {kind}, ms", each, 1000, 100, 1000)
            for kind, each in seconds.items()
        ),
    ]
