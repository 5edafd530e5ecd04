"""Compares the speed of a game of 600 models at step 5,000 with the same game at step 50."""

import json
import math
import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from werkzeug.datastructures import FileStorage
from werkzeug.test import stream_encode_multipart

from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.storage.saves.save_format import MANIFEST
from benchmarks.large_game import FORCE
from benchmarks.measure import cpu_seconds, folder_on_disk, report, verdict, watching_memory
from benchmarks.whole_game import WholeGame
from tests.cli.server import Server, serving

EARLY, LATE = 50, 5000
ROUNDS, RESTARTS = 15, 3
ACTING = 75
PATIENCE = 900
MAX_RATIO, MAX_MEMORY_MB, MAX_DISK_MB = 1.5, 300, 150


class StepReached(Exception):
    pass


class Marathon(WholeGame):
    """A game of 600 models that plays itself for `steps` steps.

    Each turn some of the army moves, the units nearest to Godzilla fire, and he breathes on them. It then
    goes on to the army's next fire phase, so that any two games stop at a like moment. Destroyed units are
    brought back, since a smaller army would make the late game look faster.
    """

    def __init__(self, server: Server, steps: int) -> None:
        super().__init__(server, {"force": FORCE, "anyway": True})
        self.steps, self.counts = steps, defaultdict[str, int](int)
        with suppress(StepReached):
            self.send("place", to={"godzilla": [24, 14]})
            self.play(turns=steps)
        if self.game["revision"] < steps:
            raise RuntimeError(f"The game ended at step {self.game['revision']}.")
        self.steps = math.inf
        self.restore_models()
        for side, phase in (("godzilla", "move"), ("defenders", "fire")):
            while (self.state["side"], self.state["phase"]) != (side, phase):
                if not self.send("next_phase"):
                    raise RuntimeError(f"The game is stuck in the phase {self.state['phase']}.")

    def send(self, command_type: str, anyway: tuple[str, ...] = (), **fields: object) -> bool:
        if self.game["revision"] >= self.steps:
            raise StepReached
        is_applied = super().send(command_type, anyway, **fields)
        self.counts[command_type] += is_applied
        return is_applied

    def nearest(self) -> list[dict]:
        tanks = (unit for unit in self.units() if "tank" in unit["kind"] and not unit["is_disabled"])
        return sorted(tanks, key=lambda unit: math.dist(unit["at"], self.godzilla["at"]))[:ACTING]

    def restore_models(self) -> None:
        self.send("correct_monster", monster="godzilla", body=60, energy=60)
        for unit in self.state["units"]:
            if unit["status"] != "active":
                self.send("correct_unit", unit=unit["id"], status="active")

    def move_godzilla(self) -> None:
        self.restore_models()

    def breathe(self) -> None:
        self.send(
            "breathe", ("out_of_range",), monster="godzilla", target=self.nearest()[0]["id"], strength=6
        )

    def advance(self) -> None:
        if self.state["phase"] != "move":
            return
        turn = self.state["turn"]
        for unit in self.units()[turn % ACTING :: 600 // ACTING]:
            reach = min(standard_rulebook().units[unit["kind"]].move / 4, 1)
            x, y = unit["at"]
            self.send("move", to={unit["id"]: [x + reach * math.cos(turn), y + reach * math.sin(turn)]})
            while self.state["overrun"]:
                self.send("fight_out")

    def fire(self) -> None:
        for unit in self.nearest():
            if self.godzilla["body"] < 20:
                self.restore_models()
            self.send("fire", ("out_of_range",), firers=[unit["id"]], target="godzilla")


def request_text(server: Server, path: str, body: object = None, status: int = 200) -> str:
    got, reply = server.ask(path, body)
    if got != status:
        raise RuntimeError(f"{path} gave {got}: {reply[:300]}")
    return reply


def time_round(game: Marathon) -> Iterator[tuple[str, float]]:
    """Times opening the game (deleted and restored, to drop it from memory), then commands and undos."""
    server, page, tank = game.server, f"/games/{game.game['id']}", game.nearest()[0]
    nudged = [tank["at"][0] + 0.1, tank["at"][1]]
    commands = {
        "a shot": {"type": "fire", "firers": [tank["id"]], "target": "godzilla"},
        "a move": {"type": "move", "to": {tank["id"]: nudged}},
    }
    revision, draft = json.loads(request_text(server, f"{page}/revision"))["revision"], {}

    def change(route: str, command: dict) -> float:
        nonlocal revision, draft
        body = {"request_id": f"timed-{revision}", "revision": revision}
        answers = {"roll": True, "anyway": ["out_of_range", "wrong_phase"]}
        if route == "API":
            seconds, reply = timed(f"{game.url}/commands", body | {"command": command, **answers})
        else:
            seconds, reply = timed(
                f"{page}/screen", body | {"draft": draft, "gesture": {"do": command, **answers}}
            )
            draft = json.loads(reply)["draft"]
        revision += 1
        if json.loads(reply)["revision"] != revision:
            raise RuntimeError(f"{command} was not applied.")
        return seconds

    def timed(path: str, body: object = None) -> tuple[float, str]:
        start = time.perf_counter()
        reply = request_text(server, path, body)
        return time.perf_counter() - start, reply

    for route, address in (("API", game.url), ("page", page)):
        for verb in ("delete", "restore"):
            request_text(server, f"{page}/{verb}", {}, 303)
        yield f"Opening it, {route}", timed(address)[0]
        for name, command in commands.items():
            yield f"{name.capitalize()}, {route}", change(route, command)
            yield f"Undoing {name}, {route}", change(route, {"type": "undo"})


def time_cold_start(folder: Path, game: Marathon) -> Iterator[tuple[str, float]]:
    start = time.perf_counter()
    with serving(folder) as server:
        request_text(server, f"/games/{game.game['id']}")
        yield "Starting the server and opening it, page", time.perf_counter() - start


def compare_games(rounds: int, *both: Callable[[], Iterator[tuple[str, float]]]) -> list[bool]:
    """Times the two games alternately, and judges the median ratio of the pairs, so drift cancels out."""
    seconds: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for number in range(rounds):
        for which in (0, 1) if number % 2 else (1, 0):
            for name, taken in both[which]():
                seconds[name][which].append(taken)
    met = []
    for name, (early, late) in seconds.items():
        ratio = np.median(np.divide(late, early))
        times = f"{np.median(early) * 1000:.1f} ms early, {np.median(late) * 1000:.1f} ms late"
        met.append(verdict(f"{name}: {times}, ratio {ratio:.2f} ≤ {MAX_RATIO}", ratio <= MAX_RATIO))
    return met


def survives_export(game: Marathon, save: Path) -> bool:
    """Exports and imports the game, and checks that the copy shows and exports the same data."""
    server, start = game.server, time.perf_counter()
    download(server, game.game["id"], save)
    exported = time.perf_counter()
    with save.open("rb") as file:
        body, length, boundary = stream_encode_multipart({"file": FileStorage(file, save.name)})
    headers = {"Content-Type": f'multipart/form-data; boundary="{boundary}"', "Content-Length": length}
    with body, server.request("POST", "/import", body, headers, PATIENCE) as response:
        copy = response.headers["Location"].rpartition("=")[2]
    took = f"exported in {exported - start:.1f} s and imported in {time.perf_counter() - exported:.1f} s"
    shown = [json.loads(request_text(server, f"/api/games/{each}")) for each in (game.game["id"], copy)]
    is_shown = all(shown[0][key] == shown[1][key] for key in ("revision", "state", "log", "can_redo"))
    download(server, copy, again := save.with_stem("again"))
    return verdict(
        f"A save of {save.stat().st_size / 1e6:.0f} MB, {took}, whole",
        is_shown and member_checksums(save) == member_checksums(again),
    )


def download(server: Server, game_id: str, save: Path) -> None:
    with (
        server.request("GET", f"/games/{game_id}/export", timeout=PATIENCE) as response,
        save.open("wb") as file,
    ):
        shutil.copyfileobj(response, file)


def member_checksums(save: Path) -> dict[str, int]:
    """Returns the CRC of each member of a save except the manifest, which has the copy's new name."""
    with ZipFile(save) as archive:
        return {member.filename: member.CRC for member in archive.infolist() if member.filename != MANIFEST}


def run() -> list[bool]:
    with folder_on_disk() as early_folder, folder_on_disk() as late_folder:
        with (
            serving(early_folder) as early_server,
            serving(late_folder) as server,
            watching_memory(server.process.pid) as sizes,
        ):
            early, late = Marathon(early_server, EARLY), Marathon(server, LATE)
            print("; ".join(f"{name}: {count:,}" for name, count in late.counts.items()))
            print(f"Early is step {early.game['revision']}, and late is step {late.game['revision']:,}")
            print(f"The server's CPU time for a step: {cpu_seconds(server) / LATE * 1000:.1f} ms")
            met = compare_games(ROUNDS, lambda: time_round(early), lambda: time_round(late))
            disk = sum(path.stat().st_size for path in late_folder.glob("games.sqlite3*"))
            in_play = len(sizes)
            met.append(survives_export(late, early_folder / "marathon.kaiju"))
        starts = (
            lambda: time_cold_start(early_folder, early),
            lambda: time_cold_start(late_folder, late),
        )
        return [
            *met,
            *compare_games(RESTARTS, *starts),
            report("Server memory in play, MB", sizes[:in_play], 1e-6, 100, MAX_MEMORY_MB),
            report("Server memory through export and import, MB", sizes[in_play:], 1e-6, 100, MAX_MEMORY_MB),
            report("The database and its log, MB", [disk], 1e-6, 100, MAX_DISK_MB),
        ]
