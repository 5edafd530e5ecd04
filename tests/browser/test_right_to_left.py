"""Tests right-to-left names by where Chromium draws each glyph."""

import json
from pathlib import Path
from urllib.parse import urljoin

from tests.browser.chromium import PHONE

GLYPHS = (Path(__file__).parent / "glyphs.js").read_text(encoding="utf-8").rstrip(";\n")
NAMES = ["מלך Kong 2!", "7 ملوك (كبار)", "דג-9, הים", "غودزيلا"]
LABEL = "א-1!"


def open_game(player, scenario, setup):
    _, game = player.server.ask("/api/games", {"scenario": scenario, "setup": setup})
    player.page.goto(urljoin(player.page.url, f"/games/{json.loads(game)['id']}"))
    player.settle()


def drawn_rightly(player):
    """Checks that the names are drawn correctly, and returns all the text that has a name in it."""
    found = player.page.evaluate(GLYPHS, [*NAMES, LABEL])
    assert found["faults"] == []
    return " ".join(found["seen"])


def test_in_the_log(new_player):
    player = new_player(PHONE)
    open_game(player, "king-of-tokyo", {"monsters": NAMES})
    player.arrange(
        {"type": "correct", "monster": 0, "place": "city"},
        {"type": "begin", "monster": 0},
        {"type": "resolve", "faces": "AAEE12"},
    )
    assert "−2 health" in drawn_rightly(player)
    player.tap("Log")
    assert drawn_rightly(player).count("−2 health") >= 3


def test_on_the_map_and_in_what_a_script_writes(player):
    player.arrange(
        {"type": "rename", "labels": {"heavy-tank-1": LABEL}},
        {"type": "set_rules", "changes": {"monsters": {"godzilla": {"name": NAMES[0]}}}},
        {"type": "place", "to": {"heavy-tank-1": [24, 27], "godzilla": [24, 30]}},
    )
    assert LABEL in player.page.locator("#pieces [data-piece='heavy-tank-1']").text_content()
    with player.dragging("godzilla", (24, 26.5)):
        assert LABEL in player.reads(".reading")
        assert LABEL in drawn_rightly(player)
    assert NAMES[0] in drawn_rightly(player)
