"""Tests the Tally view, where players count units by kind."""

import random
import re

import pytest

from tests.games.ogre.ui.tally_device import TallyDevice
from tests.web.random_tapper import any_gesture

LABEL = re.compile(
    r"\b(?:(?!D\d)[A-Z]{1,2}\d+|(?:Heavy|Light|GEV|Infantry|Howitzer) \d+(?! (?:at|left|of)))\b"
)


@pytest.fixture
def tally(client, service):
    return TallyDevice.start(client, service)


def test_the_next_sides_fire_moves_the_game_on_and_one_undo_takes_both_back(tally):
    tally.fire(heavy_tank=3, howitzer=1, infantry=5)
    assert "23 strength 2–1 50% A hit leaves him 37 body and 71 energy" in tally.part("action") + tally.part(
        "advice"
    )
    assert tally.moment == (1, "godzilla", "move")
    tally.dice(4)
    assert (tally.moment, tally.vitals) == ((1, "defenders", "fire"), (37, 71))
    assert tally.part("last").startswith("↶ Undo ↷ Turn 1 · Defenders · Fire.")
    assert (tally.most("guns", "heavy-tank"), tally.most("guns", "infantry")) == (3, 19)
    tally.press("↶ Undo")
    assert (tally.moment, tally.vitals) == ((1, "godzilla", "move"), (60, 60))


def test_a_second_tap_on_a_number_takes_it_back(tally):
    tally.fire(gev=2)
    tally.fire(gev=2)
    assert not tally.answers()


def test_same_as_last_turn_chooses_as_many_as_are_still_ready(tally):
    tally.fire(heavy_tank=6, gev=2, infantry=4)
    tally.dice(1)
    tally.tap("heavy-tank")
    tally.breathe(6)
    tally.dice(6)
    tally.press("Same as last turn")
    assert tally.draft["tally"]["guns"] == {"heavy-tank": 5, "gev": 2, "infantry": 4}
    tally.dice(6)
    assert (tally.moment, tally.vitals[0]) == ((2, "defenders", "fire"), 60 - 28)


def test_a_typed_total_marks_no_gun_as_fired(tally):
    tally.send(count={"of": "total", "side": "defenders", "number": 26})
    tally.dice(4)
    assert (tally.vitals, tally.most("guns", "heavy-tank")) == ((34, 73), 6)


def test_a_fistful_asks_only_for_each_kinds_hits(tally):
    tally.fire(heavy_tank=3, infantry=5)
    tally.press("Roll separately")
    assert "Infantry: roll 5. How many are 5 or more?" in tally.text
    tally.hits("infantry", 2)
    assert tally.vitals == (58, 60)
    tally.hits("heavy-tank", 1)
    assert tally.vitals == (54, 62)
    assert (tally.most("guns", "heavy-tank"), tally.most("guns", "infantry")) == (3, 19)


def test_a_fistful_stays_as_it_was_rolled_while_its_hits_are_given(tally):
    tally.do("correct_monster", monster="godzilla", body=14, energy=0)
    tally.do("standing_order", monster="godzilla", order="never")
    tally.fire(heavy_tank=2, gev=4)
    tally.press("Roll separately")
    assert (max(tally.hit_buttons("gev")), "the other 2" in tally.text) == (2, True)
    tally.hits("heavy-tank", 0)
    assert (max(tally.hit_buttons("gev")), "the other 2" in tally.text) == (2, True)
    tally.hits("gev", 1)
    assert (tally.vitals[0], max(tally.hit_buttons("gev")), "the other" in tally.text) == (12, 2, False)


def test_undo_brings_back_the_choices_of_the_attack(tally):
    tally.fire(heavy_tank=3, infantry=5)
    tally.dice(6)
    tally.do("undo")
    assert (tally.vitals, tally.draft["tally"]["guns"]) == ((60, 60), {"heavy-tank": 3, "infantry": 5})
    tally.dice(1)
    assert (tally.vitals, tally.most("guns", "heavy-tank")) == ((60, 60), 3)


def test_counted_guns_stay_when_another_device_ends_the_turn_before(tally, client):
    tally.fire(heavy_tank=3)
    TallyDevice(client, tally.game_id).press("End turn")
    tally.send()
    assert (tally.moment[1], tally.draft["tally"]["guns"]) == ("defenders", {"heavy-tank": 3})


def test_an_attack_never_ends_the_game_by_passing_its_last_turn(tally):
    tally.do("correct_turn", turn=40, side="defenders", phase="fire")
    tally.tap("gev")
    assert tally.moment == (40, "defenders", "fire")
    assert not any(each.get("do", {}).get("then") for each in tally.controls.gestures)
    assert "Breathe" in tally.text


def test_an_army_whose_enemy_has_yet_to_enter_can_count_its_guns(client, service):
    tally = TallyDevice.start(client, service, "party-crasher")
    for _ in range(3):
        tally.send(**next(each for each in tally.controls.gestures if each.get("count", {}).get("key")))
        assert tally.draft["tally"]["guns"]
        tally.press("End turn")


def test_a_late_entry_does_not_cost_the_other_side_its_turn(tally):
    tally.fire(heavy_tank=6)
    tally.dice(1)
    tally.press("Moving")
    tally.count("units", "gev-1", 1)
    tally.press("Into town")
    tally.send(clear=True)
    assert (tally.moment, tally.most("guns", "heavy-tank")) == ((1, "defenders", "second_move"), 0)
    tally.fire(howitzer=1)
    tally.press("Do it anyway")
    tally.dice(6)
    assert (tally.moment, tally.vitals[0]) == ((1, "defenders", "second_move"), 54)


def test_a_name_counts_all_of_its_kind_while_that_side_is_counting(tally):
    tally.fire(howitzer=1)
    tally.tap("heavy-tank")
    assert tally.draft["tally"]["guns"] == {"howitzer": 1, "heavy-tank": 6}


def test_a_dumb_monster_heals_and_rolls_to_go_berserk_before_he_attacks(client, service):
    tally = TallyDevice.start(client, service, "tokyo-dumb")
    tally.fire(heavy_tank=4)
    tally.dice(5)
    tally.tap("gev")
    assert "First, he heals" in tally.text
    tally.press("Heal")
    assert (tally.vitals, "does he go berserk?" in tally.text) == ((60, 52), True)
    tally.dice(6)
    assert (tally.moment, "Breathe at a GEV" in tally.text) == ((2, "godzilla", "move"), True)


def test_a_device_is_told_when_another_ones_step_clears_its_counts(tally, client):
    tally.fire(heavy_tank=3)
    other = TallyDevice(client, tally.game_id)
    other.do("correct_turn", turn=2, side="godzilla", phase="move")
    tally.send()
    assert "the numbers chosen on this one were not used" in tally.text


def test_a_monster_that_has_yet_to_arrive_is_not_offered_as_the_attacker(client, service):
    tally = TallyDevice.start(client, service, "party-crasher")
    tally.do("correct_turn", turn=1, side=tally.state.scenario.sides[1].id, phase="move")
    tally.tap(next(unit.id for unit in tally.state.units.values() if unit.side == tally.state.side))
    assert "Breathe at" not in tally.text


def test_a_run_that_could_kill_him_goes_die_by_die_from_that_point(tally):
    tally.do("correct_monster", monster="godzilla", body=14, energy=0)
    tally.do("standing_order", monster="godzilla", order="never")
    tally.fire(heavy_tank=6)
    tally.press("Roll separately")
    assert (max(tally.hit_buttons("heavy-tank")), "the other 3" in tally.text) == (3, True)
    tally.hits("heavy-tank", 3)
    assert (tally.vitals[0], tally.draft["tally"]["guns"]) == (2, {"heavy-tank": 3})
    tally.dice(1, 5)
    assert tally.state.ending == "killed"


def test_another_breath_like_the_last_is_one_tap_and_follows_the_same_miniature(tally):
    tally.tap("gev")
    tally.breathe(4)
    tally.dice(6, 2)
    assert (tally.left("gev"), "Breathe at a disabled GEV" in tally.text) == (4, True)
    tally.press("Normal")
    tally.dice(2)
    assert (tally.left("gev"), "2 disabled" in tally.text) == (4, True)
    tally.dice(2)
    assert (tally.left("gev"), tally.vitals) == (3, (60, 44))


def test_nobody_is_asked_which_one_while_they_are_alike(tally):
    tally.tap("gev")
    assert "Normal" not in tally.text


@pytest.mark.parametrize(("squads", "odds"), [(1, "3–1"), (2, "1–1"), (3, "1–1")])
def test_infantry_is_attacked_in_a_group_of_any_size(tally, squads, odds):
    tally.tap("infantry")
    tally.send(
        **next(
            each for each in tally.controls.gestures if each.get("set", {}).get("tally") == {"squads": squads}
        )
    )
    tally.breathe(3)
    assert f"against {squads} {odds}" in tally.text
    tally.dice(6)
    assert tally.left("infantry") == 24 - squads


def test_range_and_terrain_count_against_the_breath(tally):
    tally.tap("light-tank")
    tally.press("Over 3″ away")
    tally.send(put=["terrain", "light-tank-1", "town"])
    tally.breathe(4)
    assert "4 against 4 1–1" in tally.text
    tally.dice(1)
    assert (tally.vitals, "1 in town" in tally.text) == ((60, 52), True)


def test_he_overruns_and_more_are_counted_in(tally):
    tally.tap("heavy-tank")
    tally.press("Overrun")
    tally.count("units", "heavy-tank-1", 2)
    tally.count("units", "infantry-1", 4)
    tally.count("units", "infantry-1", 2)
    holders = [tally.state.units[unit] for unit in tally.state.overrun.holders]
    assert [(unit.kind, unit.squads) for unit in holders] == [("heavy-tank", 1)] * 2 + [("infantry", 2)]
    tally.dice(5)
    assert tally.vitals == (48, 66)
    tally.tap("infantry")
    tally.dice(6)
    assert (tally.left("infantry"), tally.left("heavy-tank")) == (22, 6)


def test_infantry_charge_him_and_he_attacks_first(tally):
    tally.press("Moving")
    tally.count("units", "infantry-1", 2)
    tally.press("Overrun Godzilla")
    assert tally.moment == (1, "defenders", "move")
    assert "Godzilla stomps" in tally.part("action")


def test_he_stomps_the_reactor_and_a_number_of_blocks(tally):
    tally.tap("reactor")
    tally.press("Stomp ×2")
    assert (tally.state.structure_points["reactor"], tally.vitals) == (44, (60, 76))
    tally.tap("block")
    tally.press("3")
    assert "die 1 of 3" in tally.text
    tally.dice(6, 1, 4)
    assert "70 of 72 blocks" in tally.text


def test_spillover_falls_on_units_that_are_not_firing(tally):
    tally.fire(light_tank=3, howitzer=2)
    tally.press("Spillover")
    tally.count("units", "light-tank-1", 1)
    tally.dice(1, 6)
    assert [
        (unit.fired, unit.is_disabled) for unit in tally.state.units.values() if unit.kind == "light-tank"
    ] == [
        (0, True),
        *[(1, False)] * 3,
    ]


def test_a_blast_is_counted_ring_by_ring(tally):
    tally.press("Launch")
    tally.press("Launch")
    tally.press("Let it through")
    tally.press("3″")
    tally.count("units", "1 gev-1", 2)
    tally.count("units", "1 infantry-1", 4)
    tally.count("units", "1 block-A1", 5)
    tally.press("5″")
    assert tally.most("units", "2 gev-1") == 3
    tally.count("units", "2 gev-1", 1)
    tally.press("Enter 1 roll")
    tally.dice(30, 20)
    assert (tally.vitals, tally.left("gev"), tally.left("infantry")) == ((30, 80), 2, 20)
    assert "67 of 72 blocks" in tally.text


def test_gevs_roll_for_the_woods_in_their_second_move_and_recover_before_they_next_fire(tally):
    tally.fire(gev=5)
    tally.dice(1)
    tally.press("Moving")
    tally.count("units", "gev-1", 2)
    tally.press("Into woods")
    tally.dice(1, 2)
    assert tally.moment == (1, "defenders", "second_move")
    tally.press("End turn")
    tally.fire(howitzer=1)
    assert "First, roll to recover" in tally.text
    tally.dice(3, 1)
    assert (tally.most("guns", "gev"), tally.draft["tally"]["guns"]) == (4, {"howitzer": 1})


def test_an_ogre_is_attacked_part_by_part_and_fires_its_guns_by_count(client, service):
    tally = TallyDevice.start(client, service, "ogre-attack")
    (ogre,) = (unit for unit in tally.state.units.values() if unit.treads)
    tally.fire(heavy_tank=2)
    tally.tap(f"{ogre.id}/treads")
    tally.hits("heavy-tank", 2)
    assert tally.state.units[ogre.id].treads == ogre.treads - 8
    tally.count("guns", f"{ogre.id}/secondary", 2)
    tally.tap("heavy-tank")
    assert "6 against 3 2–1" in tally.text


def test_a_map_game_keeps_its_positions_until_a_step_is_played_in_tally(client, service):
    tally = TallyDevice.start(client, service, tracking="map")
    places = {key: model.at for key, model in tally.state.models.items()}
    tally.press("Tally")
    tally.fire(heavy_tank=1)
    assert tally.state.tracking == "map"
    tally.dice(5)
    assert (tally.vitals, tally.state.set_aside.places) == (
        (56, 62),
        {key: at for key, at in places.items() if at},
    )


def test_a_game_with_no_positions_opens_in_tally(client, service):
    assert TallyDevice.start(client, service, tracking="map", deployment="none").draft["view"] == "tally"


def test_tally_never_passes_over_a_turn_of_the_tablets(client, service):
    tally = TallyDevice.start(client, service, tracking="map", bots={"defenders": "smart"})
    tally.press("Tally")
    tally.press("End turn")
    assert (tally.state.side, tally.state.tracking) == ("defenders", "map")
    assert not any("count" in gesture for gesture in tally.controls.gestures)


def test_a_lost_unit_is_brought_back_by_kind(tally):
    tally.do("correct_unit", unit="gev-3", status="destroyed")
    tally.tap("gev")
    tally.press("Correct")
    tally.press("1 destroyed")
    assert tally.draft["focus"] == "gev-3"


def test_the_last_turn_asks_before_it_ends_the_game(tally):
    tally.do("correct_turn", turn=40, side="defenders", phase="fire")
    assert "This ends the game." in tally.press("End turn")


@pytest.mark.parametrize(
    ("scenario", "seed"),
    [
        ("tokyo", 0),
        *(
            pytest.param(scenario, seed, marks=pytest.mark.long)
            for seed, scenario in enumerate(
                ("tokyo-dumb", "tokyo-ogre", "party-crasher", "ogre-attack", "monster-fight")
            )
        ),
    ],
)
def test_any_offered_tap_is_answered_and_no_unit_is_ever_labelled(
    client, service, scenario, seed, monkeypatch
):
    monkeypatch.setattr("secrets.token_bytes", random.Random(seed).randbytes)
    tally, rng = TallyDevice.start(client, service, scenario), random.Random(seed)
    for _ in range(150):
        gesture = any_gesture(tally.html, rng)
        if "view" in gesture.get("set", ()) or gesture.get("do", {}).get("type") in ("end_game", "hand_over"):
            continue
        text = re.sub(r"\(O\d+\)|O\d+", "", tally.send(**gesture))
        assert ("None" in text, LABEL.findall(text)) == (False, []), gesture
    assert tally.revision > 5
