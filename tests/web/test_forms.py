"""Tests the force builder and the rules page."""

import pytest

from tests.web.screen import Controls


def text_at(client, path):
    return Controls(client.get(path).text).text


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("heavy-tank=3&gev=&infantry=24", "18 of 200 points"),
        ("heavy-tank=3&budget=17", "The force costs 18 points, of 17."),
        ("heavy-tank=-1", "Heavy tank: Type a whole number"),
        ("heavy-tank=1.5", "Heavy tank: 1.5 is not a whole number"),
    ],
)
def test_the_bill(client, query, words):
    assert words in text_at(client, f"/new/tokyo/bill?{query}")


def test_a_force_over_budget_starts_only_anyway(client, service):
    force = {"superheavy": 20, "deployment": "none"}
    assert client.post("/new/tokyo", data=force).status_code == 422
    started = client.post("/new/tokyo", data={**force, "anyway": "yes"}, follow_redirects=True)
    assert "Done anyway: The force costs 240 points, of 200." in started.text


def test_the_rules_page_has_each_source_and_the_table_of_verdicts(client):
    text = text_at(client, "/rules")
    assert all(words in text for words in ("published", "hex game", "house rule", "Marginal defence victory"))
