"""Every screen at each size. Set KAIJU_SCREENSHOTS to a folder to keep a picture of each, in both themes."""

import os
from itertools import cycle
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.chromium import PHONE, TABLET, UPRIGHT_TABLET
from tests.browser.tour import PARTS, battle, tour

AXE = Axe()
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


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise((done) => requestAnimationFrame(done))")


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.axe_script)
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((results) => results.violations)")
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [f"{each['id']} at {each['nodes'][0]['target']}" for each in serious]


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.__name__)
def test_every_screen_fits_at_three_sizes_and_axe_finds_nothing_serious(new_player, part):
    """The screens take the two themes in turn."""
    player, faults = new_player(), []
    for name, theme in zip(tour(player, part), cycle(("light", "dark"))):
        page = player.page
        for size in (PHONE, UPRIGHT_TABLET, TABLET):
            resize(page, size)
            faults += [f"{name} at {size[0]}: {each}" for each in page.evaluate(LAYOUT_FAULTS, size != PHONE)]
            if folder := os.environ.get("KAIJU_SCREENSHOTS"):
                keep_pictures(page, folder, name)
        page.emulate_media(color_scheme=theme)
        faults += [f"{name}: {violation}" for violation in serious_violations(page)]
    assert faults == []


def test_a_battle_can_be_fought_on_a_phone(new_player):
    assert "verdict" in list(tour(new_player(PHONE), battle))
