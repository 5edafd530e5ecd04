"""Plays each of the five games in Chromium through network and server faults, and stops at a failure."""

import json
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, Locator, expect

from benchmarks.measure import folder_on_disk, verdict
from tests.browser.chromium import chromium, joined_page
from tests.browser.faulty_relay import Relay
from tests.browser.player import DOUBLE_TAP_SECONDS, Player
from tests.cli.server import serving
from tests.random_game import SCENARIOS

SEED = 1
PATIENCE_MS = 60_000
MAX_TAPS = 40
USABLE = ":enabled:visible"
COMMANDS = f"""[data-act*='"do"']{USABLE}:not(#last *, [data-act*=concede])"""
SHOWN = "#turn, .stage, #action, #last"


class TwoDevices:
    """Two devices in one game, each behind its own relay. `ours` is the device that gets the next fault."""

    def __init__(self, browser: Browser, folder: Path, scenario: str, stack: ExitStack) -> None:
        self.folder, self.stack, self.rng = folder, stack, Random(SEED)
        self.server = stack.enter_context(serving(folder))
        game = json.loads(self.server.ask("/api/games", {"scenario": scenario})[1])
        self.address, self.players = f"/games/{game['id']}", {}
        for seat in [seat["id"] for seat in game.get("seats", ())] or ("one", "other"):
            relay = stack.enter_context(closing(Relay(self.server)))
            player = self.players[seat] = Player(joined_page(browser, relay), relay)
            stack.callback(player.page.context.close)
            player.page.context.set_default_timeout(PATIENCE_MS)
            player.page.clock.install()
            if "seats" in game:
                player.page.goto(f"{self.address}/seats")
                relay.lose_the_next_reply(goes_dark=True)
                player.page.locator(f"form:has([name=seat][value={seat}]) button").first.tap()
                expect(player.page.locator(".sending")).to_contain_text("No connection")
                reconnect(player)
                player.page.wait_for_url(f"**{self.address}")
            else:
                player.page.goto(self.address)

    @property
    def game(self) -> dict:
        return json.loads(self.server.ask(f"/api{self.address}")[1])

    def wait_until_in_sync(self) -> None:
        for player in self.players.values():
            player.settle()
        revision = self.game["revision"]
        for player in self.players.values():
            player.page.locator(f"#turn[data-revision='{revision}']").wait_for()
            expect_status(player, "Saved")
            player.settle()

    def choose(self) -> Locator:
        """Picks a button for the player whose turn it is: a die if one is asked for, or else any command."""
        self.wait_until_in_sync()
        seat = self.game.get("awaited") or self.rng.choice(list(self.players))
        self.ours, self.other = sorted(self.players.values(), key=lambda each: each is not self.players[seat])
        time.sleep(DOUBLE_TAP_SECONDS)
        dice = self.ours.page.locator(f"[data-answer]{USABLE}")
        buttons = dice if dice.count() else self.ours.page.locator(COMMANDS)
        if not buttons.count():
            buttons = self.ours.page.locator(f"#action [data-tap]{USABLE}")
        return buttons.nth(self.rng.randrange(buttons.count()))

    def lose_step_reply(self) -> Locator:
        """Taps until the server applies a step whose reply is lost, and leaves the device disconnected."""
        for _ in range(MAX_TAPS):
            button, self.before = self.choose(), self.game["revision"]
            self.ours.server.lose_the_next_reply(goes_dark=True)
            button.tap()
            assert self.ours.server.has_lost.wait(PATIENCE_MS / 1000)
            if self.game["revision"] != self.before:
                return button
            reconnect(self.ours)
        raise RuntimeError("No tap makes a step.")

    def note(self) -> None:
        revision, command = self.game["revision"], {"type": "note", "text": "Meanwhile"}
        body = {"request_id": f"note-{revision}", "revision": revision, "command": command}
        assert self.server.ask(f"/api{self.address}/commands", body)[0] == 200

    def ends_with(self, steps: int) -> None:
        """Checks that both devices show the game, and that it has advanced by exactly `steps` revisions."""
        self.wait_until_in_sync()
        assert self.game["revision"] == self.before + steps


def expect_status(player: Player, word: str) -> None:
    expect(player.page.locator("#link")).to_have_text(word)


def reconnect(player: Player) -> None:
    player.server.is_dark = False
    player.server.hang_up()


def lose_reply(devices: TwoDevices) -> None:
    devices.lose_step_reply()
    reconnect(devices.ours)
    devices.ends_with(1)


def tap_during_hang(devices: TwoDevices) -> None:
    button = devices.lose_step_reply()
    time.sleep(DOUBLE_TAP_SECONDS)
    button.tap()
    expect_status(devices.ours, "No connection")
    button.tap()
    devices.ours.server.is_dark = False
    devices.ends_with(1)


def double_tap(devices: TwoDevices) -> None:
    for _ in range(MAX_TAPS):
        button, devices.before = devices.choose(), devices.game["revision"]
        button.dblclick()
        devices.ours.settle()
        if devices.game["revision"] != devices.before:
            return devices.ends_with(1)
    raise RuntimeError("No tap makes a step.")


def undo_on_both_devices(devices: TwoDevices) -> None:
    """Both devices tap Undo before either tap arrives. With seats, a tap may only ask for consent."""
    devices.note()
    devices.note()
    devices.wait_until_in_sync()
    devices.before = devices.game["revision"]
    time.sleep(DOUBLE_TAP_SECONDS)
    for player in devices.players.values():
        player.server.is_dark = True
        player.button("Undo", "#last").tap()
    for player in devices.players.values():
        reconnect(player)
    devices.ends_with(1)
    assert any("Not applied" in player.page.inner_text("#last") for player in devices.players.values())


def sleep_device(devices: TwoDevices) -> None:
    """Freezes the page during a tap, closes its connections, and moves its clock on by ten minutes."""
    devices.lose_step_reply()
    page = devices.ours.page
    control = page.context.new_cdp_session(page)
    control.send("Page.setWebLifecycleState", {"state": "frozen"})
    devices.note()
    reconnect(devices.ours)
    control.send("Page.setWebLifecycleState", {"state": "active"})
    page.clock.fast_forward("10:00")
    devices.ends_with(2)


def discard_tab(devices: TwoDevices) -> None:
    devices.lose_step_reply()
    devices.ours.page.goto("about:blank")
    reconnect(devices.ours)
    devices.ours.page.goto(devices.address)
    devices.ends_with(1)


def kill_server(devices: TwoDevices) -> None:
    devices.lose_step_reply()
    devices.server.process.kill()
    devices.server.process.wait()
    reconnect(devices.ours)
    for player in devices.players.values():
        expect_status(player, "No connection")
    devices.server = devices.stack.enter_context(serving(devices.folder, port=devices.server.port))
    devices.ends_with(1)


FAULTS: tuple[Callable[[TwoDevices], None], ...] = (
    lose_reply,
    tap_during_hang,
    double_tap,
    undo_on_both_devices,
    sleep_device,
    discard_tab,
    kill_server,
    lose_reply,
)


def shown(player: Player) -> list[str]:
    player.settle()
    player.await_advice()
    return [" ".join(text.split()) for text in player.page.locator(SHOWN).all_text_contents()]


def run() -> list[bool]:
    expect.set_options(timeout=PATIENCE_MS)
    met = []
    with chromium() as browser:
        for scenario in SCENARIOS:
            with folder_on_disk() as folder, ExitStack() as stack:
                devices = TwoDevices(browser, folder, scenario, stack)
                for fault in FAULTS:
                    fault(devices)
                for player in devices.players.values():
                    live = shown(player)
                    player.page.reload()
                    assert live == shown(player), (live, shown(player))
                    assert [fault for fault in player.faults if "Failed to load resource" not in fault] == []
                claim = (
                    f"{scenario}: {len(FAULTS)} faults, each tap once, both screens as a reload shows them"
                )
                met.append(verdict(claim, devices.game["revision"] > len(FAULTS)))
    return met
