"""Tests how far a position is trusted, and the "measure it" band that follows."""

import pytest

from assistant.games.ogre.api import public_view
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board.position_accuracy import MAX_DRIFT, PositionAccuracy
from assistant.games.ogre.rules.combat import blast, cruise_missiles, gun_reach
from assistant.games.ogre.rules.command_fields import StatedFacts
from tests.games.ogre.table import crawler, godzilla, heavy_tank, infantry, objected, rolls_asked

SURE, VAGUE = PositionAccuracy(), PositionAccuracy("eye", 0.7)


def fix_of(table, model="H1"):
    return table.state.model(model).fix


def test_placing_sets_the_doubt_afresh(table):
    table.given(heavy_tank("H1", at=(20, 20), fix=VAGUE), infantry("I1", at=(20, 20), rides="H1"))
    assert fix_of(table.do("place", to={"H1": (21, 20)}, how="tape"), "I1") == PositionAccuracy("tape", 0.1)
    table.do("place", to={"H1": (22, 20)}, how="photo", doubt=0.6)
    assert public_view(table.state)["units"][0]["fix"] == {"how": "photo", "doubt": 0.6}
    assert fix_of(table.do("place", to={"H1": (23, 20)})) == PositionAccuracy("eye", 0.4)
    assert fix_of(table.do("deploy", how="auto", anyway=["wrong_phase"])) == SURE


def test_a_move_drifts_by_its_length_unless_the_tablet_gave_its_end(table):
    table.given(*(heavy_tank(f"H{n}", at=(10 * n, 20)) for n in (1, 2, 3)), during="defenders move")
    table.move("H1", (10, 24)).move("H2", (20, 21)).move("H2", (20, 24)).move("H3", (30, 24), how="given")
    assert [fix_of(table, f"H{n}") for n in (1, 2, 3)] == [
        PositionAccuracy("eye", 0.2),
        PositionAccuracy("eye", 0.2),
        SURE,
    ]


def test_drift_has_a_limit_but_a_move_never_lessens_a_doubt():
    assert SURE.after_move(500, "eye").doubt == MAX_DRIFT
    assert PositionAccuracy("photo", 2).after_move(5, "eye") == PositionAccuracy("eye", 2)


@pytest.mark.parametrize(("apart", "reach"), [(3.4, "in"), (3.6, "measure"), (4.4, "measure"), (4.6, "out")])
def test_two_doubts_combine_into_the_band(table, apart, reach):
    tank = heavy_tank("H1", at=(20, 20), fix=PositionAccuracy("eye", 0.3))
    table.given(tank, godzilla(at=(20 + apart, 20), fix=PositionAccuracy("eye", 0.4)))
    assert gun_reach.unit_range_status(table.state, tank, "godzilla") == reach
    assert bool(gun_reach.unfired_in_range(table.state)) == (reach != "out")


@pytest.mark.parametrize("fix", [SURE, VAGUE])
def test_doubt_widens_the_band_for_breath_contact_rings_and_missiles(table, fix):
    monster = godzilla(at=(20, 20), fix=fix)
    table.given(monster, heavy_tank("H1", at=(23.5, 20)), during="godzilla fire")
    assert table.breathe(2, "H1", roll=1).godzilla.energy == (58 if fix.doubt else 56)
    state = table.state
    gap = map_facts.footprint(state, monster).distance(map_facts.footprint(state, state.units["H1"]))
    state = state.with_model(heavy_tank("H1", at=(24 - gap, 20)))
    assert map_facts.may_touch(state, monster, "H1") == bool(fix.doubt)
    at = (20, 20.5 + state.rules.blast.rings[1])
    (harm,) = (harm for harm in blast.blast_victims(state, at, StatedFacts()) if harm.id == "godzilla")
    assert harm.is_doubtful == bool(fix.doubt)
    y = 20.5 + state.species(monster).intercept_range
    table.given(crawler("C1", at=(5, y))).launch("C1", at=(45, y))
    assert bool(cruise_missiles.interceptors(table.state)) == bool(fix.doubt)


def test_the_tape_settles_a_shot_at_a_missile_either_way(table):
    table.given(godzilla(at=(20, 10)), crawler("C1", at=(5, 40))).launch("C1", at=(45, 40))
    with objected("out_of_range"):
        table.intercept("godzilla")
    assert rolls_asked(table.intercept, "godzilla", range=2)
    with objected("interceptor_waiting"):
        table.do("blast", passes={"godzilla": 2})
    table.given(godzilla(at=(20, 39)))
    with objected("out_of_range"):
        table.intercept("godzilla", range=30)
    assert table.do("blast", passes={"godzilla": 30}).state.flight is None
