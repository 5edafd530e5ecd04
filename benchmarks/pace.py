"""Counts the taps and drags of the reference turn in each view, and times them on a slow device."""

import time
from collections.abc import Callable

from playwright.sync_api import Browser, Locator

from benchmarks.measure import folder_on_disk, report, verdict
from tests.browser import map_steps, photo_turn, sheets_steps, tally_steps
from tests.browser.chromium import SHORT_PHONE, WIDE_TABLET, chromium, joined_page
from tests.browser.player import Player
from tests.cli.server import Server, serving

Steps = Callable[[Player], object]

CPU_SLOWDOWN = 4
DELAY_MS = 30
ROUNDS = 5
UNDISTURBED_SECONDS = 0.3
# Each row has the steps before the turn, the turn, and the most taps and drags that it may take on a tablet.
TURNS: dict[str, tuple[Steps, Steps, int, int]] = {
    "Sheets": (sheets_steps.before_reference_turn, sheets_steps.reference_turn, 16, 0),
    "Tally": (tally_steps.before_reference_turn, tally_steps.reference_turn, 22, 0),
    "Map, by hand": (map_steps.before_reference_turn, map_steps.reference_turn, 24, 10),
    "Map, by photo": (photo_turn.before_reference_turn, photo_turn.reference_turn, 22, 1),
}
# Times run from the finger lifting. A message posted from an animation frame arrives once it is drawn.
# A selection has shown when it first changes the page, and a step when its revision is on the page.
# Photos are timed apart.
STOPWATCH = """
let tap = null;
addEventListener("pointerup", ({ timeStamp, target }) => {
  tap = target.closest("[data-photo]") ? null : { start: timeStamp };
}, true);
const whenDrawn = (kind, { start }) => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => recordTap(kind, performance.now() - start);
  requestAnimationFrame(() => channel.port2.postMessage(null));
};
addEventListener("change", () => tap && whenDrawn("selection", tap));
new MutationObserver((changes) => {
  const names = changes.map(({ attributeName }) => attributeName);
  if (tap && names.includes("data-revision")) {
    whenDrawn("step", tap);
    tap = null;
  } else if (tap && !tap.isShown) {
    tap.isShown = true;
    whenDrawn("selection", tap);
  }
}).observe(document, { subtree: true, attributeFilter: ["data-revision", "aria-pressed", "open"] });
new MutationObserver((changes) => {
  const marks = (names) => String(names?.match(/\\b(picked|target)\\b/g));
  const isMarked = ({ target, oldValue }) => marks(oldValue) !== marks(target.getAttribute("class"));
  if (tap && !tap.isShown && changes.some(isMarked)) {
    tap.isShown = true;
    whenDrawn("selection", tap);
  }
}).observe(document, { subtree: true, attributeFilter: ["class"], attributeOldValue: true });
"""


class TimedPlayer(Player):
    """Taps without Playwright's checks, which run in the page and would be timed as part of the tap."""

    def send_tap(self, target: Locator, spot: tuple[float, float]) -> None:
        self.page.touchscreen.tap(*spot)
        time.sleep(UNDISTURBED_SECONDS)

    def tap_map(self, *things: object) -> None:
        """Waits for the advice first, because its arrival can move a phone's map."""
        self.await_advice()
        time.sleep(UNDISTURBED_SECONDS)
        super().tap_map(*things)

    def tap_point(self, spot: tuple[float, float]) -> None:
        super().tap_point(spot)
        time.sleep(UNDISTURBED_SECONDS)

    def lift_finger(self) -> None:
        super().lift_finger()
        time.sleep(UNDISTURBED_SECONDS)


def slow_down(player: Player) -> None:
    network = {"offline": False, "latency": DELAY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    player.devtools.send("Network.enable")
    player.devtools.send("Network.emulateNetworkConditions", network)
    player.devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})


def photo_times(browser: Browser, server: Server) -> list[float]:
    """Times the turn's two photos at the browser's full speed, from taking each to the redrawn map."""
    player = Player(joined_page(browser, server, WIDE_TABLET), server)
    times: list[float] = []
    for _ in range(ROUNDS):
        photo_turn.before_reference_turn(player)
        times += [seconds * 1000 for seconds in photo_turn.reference_turn(player)]
    return times


def run() -> list[bool]:
    met: list[bool] = []
    with folder_on_disk() as folder, serving(folder) as server, chromium() as browser:
        for view, (before, turn, most_taps, most_drags) in TURNS.items():
            times: dict[str, list[float]] = {"selection": [], "step": []}
            for device, size in (("tablet", WIDE_TABLET), ("phone", SHORT_PHONE)):
                page = joined_page(browser, server, size)
                page.expose_function("recordTap", lambda kind, ms, times=times: times[kind].append(ms))
                player = TimedPlayer(page, server)
                before(player)
                start = player.game["log"][-1]["step"]
                page.evaluate(STOPWATCH)
                slow_down(player)
                for _ in range(ROUNDS):
                    player.taps = player.drags = player.scrolls = 0
                    turn(player)
                    player.arrange({"type": "rewind", "step": start})
                page.context.close()
                counts = f"{player.taps} taps, {player.drags} drags, {player.scrolls} scrolls"
                claim = f"{view} on a {device}: {counts}; taps ≤ {most_taps}, drags ≤ {most_drags}"
                met.append(verdict(claim, player.taps <= most_taps and player.drags <= most_drags))
            met.append(report(f"{view}, slowed: a selection shows, ms", times["selection"], 1, 95, 50))
            met.append(report(f"{view}, slowed: a step shows, ms", times["step"], 1, 95, 200))
        met.append(
            report("A 12-megapixel photo, upload to map, ms", photo_times(browser, server), 1, 100, 3000)
        )
    return met
