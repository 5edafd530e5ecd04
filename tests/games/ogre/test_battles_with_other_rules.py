"""Tests the battles' rules where they meet corrections, changes of rules, older data and the limits."""

import json
from dataclasses import replace

import pytest
from pydantic import ValidationError

from assistant.games import GAMES
from assistant.games.ogre.rules import name_lookup
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict, with_changes
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.storage.toml_files.read_file import parse_file
from tests.games.ogre.battles import battle, destroy, ids, on_turn, score
from tests.games.ogre.table import GAME, refused, scenario_data

TRAIN_STRUCTURE = {
    "id": "train-1",
    "name": "Train",
    "structure_points": 5,
    "outline": [[1, 20], [3, 20], [3, 21]],
}


def first_releases_rules():
    rules = rules_as_dict(standard_rulebook())
    del rules["trains"], rules["mines"], rules["parts"]["train-gun"]
    newer = ("engineers", "militia", "-command-post", "train")
    rules["units"] = {key: kind for key, kind in rules["units"].items() if not any(map(key.count, newer))}
    for kind in rules["units"].values():
        del kind["is_post"], kind["score"], kind["carries_militia"], kind["detects_mines"]
    return rules


def test_a_stored_game_opens_though_a_structure_has_the_id_of_a_newer_unit():
    packed = GAME.pack(battle("tokyo").state)
    scenario, state = json.loads(packed.parts["scenario"]), json.loads(packed.state)
    scenario["board"]["structures"].append(TRAIN_STRUCTURE)
    state["structure_points"]["train-1"] = 5
    parts = {"scenario": json.dumps(scenario).encode(), "rules": json.dumps(first_releases_rules()).encode()}
    opened = GAME.unpack(replace(packed, version=1, state=json.dumps(state).encode(), parts=parts))
    assert opened.name("train-1") == "Train"


def test_a_unit_added_to_such_a_game_takes_another_id():
    game = battle("tokyo", lambda data: data["board"]["structures"].append(TRAIN_STRUCTURE))
    assert ids(game.do("add_models", kind="train"), "defenders", "train") == ["train-2", "train-3"]


@pytest.mark.parametrize("name", ["mark-3-attack", "raid", "train", "breakthrough"])
def test_a_whole_rulebook_of_the_first_release_starts_the_battles(name):
    game, usual = battle(name, rules=first_releases_rules()), battle(name)
    assert game.state.rules.units == usual.state.rules.units
    assert game.verdict == usual.verdict


def test_a_whole_rulebook_keeps_the_figures_that_it_states_and_the_kinds_that_it_leaves_out():
    rules = first_releases_rules()
    rules["units"]["command-post"]["score"] = 40
    del rules["units"]["ninja"]
    units = battle("mark-3-attack", rules=rules).state.rules.units
    assert (units["command-post"].score, "ninja" in units) == (40, False)


def test_the_standard_rules_take_away_no_kind_that_a_whole_rulebook_added():
    rules = rules_as_dict(standard_rulebook())
    rules["units"]["maser"] = rules["units"]["howitzer"] | {"name": "Maser", "prefix": "MZ"}
    game = battle("tokyo", rules=rules, force={"maser": 1})
    game.do("set_rules", from_standard=True, changes={"house": {"hard_cover": 3}})
    assert game.state.kind(game["maser-1"]).name == "Maser"


@pytest.mark.parametrize(
    ("turn", "side", "edge"), [(1, "ogre", "south"), (1, "defenders", None), (5, "ogre", None)]
)
def test_after_catching_up_a_unit_enters_by_its_edge_only_if_its_first_turn_is_not_over(turn, side, edge):
    game = battle("mark-3-attack", tracking="map", deployment="auto")
    game.do("catch_up", corrections=[{"type": "correct_turn", "turn": turn, "side": side, "phase": "move"}])
    assert game["mark-3-1"].enters_by == edge


@pytest.mark.parametrize(("kind", "count"), [("militia", 1999), ("train", 1000)])
def test_militia_count_singly_and_trains_twice_toward_the_limit_on_models(kind, count):
    with refused("too_many_models"):
        battle("ogre-duel").do("add_models", kind=kind, count=count)


@pytest.mark.parametrize(
    "units",
    [{"missile-tank": {"train": "half"}}, {"gev": {"train": "guns"}}, {"infantry": {"is_militia": True}}],
)
def test_a_kind_in_play_cannot_become_part_of_a_train_or_militia(units):
    with refused("rules_do_not_fit"):
        battle("train").do("set_rules", changes={"units": units})


def test_ob_8_a_side_that_brought_no_ogre_has_not_got_one_away():
    game = battle("mark-3-attack", sides={"ogre": {"force": {"heavy-tank": 2}}})
    destroy(game, "ogre")
    assert game.verdict.name == "Complete defence victory"


def test_setting_up_again_puts_no_enemy_on_the_train():
    game = battle("train", tracking="map", deployment="auto").do("remove_models", models=["infantry-1"])
    game.do("add_models", kind="infantry", side="raiders").do("deploy", how="auto")
    assert (game["infantry-1"].side, game["infantry-1"].rides) == ("raiders", None)
    assert game["infantry-2"].rides == "train-2"


def test_a_correction_of_a_trains_guns_is_refused_and_not_dropped():
    with refused("bad_number"):
        battle("train").do("correct_unit", unit="train-1", parts={"train-gun": 0})


def test_a_name_with_capitals_stays_as_it_was_typed():
    game = battle("raid", units={"Rail Gun": {"like": "howitzer"}}).do("add_models", kind="rail-gun", count=2)
    assert game.said("action") == ["Added to Raiders: 2 Rail Guns."]


def three_sides_after_a_loss_to(side):
    game = on_turn(battle("party-crasher"), 2, side)
    destroy(game, "paneurope", "light-gev", 1)
    return game


def test_ob_2_a_loss_that_is_taken_back_earns_no_share_of_the_next():
    game = three_sides_after_a_loss_to("combine")
    (lost,) = (unit.id for unit in game.state.units.values() if unit.status == "destroyed")
    game.do("correct_unit", unit=lost, status="active")
    destroy(on_turn(game, 2, "godzilla"), "paneurope", "light-gev", 1)
    assert score(game) == {"combine": 0, "paneurope": 0, "godzilla": 3}


def test_ob_2_a_dearer_price_scores_for_the_side_that_caused_the_loss():
    game = on_turn(three_sides_after_a_loss_to("combine"), 2, "godzilla")
    game.do("set_rules", changes={"units": {"light-gev": {"points": 9}}})
    assert score(game) == {"combine": 9, "paneurope": 0, "godzilla": 0}


def test_ob_4_with_three_opponents_a_capture_is_shared_whoever_moved_last():
    game = on_turn(battle("party-crasher"), 2, "godzilla")
    (stuck, *_) = ids(game, "paneurope", "light-gev")
    game.do("correct_travel", models=[stuck], is_stuck=True).do("end_game").do("capture", units=[stuck])
    assert score(game) == {"combine": 3, "paneurope": 0, "godzilla": 3}


def faults_with_fixed(fixed):
    data = scenario_data("train")
    data["sides"][0]["fixed"] = fixed
    with pytest.raises(ValidationError) as error:
        GAME.read_scenario(data)
    return error.value.errors()


def test_the_loads_of_too_many_models_are_not_looked_at():
    (fault,) = faults_with_fixed([{"kind": "train", "at": [3, 15], "aboard": {"infantry": 2000}}] * 50)
    assert "a game holds at most 2,000" in fault["msg"]


def test_only_the_first_of_many_wrong_names_are_looked_up():
    aboard = {f"tonk-{number}": 1 for number in range(200)}
    faults = faults_with_fixed([{"kind": "train", "at": [3, 15], "aboard": aboard}] * 50)
    assert sum("aboard" in fault["loc"] for fault in faults) == name_lookup.MAX_WRONG_NAMES


def test_a_new_kind_with_no_like_is_told_what_it_needs():
    with pytest.raises(ValidationError, match="say which one it is “like”"):
        with_changes(rules_as_dict(standard_rulebook()), {"units": {"rail-gun": {"attack": 8}}})


def test_a_collection_may_name_its_miniatures_in_the_plural():
    text = 'game = "ogre"\nkind = "collection"\n[miniatures]\n"Heavy tanks" = 4\nGEVs = 3\nMarines = 2\n'
    _, collection = parse_file(text.encode(), "mine.toml", GAMES)
    assert collection.miniatures == {"heavy-tank": 4, "gev": 3, "marines": 2}
