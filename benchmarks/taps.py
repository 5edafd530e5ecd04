"""Times taps, from the finger lifting to the painted result, in the browser tests' games."""

from collections.abc import Callable, Iterable

from tests.browser import test_map_game, test_rockets, test_tally
from tests.browser.chromium import TABLET, chromium, joined_page
from tests.browser.map_tour import map_battle
from tests.browser.player import Player
from tests.browser.rockets_steps import rockets_pages
from tests.cli.server import Server

# A message posted from an animation frame arrives once that frame has been drawn.
STOPWATCH = """
let lifted = null;
addEventListener("pointerup", (event) => { lifted = event.timeStamp; }, true);
addEventListener("click", ({ target }) => { if (target.closest("[data-map], [data-step]")) lifted = null; });
new MutationObserver(() => {
  if (lifted && document.querySelector(".screen[aria-busy=false]")) {
    const [start, channel] = [lifted, new MessageChannel()];
    lifted = null;
    channel.port1.onmessage = () => recordTap(performance.now() - start);
    requestAnimationFrame(() => channel.port2.postMessage(null));
  }
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
"""
TOKYO = (
    test_map_game.test_tokyo_is_played_on_the_map,
    lambda new_player: test_tally.test_tokyo_is_played_to_its_verdict(new_player, TABLET, "dark"),
    lambda new_player: list(map_battle(new_player())),
)
ROCKETS = (
    test_rockets.test_the_rebels_win_on_the_map,
    lambda new_player: list(rockets_pages(new_player())),
) * 3


def tap_seconds(server: Server, plays: Iterable[Callable[..., object]] = TOKYO) -> list[float]:
    seconds: list[float] = []
    with chromium() as browser:

        def new_player(size: tuple[int, int] = TABLET, theme: str = "dark") -> Player:
            page = joined_page(browser, server, size, theme)
            page.expose_function("recordTap", lambda ms: seconds.append(ms / 1000))
            page.add_init_script(STOPWATCH)
            return Player(page, server)

        for play in plays:
            play(new_player)
            browser.contexts[0].close()
    return seconds
