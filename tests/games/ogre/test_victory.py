"""Tests each verdict and ending of this project's own scenarios, as their briefings state them."""

from dataclasses import replace

import pytest

from assistant.games.ogre.rules.victory.victory_tables import victory_tables
from tests.games.ogre.table import GAME, Table, refused, scenario_data, start_state


def after(scenario, events):
    """Returns a game after the events. Each is a side or a structure with its fate, or "town"."""
    data = scenario_data(scenario) if isinstance(scenario, str) else scenario
    state = start_state(data, deployment="none")
    for event in filter(None, events.split(", ")):
        state = _with(state, *event.split())
    return Table(state).do("deploy", how="none")


def _with(state, thing, fate="gone"):
    if thing == "town":
        return replace(state, ruins=dict.fromkeys(state.ground.town, "rubble"))
    if thing in state.structure_points:
        return replace(state, structure_points=state.structure_points | {thing: 0})
    if monster := state.monsters.get(thing):
        changes = {"gone": {"body": 0}, "left": {"has_left": True}, "hurt": {"body": monster.body // 2 - 1}}
        return state.with_model(replace(monster, **changes[fate]))
    for unit in state.units.values():
        if thing == unit.kind or (thing == unit.side and unit.kind != "command-post"):
            state = state.with_model(replace(unit, status="left" if fate == "left" else "destroyed"))
    return state


CASES = {
    "tokyo-ogre": [
        ("", "Overwhelming defence victory", None),
        ("mark-3, infantry", "Decisive defence victory", None),
        ("reactor", "Marginal defence victory", None),
        ("town, defenders", "Draw", None),
        ("reactor, town, godzilla left", "Godzilla victory", "left"),
        ("reactor, town, defenders", "Decisive Godzilla victory", None),
        ("reactor, town, defenders, godzilla", "Draw", "killed"),
    ],
    "monster-hunt": [
        ("godzilla", "Decisive hunters’ victory", "killed"),
        ("godzilla, hunters", "Hunters’ victory", "killed"),
        ("godzilla left, hunters", "Decisive Godzilla victory", "left"),
        ("godzilla left", "Godzilla victory", "left"),
        ("hunters", "Marginal Godzilla victory", None),
        ("godzilla hurt", "Draw", None),
    ],
    "duel-redux": [
        ("godzilla", "Decisive Ogre victory", "killed"),
        ("hall, town", "Ogre victory", "decided"),
        ("hall", "Marginal Ogre victory", None),
        ("town", "Draw", None),
        ("hall, ogre", "Draw", "decided"),
        ("reactor", "Godzilla victory", None),
        ("ogre", "Decisive Godzilla victory", "decided"),
        ("ogre left", "Decisive Godzilla victory", "decided"),
    ],
    "party-crasher": [
        ("", "Draw", None),
        ("godzilla, reactor", "Draw", None),
        ("reactor, godzilla left", "Marginal Godzilla victory", None),
        ("missile-tank, gev, light-tank, light-gev", "Godzilla victory", None),
        ("combine, paneurope", "Godzilla victory", "decided"),
        ("paneurope, reactor", "Combine victory", "decided"),
        ("paneurope, godzilla", "Decisive Combine victory", "decided"),
        ("combine", "Paneurope victory", "decided"),
        ("combine, superheavy, gev, light-gev", "Godzilla victory", "decided"),
        ("combine, godzilla", "Decisive Paneurope victory", "decided"),
        ("combine, paneurope, godzilla", "Nobody wins", "decided"),
    ],
    "ogre-attack": [
        ("command-post, defenders, ogre left", "Crushing Ogre victory", "decided"),
        ("command-post, ogre left", "Ogre victory", "decided"),
        ("command-post", "Marginal Ogre victory", None),
        ("command-post, ogre", "Marginal Ogre victory", "decided"),
        ("ogre left", "Marginal defence victory", "decided"),
        ("ogre, defenders", "Defence victory", "decided"),
        ("ogre", "Crushing defence victory", "decided"),
    ],
    "monster-fight": [
        ("umibozu hurt", "Decisive Karakuri victory", "decided"),
        ("umibozu, town", "Karakuri victory", "decided"),
        ("karakuri hurt", "Umibozu victory", "decided"),
        ("town", "Marginal Umibozu victory", None),
        ("reactor", "Draw", None),
        ("karakuri, umibozu", "Draw", "decided"),
    ],
}
CASES["tokyo-dumb"] = [
    (events.replace("mark-3, infantry", "defenders"), *rest) for events, *rest in CASES["tokyo-ogre"]
]


@pytest.mark.parametrize(
    ("name", "events", "verdict", "ending"),
    [(name, *case) for name, cases in CASES.items() for case in cases],
)
def test_gz_33_each_verdict_and_ending(name, events, verdict, ending):
    table = after(name, events)
    assert (table.verdict.name, table.state.ending) == (verdict, ending)


@pytest.mark.parametrize("name", CASES)
def test_no_verdict_goes_untested(name):
    assert {case[1] for case in CASES[name]} == {
        each["name"] for each in scenario_data(name)["victory"]["verdicts"]
    }


def test_gz_33_a_scenario_has_its_own_last_turn():
    table = Table(replace(start_state(scenario_data("duel-redux")), turn=9)).play_until("godzilla fire")
    assert table.play_until("godzilla fire").state.ending is None
    assert (table.next_phase().state.ending, table.state.turn) == ("turn_limit", 10)


def test_gz_33_a_decided_game_goes_on_if_a_correction_undoes_the_cause():
    table = after("duel-redux", "hall, town")
    with refused("cannot_resume"):
        table.do("resume")
    assert table.do("correct_structure", structure="hall", points=1).state.ending is None


def test_gz_33_an_open_table_has_no_verdict_and_no_last_turn():
    table = after("open-table", "east")
    table.state = replace(table.state, turn=500)
    assert (table.play_until("west move").state.turn, table.state.ending) == (501, None)
    with refused("no_such_ending"):
        table.do("end_game", how="unopposed")
    table.do("end_game")
    assert (table.verdict, table.view["verdict"], GAME.describe(table.state)) == (None, None, "Over")


def party_with(*figures, **victory):
    data = scenario_data("party-crasher")
    data["sides"][0]["team"] = data["sides"][1]["team"] = "armies"
    return data | {"victory": {"figures": figures, "verdicts": [{"name": "Draw"}], **victory}}


@pytest.mark.parametrize(("percent", "is_kept"), [(50, True), (51, False)])
def test_gz_33_a_figure_may_be_a_whole_teams(percent, is_kept):
    figure = {"name": "Allies", "measure": "force", "of": "armies", "percent": percent}
    (tally,) = after(party_with(figure), "combine").verdict.objectives
    assert (tally.left, tally.whole, tally.is_kept) == (48 + 12, 2 * (48 + 12), is_kept)


@pytest.mark.parametrize(("steps", "verdict"), [(-1, "Loss"), (-3, "Loss"), (1, "Win")])
def test_gz_33_a_fallen_bridge_can_shift_the_verdict_either_way(steps, verdict):
    figure = {"name": "Bridge", "measure": "bridge", "of": "town-bridge"}
    shifts = [{"lost": ["Bridge"], "steps": steps}]
    table = after(party_with(figure, ladder=["Loss", "Draw", "Win"], shifts=shifts), "")
    assert table.verdict.name == "Draw"
    table.state = replace(table.state, ruins={"town-bridge": "rubble"})
    assert table.verdict.name == verdict


def test_gz_32_an_ogre_counts_its_points_less_its_lost_parts_and_opposes_him_while_armed():
    table = after("tokyo-ogre", "defenders")
    ogre = replace(table["mark-3-1"], status="active", treads=40)
    table.state = table.state.with_model(replace(ogre, parts=ogre.parts | {"main": 0}))
    assert table.verdict.force.left == 100 - 5 - 8
    with refused("objection"):
        table.do("end_game", how="unopposed")


@pytest.mark.parametrize(
    ("place", "change", "source"),
    [
        ("figures", {}, "published"),
        ("figures", {"percent": 80}, "house"),
        ("verdicts", {"name": "Draw"}, "house"),
    ],
)
def test_gz_32_only_tokyos_own_verdicts_are_shown_as_published(place, change, source):
    data = scenario_data()
    data["victory"][place][1] |= change
    (table,) = victory_tables(GAME.read_scenario(data).victory)["GZ-32"]
    assert table.source == source
