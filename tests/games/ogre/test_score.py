"""Tests the score, the verdicts that it gives, and the endings of the battles (OB-2 to OB-14)."""

import pytest
from pydantic import ValidationError

from assistant.engine.models import fault_messages
from assistant.games.ogre.rules.victory.score import score_lines
from assistant.games.ogre.rules.victory.team_scores import team_scores
from assistant.games.ogre.rules.victory.victory_tables import rule_of
from tests.games.ogre.battles import battle, destroy, ids, lose_squads, on_turn, score
from tests.games.ogre.table import GAME, objected, refused, scenario_data


def open_table(west, east=None):
    return battle("open-table", sides={"west": {"force": west}, "east": {"force": east or {"heavy-tank": 2}}})


@pytest.mark.parametrize(
    ("kind", "points"),
    [("heavy-tank", 6), ("light-gev", 3), ("howitzer", 12), ("infantry", 2), ("marines", 4), ("mark-3", 100)],
)
def test_ob_2_a_destroyed_enemy_scores_its_points(kind, points):
    game = open_table({kind: 1})
    assert score(game) == {"west": 0, "east": 0}
    destroy(game, "west")
    assert score(game) == {"west": 0, "east": points}


def test_ob_2_disabled_and_escaped_units_and_regrouping_score_nothing():
    game = open_table({"heavy-tank": 2, "infantry": 3})
    first, second = ids(game, "west", "heavy-tank")
    game.do("correct_unit", unit=first, disabled_until="next_turn").leave(second)
    game.do("split", unit=ids(game, "west", "infantry")[0])
    game.do("merge", units=ids(game, "west", "infantry"))
    assert score(game)["east"] == 0


def test_ob_2_a_cruise_missile_scores_12_whether_it_is_fired_or_destroyed():
    game = open_table({"missile-crawler": 2, "cruise-missile": 1})
    fired, loaded = ids(game, "west", "missile-crawler")
    game.do("correct_unit", unit=fired, has_missile=False)
    assert score(game)["east"] == 12
    game.do("correct_unit", unit=loaded, status="destroyed")
    assert score(game)["east"] == 12 + 18
    game.do("correct_unit", unit=fired, status="destroyed")
    game.during("west fire").launch("cruise-missile-1")
    assert score(game)["east"] == 18 + 18 + 12


def test_ob_2_friendly_fire_scores_for_the_opponent():
    game = open_table({"howitzer": 1, "light-gev": 1}).during("west fire")
    game.fire("howitzer-1", at="light-gev-1", anyway=["friendly_fire", "own_side"])
    assert score(game) == {"west": 0, "east": 3}


def test_ob_2_with_three_opponents_a_loss_scores_for_the_one_that_caused_it():
    game = battle("party-crasher").during("combine fire")
    game.fire(*ids(game, "combine", "heavy-tank"), at=ids(game, "paneurope", "light-gev")[0])
    assert score(game) == {"combine": 3, "paneurope": 0, "godzilla": 0}
    on_turn(game, 2, "godzilla").do("dive", models=["godzilla"], is_submerged=False).during("godzilla fire")
    game.breathe(8, at=ids(game, "paneurope", "light-gev")[0])
    assert score(game) == {"combine": 3, "paneurope": 0, "godzilla": 3}
    destroy(on_turn(game, 2, "paneurope"), "paneurope", "heavy-tank")
    assert score(game) == {"combine": 6, "paneurope": 0, "godzilla": 6}


def test_ob_2_allies_share_one_score():
    def ally(data):
        data["sides"][0]["team"] = data["sides"][2]["team"] = "allies"

    game = battle("party-crasher", ally)
    destroy(game, "paneurope", "superheavy")
    assert score(game) == {"combine": 12, "paneurope": 0, "godzilla": 12}
    assert [team.name for team in team_scores(game.state)] == ["Combine and Godzilla", "Paneurope"]


def test_ob_3_a_damaged_mark_3_that_has_fired_both_missiles_gives_up_41():
    game = open_table({"mark-3": 1}).during("west fire")
    game.fire("mark-3-1/missile", at=ids(game, "east")[0], roll=1)
    game.do("correct_unit", unit="mark-3-1", parts={"main": 0, "secondary": 2, "ap": 5}, treads=25)
    assert score(game)["east"] == 41
    assert score_lines(game.state, "east")[0].words == (
        "Mark III damaged: Main 8, Secondary 8, Missile 2, AP 3, Treads 20"
    )


def test_ob_3_a_mark_1_with_one_tread_gives_up_no_more_than_its_25():
    game = open_table({"mark-1": 1}).do("correct_unit", unit="mark-1-1", parts={"main": 0, "ap": 0}, treads=1)
    assert score(game)["east"] == 25


def test_ob_3_stored_missiles_count_and_an_ogre_that_escapes_still_gives_up_its_damage():
    game = open_table({"mark-4": 1}).do("correct_unit", unit="mark-4-1", parts={"rack": 2}, stored=11)
    assert score(game.leave("mark-4-1"))["east"] == 6 + 4


def test_ob_4_a_captured_vehicle_scores_double_and_an_ogre_as_if_destroyed():
    game = open_table({"heavy-tank": 1, "mark-2": 1}).do("end_game")
    with objected("can_get_away"):
        game.do("capture", units=["heavy-tank-1"])
    game.do("correct_travel", models=["heavy-tank-1"], is_stuck=True).do("capture", units=["heavy-tank-1"])
    assert score(game)["east"] == 12
    game.do("correct_unit", unit="mark-2-1", treads=0).do("capture", units=["mark-2-1"])
    assert score(game)["east"] == 12 + 50
    game.do("capture", units=["heavy-tank-1", "mark-2-1"], is_captured=False)
    assert score(game)["east"] == 30
    with refused("no_change"):
        game.do("capture", units=["heavy-tank-1"], is_captured=False)


def test_ob_5_scenery_scores_only_where_the_scenario_says_so():
    def ruin(game):
        game.do(
            "correct_blocks", blocks=[*list(game.state.ground.town)[:2], "west-bridge"], condition="rubble"
        )
        game.do("correct_blocks", blocks=list(game.state.ground.town)[2:3], condition="damaged")
        return score(game)

    assert ruin(battle("raid")) == {"raiders": 24, "defenders": 50}
    assert ruin(battle("breakthrough")) == {"attackers": 0, "defenders": 0}


def test_ob_5_a_structure_scores_its_original_points_once_destroyed_and_a_monster_only_if_priced():
    def priced(data):
        data["sides"][0]["score"] = {"structure_point": 1}
        data["sides"][1]["score"] = {"monster_body": 2}

    game = battle("tokyo", priced).do("correct_structure", structure="reactor", points=1)
    assert score(game) == {"godzilla": 0, "defenders": 0}
    game.do("correct_structure", structure="reactor", points=0).do(
        "correct_monster", monster="godzilla", body=50
    )
    assert score(game) == {"godzilla": 60, "defenders": 20}
    assert score(battle("tokyo").do("correct_monster", monster="godzilla", body=50))["defenders"] == 0


@pytest.mark.parametrize(
    ("lead", "verdict"),
    [
        (24, "Draw"),
        (25, "Marginal victory for North"),
        (74, "Marginal victory for North"),
        (75, "Decisive victory for North"),
    ],
)
def test_ob_6_the_lead_gives_the_verdict(lead, verdict):
    game = battle("ogre-duel", lambda data: data["sides"][1].update(score={"starts_with": lead}))
    assert (game.verdict.name, rule_of(game.state.scenario.victory)) == (verdict, "OB-6")


def test_ob_7_the_game_ends_when_a_side_has_nothing_on_the_board_or_to_come():
    game = battle("ceasefire-collapse")
    destroy(game, "east")
    assert game.state.ending is None
    on_turn(game, 4, "east").do("reinforce")
    destroy(game, "east")
    assert (game.state.ending, game.verdict.name) == ("decided", "Decisive victory for West")


def test_ob_7_the_game_goes_on_while_the_last_side_can_score_by_leaving():
    game = battle("mini-breakthrough")
    destroy(game, "defenders")
    assert game.state.ending is None
    assert game.leave(*ids(game, "attackers")).state.ending == "decided"


def lose_strength_to(game, left):
    destroy(game, "defenders", "gev")
    destroy(game, "defenders", "heavy-tank", 3)
    lose_squads(game, "defenders", 36 - left)
    assert game.verdict.first("strength").left == left


@pytest.mark.parametrize(("left", "verdict"), [(30, "Complete defence victory"), (29, "Defence victory")])
def test_ob_8_a_complete_defence_victory_needs_strength_30(left, verdict):
    force = {"heavy-tank": 4, "missile-tank": 2, "howitzer": 1, "gev": 4, "infantry": 20}
    game = battle("mark-3-attack", sides={"defenders": {"force": force}})
    lose_strength_to(game, left)
    destroy(game, "ogre")
    assert (game.state.ending, game.verdict.name) == ("decided", verdict)


@pytest.mark.parametrize("name", ["mark-3-attack", "mark-5-attack", "gev-escort", "ogre-defending"])
@pytest.mark.parametrize(
    ("defenders_lose", "ogre", "verdict"),
    [
        ("all", "stays", "Complete Ogre victory"),
        ("post", "escapes", "Ogre victory"),
        ("post", "dies", "Marginal Ogre victory"),
        ("post", "stays", "Marginal Ogre victory"),
        ("nothing", "escapes", "Marginal defence victory"),
        ("nothing", "stays", "Complete defence victory"),
    ],
)
def test_ob_8_verdicts(name, defenders_lose, ogre, verdict):
    game = battle(name)
    for unit in ids(game, "defenders"):
        if defenders_lose == "all" or (defenders_lose == "post" and game.state.kind(game[unit]).is_post):
            game.do("correct_unit", unit=unit, status="destroyed")
    if ogre == "escapes":
        game.leave(*ids(game, "ogre"))
    elif ogre == "dies":
        destroy(game, "ogre")
    assert (game.verdict.name, rule_of(game.state.scenario.victory)) == (verdict, "OB-8")
    assert bool(game.state.ending) == (defenders_lose == "all" or (ogre != "stays" and name != "gev-escort"))


def test_ob_11_worked_example_68_against_24():
    force = {"gev": 6, "light-gev": 2, "heavy-tank": 2}
    game = battle("mini-breakthrough", sides={"defenders": {"force": force}})
    for turn, number in ((4, 5), (6, 2), (7, 1)):
        on_turn(game, turn, "attackers").leave(*ids(game, "attackers")[:number])
    for kind, number in (("gev", 2), ("light-gev", 1), ("heavy-tank", 1)):
        destroy(game, "defenders", kind, number)
    destroy(game, "attackers")
    assert score(game) == {"attackers": 68, "defenders": 24}
    assert (game.state.ending, game.verdict.name) == ("decided", "Marginal victory for Attackers")
    assert [(line.words, line.points) for line in score_lines(game.state, "attackers")] == [
        ("2 GEVs destroyed", 12),
        ("A light GEV destroyed", 3),
        ("5 GEVs got away on turn 4", 40),
        ("2 GEVs got away on turn 6", 10),
        ("A GEV got away on turn 7", 3),
    ]


def test_ob_11_only_the_west_edge_scores_and_a_slip_can_be_corrected():
    game = battle("mini-breakthrough").leave("gev-1", edge="north")
    assert score(game)["attackers"] == 0
    assert score(game.do("correct_unit", unit="gev-1", left_by="west", left_on=5))["attackers"] == 5
    assert score(game.do("correct_unit", unit="gev-1", status="active"))["attackers"] == 0
    assert score(game.do("correct_unit", unit="gev-1", status="left"))["attackers"] == 8


def test_ob_11_on_the_map_the_edge_that_a_move_crosses_is_what_counts():
    game = battle("mini-breakthrough", tracking="map")
    game.do("place", to={"gev-1": [10, 1], "gev-2": [1, 43]}).move("gev-1", [10, -1]).move("gev-2", [-1, 43])
    assert [game[unit].exit.edge for unit in ("gev-1", "gev-2")] == ["north", "west"]
    assert score(game)["attackers"] == 8


@pytest.mark.parametrize(
    ("kind", "turn", "points"),
    [
        ("gev", 8, 8),
        ("gev", 9, 5),
        ("gev", 11, 3),
        ("light-tank", 10, 2.5),
        ("superheavy", 1, 16),
        ("truck", 1, 1.33),
    ],
)
def test_ob_12_exits_by_turn_and_kind(kind, turn, points):
    game = battle("breakthrough", force={kind: 1, "heavy-tank": 1}).do("reinforce")
    on_turn(game, turn, "attackers").leave(*ids(game, "attackers", kind))
    assert score(game)["attackers"] == points


def test_ob_12_riders_leave_by_their_vehicles_edge():
    game = battle("breakthrough", force={"gev-pc": 2, "infantry": 3}).do("reinforce")
    carrier, squads = ids(game, "attackers", "gev-pc")[0], ids(game, "attackers", "infantry")[0]
    game.do("mount", unit=squads, vehicle=carrier).leave(carrier, edge="south")
    assert (game[squads].exit.edge, score(game)["attackers"]) == ("south", 0)


def test_ob_13_the_handicap_is_a_setting_and_the_posts_score_25_and_15():
    game = battle("raid").do("set_rules", changes={"house": {"raid_handicap": 20}})
    destroy(game, "defenders", "hardened-command-post")
    assert score(game) == {"raiders": 25, "defenders": 20}
    destroy(game, "defenders", "mobile-command-post")
    assert score(game)["raiders"] == 40
    assert game.state.rules.units["hardened-command-post"].defence == 3


def test_ob_14_worked_example_108_against_33():
    force = {"heavy-tank": 4, "light-tank": 3, "howitzer": 1, "superheavy": 1, "gev": 4, "infantry": 24}
    game = battle("ceasefire-collapse", sides={"west": {"force": force}, "east": {"force": force}})
    on_turn(game, 4, "west").do("reinforce")
    for kind in ("heavy-tank", "light-tank", "howitzer", "command-post"):
        destroy(game, "east", kind)
    lose_squads(game, "east", 7)
    lose_squads(game, "west", 5)
    destroy(game, "west", "gev", 2)
    game.do("correct_unit", unit=ids(game, "west", "mark-3")[0], treads=34)
    stuck = ids(game, "east", "superheavy")
    game.do("correct_travel", models=stuck, is_stuck=True).do("end_game").do("capture", units=stuck)
    assert (score(game), game.verdict.name) == ({"west": 108, "east": 33}, "Decisive victory for West")


def test_ob_15_the_enemy_scores_what_is_destroyed_or_too_late_to_leave():
    def must_leave(data):
        prices = [{"points": 25, "until_turn": 14}]
        data["sides"][0]["force"] = {"gev": 3}
        data["sides"][0]["score"]["exits"] |= {"prices": prices, "else_enemy": True}

    game = battle("mini-breakthrough", must_leave).leave("gev-1")
    destroy(game, "attackers", number=1)
    assert score(on_turn(game, 14, "attackers")) == {"attackers": 25, "defenders": 25 + 6}
    assert score(on_turn(game, 15, "attackers"))["defenders"] == 50 + 6
    assert score(on_turn(game, 3, "attackers").do("end_game"))["defenders"] == 50 + 6


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (
            ("sides", 0, "score", "kills"),
            {"gve": 6},
            "sides[0].score.kills.gve: there is no kind of unit “gve”",
        ),
        (
            ("sides", 0, "leaves_by"),
            ["east"],
            "sides[0].score.exits.edges: the side may not leave by the west",
        ),
        (
            ("sides", 0, "score", "exits", "prices"),
            [{"points": 3}, {"points": 8}],
            "prices[0].until_turn: is needed",
        ),
        (("victory", "verdicts"), [{"name": "Draw"}], "victory.verdicts: is not used in a game that is won"),
        (("victory", "by_score"), False, "victory.verdicts: needs at least one verdict"),
        (("victory", "decisive_lead"), 10, "victory.decisive_lead: should be no less than"),
    ],
)
def test_a_fault_in_the_scoring_is_named_with_its_place(place, value, message):
    data = part = scenario_data("mini-breakthrough")
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    with pytest.raises(ValidationError) as error:
        GAME.read_scenario(data)
    assert message in fault_messages(error.value)[0]
