"""Every screen at each size. Set KAIJU_SCREENSHOTS to a folder to keep a picture of each, in both themes."""

import os
from itertools import cycle
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.chromium import PHONE, TABLET, UPRIGHT_TABLET
from tests.browser.tour import tour

LAYOUT_FAULTS = """(mustFit) => {
  const page = document.documentElement;
  const faults = [];
  const isPlaying = document.querySelector(".screen");
  if (page.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (isPlaying && mustFit && page.scrollHeight > innerHeight) faults.push("the page scrolls");
  for (const control of document.querySelectorAll("button, .button, select, input:not([type])")) {
    const { width, height, bottom, right } = control.getBoundingClientRect();
    const words = control.textContent.trim();
    if (!control.checkVisibility()) continue;
    if (Math.min(width, height) < 47.9) faults.push(`too small: ${words}`);
    if (control.scrollWidth > control.clientWidth + 2 && !control.matches(".edit, input")) {
      faults.push(`words overflow: ${words}`);
    }
    const panel = control.closest(".action, .sheet, .stage")?.getBoundingClientRect();
    const scrolls = control.closest(".action-body, .checklist, .roster");
    const isCutOff = panel && !control.closest(".town-grid")
      && (right > panel.right || (bottom > panel.bottom && !scrolls));
    if (isCutOff) faults.push(`cut off: ${words}`);
  }
  return faults;
}"""


def keep_pictures(page, folder, name):
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        size = page.viewport_size["width"]
        is_whole = size == PHONE[0] and page.locator(".screen").count() > page.locator("dialog[open]").count()
        if is_whole:
            page.evaluate("scrollTo(0, document.body.scrollHeight)")
        page.screenshot(path=Path(folder) / f"{size}-{theme}-{name}.png", full_page=is_whole)


@pytest.mark.parametrize("size", [TABLET, UPRIGHT_TABLET, PHONE], ids=["1024", "820", "390"])
def test_every_screen_fits_and_has_buttons_of_48_px(new_player, size):
    player = new_player(size)
    faults = []
    for name in tour(player):
        faults += [f"{name}: {fault}" for fault in player.page.evaluate(LAYOUT_FAULTS, size != PHONE)]
        if folder := os.environ.get("KAIJU_SCREENSHOTS"):
            keep_pictures(player.page, folder, name)
    assert faults == []


def test_axe_finds_nothing_serious(new_player):
    """The screens take the two themes in turn."""
    player, axe, faults = new_player(), Axe(), []
    for name, theme in zip(tour(player), cycle(("light", "dark"))):
        player.page.emulate_media(color_scheme=theme)
        violations = axe.run(player.page, options={"resultTypes": ["violations"]}).response["violations"]
        serious = [found for found in violations if found["impact"] in ("serious", "critical")]
        faults += [f"{name}: {found['id']} at {found['nodes'][0]['target']}" for found in serious]
    assert faults == []
