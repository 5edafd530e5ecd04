"""Tests the contents and anchors of each game's rules page."""

import re

import pytest

from assistant.games import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_is_in_the_contents_under_a_subject_and_has_an_anchor(client, game):
    contents, _, rules = client.get(f"/rules/{game}").text.partition('id="contents"')[2].partition("</nav>")
    anchors = re.findall(r'<article class="card" id="(.*?)"', rules)
    assert re.findall('href="#(.*?)"', contents) == anchors
    assert sorted(anchors) == sorted(GAMES.pages(game).rule_texts())
    assert contents.count("<summary>") >= 5
    assert "Other rules" not in contents, "Add the new rule to data/rule_subjects.toml."
