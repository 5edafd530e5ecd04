"""Imitates a player who has a keyboard and a screen reader, and no pointer."""

import re
import time
from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout

from tests.browser.player import DOUBLE_TAP_SECONDS

MAX_TABS = 60
FOCUS = """() => {
  const focus = document.activeElement;
  const { top, bottom } = focus.getBoundingClientRect();
  const isDrawn = getComputedStyle(focus.closest(".choose-file") ?? focus).outlineStyle !== "none";
  const isSeen = isDrawn && focus.checkVisibility() && bottom > 0 && top < innerHeight;
  const words = focus.ariaLabel ?? (focus.labels?.[0] ?? focus).innerText;
  return { isSeen, words: words.trim(), isControl: focus.matches("button, a, input, select, summary, svg") };
}"""
# Text counts as spoken only if it is added to a live region that already exists and is not silenced.
LISTEN = """() => {
  window.heard = [];
  for (const region of document.querySelectorAll(".announcer[aria-live]")) {
    new MutationObserver((changes) => {
      const dialog = document.querySelector("dialog[open]");
      if (region.closest("[aria-busy=true]") || !(dialog ?? document).contains(region)) return;
      heard.push(...changes.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent)));
    }).observe(region, { childList: true });
  }
}"""


class KeyboardPlayer:
    """Plays by keyboard, and checks after every key that the focus is visible."""

    def __init__(self, player, address=None):
        self.player, self.page = player, player.page
        self._entered = 0.0
        if address:
            self.page.goto(address)
        self.arrive()

    def arrive(self):
        self.player.settle()
        self.page.evaluate(LISTEN)

    @property
    def focus(self):
        return self.page.evaluate(FOCUS)["words"]

    def is_in(self, selector):
        return self.page.evaluate("(place) => Boolean(document.activeElement.closest(place))", selector)

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        self.player.settle()
        focus = self.page.evaluate(FOCUS)
        assert focus["isSeen"], f"after {keys} the focus is lost, on {focus['words'][:40]!r}"

    def reach(self, words, key="Tab"):
        passed = []
        for _ in range(MAX_TABS):
            focus = self.page.evaluate(FOCUS)
            if focus["isControl"] and re.match(rf"\W*{re.escape(words)}(?!\w)", focus["words"]):
                return
            passed.append(focus["words"][:20])
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never reached {words}, past {passed}")

    def use(self, words, key="Tab"):
        self.reach(words, key)
        time.sleep(max(0, self._entered + DOUBLE_TAP_SECONDS - time.monotonic()))
        self.press("Enter")
        self._entered = time.monotonic()

    def follow(self, words, key="Tab"):
        """Reaches and presses a link or button that loads a page."""
        self.reach(words, key)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
        self.arrive()

    def visit(self, words):
        """Presses N to step through the things on the map until it reaches the one named."""
        for _ in range(MAX_TABS):
            self.page.keyboard.press("n")
            if words in self.under:
                return
        raise AssertionError(f"N never reached {words}")

    @property
    def under(self):
        return self.player.reads(".by-keys:focus + .map-keys .under")

    def hears(self, words):
        """Waits for the words to be announced exactly once. Returns all that was said since the last call."""
        with suppress(PlaywrightTimeout):
            self.page.wait_for_function("(words) => heard.join(' ').includes(words)", arg=words)
        said = " ".join(self.page.evaluate("heard.splice(0)"))
        assert said.count(words) == 1, said
        return said
