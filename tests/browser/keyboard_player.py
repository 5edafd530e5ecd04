"""A player with a keyboard and a screen reader, and no pointer."""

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
# Only what is added to a live region that is already there, and is not silenced, counts as said.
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


class Typist:
    """After every key, the focus has to be somewhere that can be seen."""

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
        assert self.page.evaluate(FOCUS)["isSeen"], f"the focus is lost after {keys}"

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
        """A link or a button that loads a page."""
        self.reach(words, key)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
        self.arrive()

    def visit(self, words):
        """Goes from thing to thing on the map."""
        for _ in range(MAX_TABS):
            self.page.keyboard.press("n")
            if words in self.under:
                return
        raise AssertionError(f"N never reached {words}")

    @property
    def under(self):
        return self.player.reads(".by-keys:focus + .map-keys .under")

    def hears(self, words):
        """Waits for the words, which must come just once. Returns all that was said since the last time."""
        with suppress(PlaywrightTimeout):
            self.page.wait_for_function("(words) => heard.join(' ').includes(words)", arg=words)
        said = " ".join(self.page.evaluate("heard.splice(0)"))
        assert said.count(words) == 1, said
        return said
