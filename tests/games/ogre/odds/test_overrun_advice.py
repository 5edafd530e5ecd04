import json

import pytest

from assistant.engine.objections import Refusal
from assistant.games.ogre.advice.overrun import OverrunQuestion, overrun_advice
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.table import Table, godzilla, heavy_tank, howitzer, infantry

MIXED = ("heavy-tank", "missile-tank", "gev", "howitzer", "infantry:3", "superheavy")


def asked(**fields):
    return OverrunQuestion(**fields).advice(standard_rulebook())


def test_two_heavy_tanks_by_hand():
    """Each tank kills on four faces of six, and the holder fires first."""
    advice = asked(movers=["heavy-tank"], holders=["Heavy tank"])
    assert [(figure.label, figure.text) for figure in advice.figures] == [
        ("The attackers win", "25%"),
        ("The defenders win", "75%"),
        ("Points the attackers lose, on average", "4.5"),
        ("Points the defenders lose, on average", "1.5"),
    ]
    assert advice.data["survives"] == pytest.approx({"heavy-tank-1": 1 / 4, "heavy-tank-2": 3 / 4})
    assert [(bar.label, bar.text) for bar in advice.charts[0].bars] == [("0", "25%"), ("6", "75%")]
    assert advice.grids[0].rows == (
        ("A heavy tank", "Attackers", "25%"),
        ("A heavy tank", "Defenders", "75%"),
    )


def test_the_example_is_plain_json_and_never_rounds_to_certainty():
    advice = asked()
    assert json.loads(json.dumps(advice.data)) == advice.data
    assert [figure.text for figure in advice.figures if figure.measure == "chance"] == [">99%", "<1%"]
    assert advice.data["mean_body"] + advice.data["mean_energy"] == pytest.approx(
        sum(int(bar.label) * bar.value for bar in advice.charts[0].bars)
    )
    assert "Godzilla heals all he can, before the first attack and after each hit." in advice.notes


def test_terrain_healing_breath_and_being_disabled_each_count():
    def wins(**fields):
        return asked(**{"body": 8, "energy": 8, "heal": "never", **fields}).data["movers_win"]

    assert wins(terrain="town") < wins() < wins(heal="always")
    assert wins() < wins(breath=8)
    assert wins() < wins(holders=["heavy-tank:disabled", "infantry:3"])


@pytest.mark.parametrize(("monster", "weak"), [("karakuri", "karakuri-1"), ("godzilla", "umibozu-1")])
def test_body_and_energy_go_to_the_named_monster_or_else_the_first(monster, weak):
    data = asked(movers=["umibozu", "karakuri"], holders=["truck"], monster=monster, body=3, energy=0).data
    assert [name for name, means in data["monsters"].items() if means["mean_body"] == 3] == [weak]
    assert data["mean_body"] == 3


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"holders": ["hevy-tank"]}, "the nearest is “heavy-tank”"),
        ({"movers": ["godzila"]}, "the nearest is “godzilla”"),
        ({"monster": "godzila"}, "did you mean “godzilla”"),
        ({"holders": ["infantry:4"]}, "1 to 3 squads"),
        ({"holders": ["infantry:0"]}, "1 to 3 squads"),
        ({"holders": ["gev:2"]}, "Only infantry have squads"),
        ({"holders": ["infantry:-1"]}, "should be KIND"),
        ({"holders": ["infantry:2:3"]}, "should be KIND"),
        ({"holders": ["mark-3:disabled"]}, "Only a vehicle"),
        ({"holders": ["godzilla:2"]}, "has no squads"),
        ({"holders": ["cruise-missile"]}, "does not stand on the board"),
        ({"holders": []}, "on each side"),
        ({"holders": ["gev"] * 600}, "at most 600 models, not 601"),
        ({"body": 61}, "at most 60 body"),
        ({"breath": 9}, "at most 8"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(fields, words):
    with pytest.raises(Refusal, match=words):
        asked(**fields)


@pytest.mark.parametrize(
    "fields",
    [
        {"holders": MIXED * 2},
        {"movers": MIXED, "holders": MIXED, "terrain": "town"},
        {"movers": ["mark-5"], "holders": MIXED},
        {"holders": ["mark-5"]},
        {"holders": ["umibozu"]},
    ],
)
def test_the_overruns_of_real_games_are_within_the_limit(fields):
    advice = asked(**fields)
    assert advice.is_best
    assert sum(advice.data[end] for end in ("movers_win", "holders_win", "neither")) == pytest.approx(1)


def test_past_the_limit_it_says_so_first():
    advice = asked(movers=MIXED * 50, holders=MIXED * 50)
    assert advice.data["unfinished"] > 0
    assert (advice.figures[0].label, advice.sentence) == (
        "Chance that the fight outlasts the calculation",
        "",
    )
    assert "by then" in advice.figures[1].label
    assert "too many ways" in advice.notes[0]


def test_in_a_game_before_and_during_the_fight():
    table = Table().given(godzilla(6, 0, order="never"), howitzer("HW1"), during="godzilla move")

    def advice():
        return overrun_advice(table.state, ["godzilla"], ["HW1"], StatedFacts())

    before = advice()
    assert "Godzilla follows his standing order: never heal." in before.notes
    table.charge("godzilla", into="HW1")
    assert advice().data == before.data
    table.fight("HW1", at="godzilla", roll=1)
    assert advice().data["movers_win"] == 1 > before.data["movers_win"]
    assert table.fight("godzilla", at="HW1", roll=1).state.overrun is None
    assert advice() is None


def test_in_a_game_riders_come_too_and_the_players_word_on_terrain_counts():
    table = Table().given(godzilla(9, 0), heavy_tank("H1"), infantry("I1", rides="H1"))
    in_the_open, in_town = (
        overrun_advice(table.state, ["godzilla"], ["H1"], StatedFacts(terrain=terrain)).data
        for terrain in ({}, {"H1": "town"})
    )
    assert list(in_the_open["survives"]) == ["godzilla", "H1", "I1"]
    assert in_town["movers_win"] < in_the_open["movers_win"]
    assert overrun_advice(table.state, ["H1"], ["I1"], StatedFacts()) is None
