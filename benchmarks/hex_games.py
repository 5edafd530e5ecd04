"""Plays Megazilla and Rockets & Rayguns by touch, from the home page to a victory, and times the taps."""

from collections.abc import Callable, Sequence

from benchmarks import megazilla_by_touch, rockets_by_touch
from benchmarks.measure import cpu_seconds, folder_on_disk, report
from benchmarks.taps import tap_seconds
from tests.browser.chromium import PHONE, TABLET
from tests.browser.player import Player
from tests.cli.server import Server, serving

Size = tuple[int, int]

GAMES: dict[str, tuple[Callable[..., None], Sequence[Size]]] = {
    "Megazilla on one tablet": (megazilla_by_touch.on_one_tablet, [TABLET]),
    "Megazilla on two phones": (megazilla_by_touch.on_two_phones, [PHONE, PHONE]),
    "Rockets & Rayguns on a tablet": (rockets_by_touch.on_one_device, [TABLET]),
    "Rockets & Rayguns on a phone": (rockets_by_touch.on_one_device, [PHONE]),
}


def _measure(server: Server, name: str) -> bool:
    def whole_game(new_player: Callable[[Size], Player]) -> None:
        play, sizes = GAMES[name]
        first, *_ = players = [new_player(size) for size in sizes]
        before = cpu_seconds(server)
        play(*players)
        if faults := [fault for player in players for fault in player.faults]:
            raise RuntimeError(faults)
        steps = first.game["log"][-1]["step"]
        taps = sum(player.taps for player in players)
        each = (cpu_seconds(server) - before) / taps
        print(f"{name}: {first.reads('#turn h1')}. {first.reads('.verdict-name')}")
        print(f"{steps} steps and {taps} taps, each {each * 1000:.0f} ms of the server's CPU, with polls")

    return report(f"{name}, tap to updated screen, ms", tap_seconds(server, [whole_game]), 1000, 95, 100)


def run() -> list[bool]:
    with folder_on_disk() as folder, serving(folder) as server:
        return [_measure(server, name) for name in GAMES]
