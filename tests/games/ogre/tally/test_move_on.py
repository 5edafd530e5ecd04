"""Moving on to a later phase with an action, regrouping infantry, and changing what the game tracks."""

from dataclasses import replace

import pytest

from assistant.games.ogre.report.losses import events_between, loss_tables
from assistant.games.ogre.rules.tally.alike import regroup, sets_of_alike
from assistant.games.ogre.rules.victory.conditions import Objective
from assistant.games.ogre.rules.victory.progress import objective_status
from tests.games.ogre.table import (
    IN_TOWN,
    SUBMERGED,
    Table,
    gev,
    godzilla,
    heavy_tank,
    infantry,
    mark_5,
    objected,
    refused,
    truck,
    unit,
)

FIRE = {"type": "fire", "kinds": {"gev": 1}, "target": "godzilla"}


def tally(*models, during="godzilla move", **fields):
    return Table().given(gev("G1"), *models, during=during, tracking="tally", **fields)


def groups(state):
    return sorted(each.squads for each in state.units.values() if each.is_active and each.kind == "infantry")


def test_an_action_moves_the_game_on_to_its_phase():
    table = tally().do("move_on", side="defenders", phase="fire", then=FIRE, roll=5)
    assert (table.state.turn, table.moment, table.sheet) == (1, "defenders fire", (58, 61))
    assert table.lines[0].text == "Turn 1 · Defenders · Fire."
    table.do("move_on", side="godzilla")
    assert (table.state.turn, table.moment) == (2, "godzilla move")
    assert table.state.last_fired == {"defenders": {"gev": 1}}


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"side": "nobody"}, "unknown_id"),
        ({"side": "godzilla", "phase": "move"}, "no_change"),
        ({"side": "godzilla", "phase": "move", "in_tally": True}, "no_change"),
        ({"side": "godzilla", "then": {"type": "move_on", "side": "godzilla"}}, "bad_command"),
        ({"side": "godzilla", "then": {"type": "dance"}}, "bad_command"),
        ({"side": "godzilla", "groups": {"G1": [1]}}, "not_infantry"),
        ({"side": "godzilla", "groups": {"I1": [4]}}, "bad_number"),
        ({"side": "godzilla", "groups": {"I1": [3, 3]}}, "bad_number"),
        ({"side": "godzilla", "groups": {"I1": [1], "I2": [2]}}, "bad_command"),
    ],
)
def test_nonsense_is_refused(fields, code):
    with refused(code):
        tally(infantry("I1", squads=3), infantry("I2", squads=2)).do("move_on", **fields)


def test_moving_on_objects_to_passing_over_a_roll_to_recover():
    table = tally(heavy_tank("H1", disabled_until="on_a_roll"))
    with objected("recovery_owed"):
        table.do("move_on", side="defenders", phase="fire", then=FIRE)
    table.do("move_on", side="defenders", phase="recovery", then={"type": "recover"}, roll=3)
    assert (table.moment, table.fate("H1")) == ("defenders move", "fine")


def test_moving_on_objects_to_an_unfinished_overrun():
    with objected("overrun_unfinished"):
        tally().charge("godzilla", into="G1").do("move_on", side="defenders")


def test_moving_on_stops_at_the_turn_limit():
    table = tally(during="defenders fire", turn=40)
    breath = {"type": "breathe", "monster": "godzilla", "target": "G1", "strength": 2}
    with objected("game_over"):
        table.do("move_on", side="godzilla", phase="fire", then=breath)
    table.do("move_on", side="godzilla")
    assert (table.state.turn, table.state.ending) == (40, "turn_limit")
    with refused("no_change"):
        table.do("move_on", side="godzilla")


def test_regrouping_loses_nothing_and_asks_for_nothing_on_the_table():
    table = tally(infantry("I1", squads=3), infantry("I2", squads=3))
    start, verdict = table.state, table.verdict
    for sizes, after in [([1] * 4, [1, 1, 1, 1, 2]), ([3], [3, 3]), ([2, 1, 1], [1, 1, 2, 2])]:
        table.do("move_on", side="godzilla", phase="move", groups={"I1": sizes})
        assert (groups(table.state), table.said("chore"), table.verdict) == (after, [], verdict)
        assert list(events_between(start, table.state)) == []
        assert loss_tables(start, table.state) == loss_tables(start, start)
    assert len(table.state.units) == 6
    assert regroup(table.state, "I1", [2, 1, 1])[0] is table.state


def test_a_group_that_has_merged_is_no_loss_to_an_objective_that_counts_models():
    table = tally(infantry("I1", squads=2), infantry("I2"))
    table.do("move_on", side="godzilla", phase="move", groups={"I1": [3]})
    status = objective_status(table.state, Objective(name="Army", measure="models", of="defenders"))
    assert (status.left, status.whole) == (2, 2)


def test_only_the_squads_that_are_hit_are_taken_off():
    breath = {"type": "breathe", "monster": "godzilla", "target": "I1", "strength": 5}
    table = tally(infantry("I1", squads=3), infantry("I2", squads=3))
    table.do("move_on", side="godzilla", phase="fire", groups={"I1": [1]}, then=breath)
    assert (groups(table.state), table.said("chore")) == ([2, 3], ["Take 1 squad of infantry off."])


def test_og_10_squads_that_have_fired_go_into_the_first_groups():
    teams = unit("heavy-weapons", "W1", squads=3), unit("heavy-weapons", "W2", squads=3)
    table = tally(*teams, during="defenders fire").fire(
        "W2/heavy", at="godzilla", shots={"W2/heavy": 2}, roll=1
    )
    state, ids = regroup(table.state, "W1", [3])
    assert [(state.units[key].fired, state.units[key].parts) for key in (*ids, "W2")] == [
        (2, {"heavy": 1}),
        (0, {"heavy": 3}),
    ]


def test_infantry_do_not_regroup_in_an_overrun_or_on_a_map():
    table = tally(infantry("I1", squads=3)).charge("godzilla", into="I1")
    with refused("bad_number"):
        table.do("move_on", side="godzilla", phase="move", groups={"I1": [1]})
    with refused("bad_command"):
        Table().given(infantry("I1", squads=3)).do("move_on", side="godzilla", groups={"I1": [1]})


def test_units_are_alike_unless_they_differ_in_a_way_that_matters_now():
    models = [
        gev("G2", fired=1),
        gev("G3", disabled_until="next_turn"),
        infantry("I1", squads=3),
        infantry("I2"),
    ]
    table = tally(*models, mark_5("O1", side="godzilla"))

    def sets():
        return [
            "".join(each.id for each in like)
            for like in sets_of_alike(table.state, table.state.units.values())
        ]

    assert sets() == ["G1G2", "G3", "I1I2", "O1"]
    table.during("godzilla fire").fire("O1/ap", at="I1", shots={"O1/ap": 3}, roll=1)
    assert sets() == ["G1G2", "G3", "I1", "I2", "O1"]
    table.play_until("defenders fire").fire("G1", at="godzilla", roll=1)
    assert sets() == ["G1", "G2G3", "I1I2", "O1"]


def on_a_map():
    models = [godzilla(at=(20, 20), travel=SUBMERGED), gev("G1", at=IN_TOWN, stated_terrain="woods")]
    return Table().given(*models, truck("T1", at=(5, 20)), infantry("I1", squads=2, at=(5, 20), rides="T1"))


def places(table):
    return {key: model.at for key, model in table.state.models.items()}


def test_positions_are_set_aside_and_come_back():
    table = on_a_map()
    before = table.state
    assert set(places(table.do("track", way="tally")).values()) == {None}
    with refused("no_change"):
        table.do("track", way="tally")
    table.do("track", way="sheets").do("track", way="map")
    assert table.state.set_aside is None
    for key, model in before.models.items():
        assert replace(table[key], fix=model.fix) == model


def test_an_action_in_tally_sets_the_positions_aside_itself():
    table = on_a_map().do("move_on", side="defenders", phase="fire", in_tally=True)
    assert (table.state.tracking, table.said("effect")) == ("tally", ["The game is now tracked in Tally."])
    assert table.state.set_aside.places["G1"] == IN_TOWN


def test_infantry_that_mount_or_regroup_meanwhile_come_back_with_their_vehicle_or_group():
    table = on_a_map().given(
        infantry("I2", squads=3, at=(9, 20)), truck("T2", at=(30, 30)), during="defenders move"
    )
    table.do("move_on", side="defenders", phase="move", in_tally=True, groups={"I2": [1]})
    table.do("mount", unit="I2", vehicle="T2").do("track", way="map")
    assert (table["I2"].at, table["infantry-3"].at) == ((30, 30), (9, 20))


def test_placing_one_model_goes_back_to_the_map_and_keeps_the_other_places():
    table = on_a_map().do("track", way="tally").do("place", to={"G1": (30, 30)})
    assert table.state.tracking == "map"
    table.do("track", way="tally").do("track", way="map")
    assert places(table) == {"godzilla": (20, 20), "G1": (30, 30), "T1": (5, 20), "I1": (5, 20)}
