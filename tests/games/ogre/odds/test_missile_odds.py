"""Checks a cruise missile's odds by running every die face through the real commands."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from pydantic import ValidationError

from assistant.games.ogre.advice.missile import MissileQuestion, missile_advice
from assistant.games.ogre.rules.combat.blast import Explode
from assistant.games.ogre.rules.combat.cruise_missiles import Intercept, Launch, LetThrough
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.victory.progress import points_of
from tests.games.ogre.brute_force import outcomes
from tests.games.ogre.table import (
    SUBMERGED,
    Table,
    crawler,
    cruise_missile,
    godzilla,
    heavy_tank,
    infantry,
    mark_3,
    mark_5,
    plain_board,
    refused,
    start_state,
    unit,
)

RULES = standard_rulebook()
FEW_DICE = {"blast_dice": (3, 2, 1)}


def exactly(figure):
    return pytest.approx(float(figure), rel=1e-11, abs=0)


def with_species(table, kind="godzilla", **figures):
    rules = table.state.rules
    monsters = rules.monsters | {kind: rules.monsters[kind].model_copy(update=figures)}
    table.state = replace(table.state, rules=rules.model_copy(update={"monsters": monsters}))
    return table


def played_out(state, launch, shots):
    """Returns each final state, whether the missile got through, and its chance."""
    flying, ends = outcomes(state, launch), []
    for shot in shots:
        after = [(end, chance * share) for now, chance in flying for end, share in outcomes(now, shot)]
        flying = [(now, chance) for now, chance in after if now.flight and not now.flight.is_through]
        ends += [(now, False, chance) for now, chance in after if not now.flight or now.flight.is_through]
    ends += [(outcomes(now, LetThrough())[0][0], True, chance) for now, chance in flying]
    return [
        (end, is_through, chance * share)
        for now, is_through, chance in ends
        for end, share in (outcomes(now, Explode()) if now.flight else [(now, 1)])
    ]


def worth(state, thing):
    if thing in state.units:
        return points_of(state.rules, [state.units[thing]]) * state.units[thing].is_active
    return state.structure_points.get(thing, state.is_on_board(thing))


def checked(state, launch, shots=(), intercept=None):
    """Checks every figure in the advice against brute force, and returns the advice's data."""
    ends = played_out(state, launch, shots)
    data = json.loads(json.dumps(missile_advice(state, launch, intercept).data))

    def mean_of(measure, thing):
        return exactly(sum(chance * measure(end, thing) for end, _, chance in ends))

    assert data["gets_through"] == exactly(sum(chance for _, is_through, chance in ends if is_through))
    assert data["intercepted"] == exactly(sum(chance for _, is_through, chance in ends if not is_through))
    for key, before in state.monsters.items():
        afters = [(end.monsters[key], chance) for end, _, chance in ends]
        alive = [(after, chance) for after, chance in afters if not after.is_dead]
        left = Counter()
        for after, chance in afters:
            left[0 if after.is_dead else after.body + after.energy] += chance
        assert data["monsters"][key] == {
            "kill": exactly(left[0]),
            "better_off": exactly(sum(left[n] for n in left if n > before.body + before.energy)),
            "mean_body": exactly(sum(after.body * chance for after, chance in alive)),
            "mean_energy": exactly(sum(after.energy * chance for after, chance in alive)),
            "left": {str(total): exactly(chance) for total, chance in left.items()},
        }
    for thing in filter(state.is_on_board, [*state.units, *state.ground.outlines]):
        assert data["at_risk"].get(thing, {"lost": 0, "destroyed": 0}) == {
            "lost": mean_of(lambda end, it: worth(state, it) - worth(end, it), thing),
            "destroyed": mean_of(lambda end, it: not end.is_on_board(it), thing),
        }
    return data


def stated(**ranges):
    return Launch(launcher="CM", ranges=ranges)


def breath(energy, **fields):
    return Intercept(by="godzilla", energy=energy, **fields)


def test_the_worked_example():
    data = MissileQuestion(body=30, energy=20, intercept=8, flown=25, miss_by=0).advice(RULES).data
    assert data["intercepted"] == exactly(13 / 18)
    assert data["kill"] == exactly(3192715 / 30233088)


def test_the_question_is_the_same_as_a_game(table):
    table.given(cruise_missile("CM"), godzilla(9, 7), infantry("I", squads=2))
    game = checked(table.state, stated(godzilla=4, I=4), [breath(4)])
    friends = [{"kind": "infantry", "squads": 2, "distance": 4}]
    asked = MissileQuestion(body=9, energy=7, intercept=4, miss_by=4, friends=friends).advice(RULES).data
    for key in ("gets_through", "kill", "better_off", "mean_body", "mean_energy", "friendly_points"):
        assert asked[key] == exactly(game[key]) != 0


def test_with_no_attempt_it_surely_gets_through_and_the_grid_shows_what_an_attempt_would_do():
    advice = MissileQuestion(body=48, energy=5).advice(RULES)
    assert (advice.data["gets_through"], advice.data["intercepted"]) == (1, 0)
    assert advice.data["kill"] == exactly(6**-8)
    assert [row[:3] for row in advice.grids[0].rows] == [
        ("no attempt", "100%", "<1%"),
        ("1", "72%", "<1%"),
        ("4", "58%", "<1%"),
    ]
    assert sum(bar.value for bar in advice.charts[0].bars) == exactly(1)


@pytest.mark.parametrize(("body", "kill"), [(8, 1), (49, 0)])
def test_what_is_certain_is_exactly_so(body, kill):
    assert MissileQuestion(body=body).advice(RULES).data["kill"] == kill


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"energy": 3, "intercept": 4}, "bad_number"),
        ({"intercept": 9}, "bad_number"),
        ({"friends": [{"kind": "tonk", "distance": 1}]}, "unknown_id"),
        ({"friends": [{"kind": "gev", "squads": 2, "distance": 1}]}, "bad_number"),
    ],
)
def test_what_the_rules_do_not_allow_is_refused(fields, code):
    with refused(code):
        MissileQuestion(**fields).advice(RULES)


@pytest.mark.parametrize("fields", [{"flown": -1}, {"miss_by": float("nan")}, {"reactor": 1e9}])
def test_absurd_distances_are_refused(fields):
    with pytest.raises(ValidationError):
        MissileQuestion(**fields)


def test_there_is_no_advice_until_it_is_aimed(table):
    assert missile_advice(table.given(cruise_missile("CM")).state, Launch(launcher="CM")) is None


def test_he_waits_for_the_bonus_and_a_blast_on_the_way_is_where_he_hit_it(table):
    table.given(crawler("C", at=(2, 30)), godzilla(8, 9, at=(26, 30)), heavy_tank("H", at=(18, 30)))
    with_species(table, **FEW_DICE)
    data = checked(table.state, Launch(launcher="C", at=(26, 30)), [breath(8, flown=20.1)])
    assert data["friendly_points"] == data["at_risk"]["H"]["lost"] > 0


def test_house_rules_cap_his_energy_and_give_the_missile_a_head_start(table):
    table.with_house_rules(energy_cap=12, offboard_distance=35).given(cruise_missile("CM"), godzilla(6, 11))
    checked(with_species(table, **FEW_DICE).state, stated(godzilla=2), [breath(3)], intercept=3)


def test_two_monsters_each_shoot_and_suffer_by_their_own_figures(table):
    other = replace(godzilla(3, 4, at=(20, 28)), id="other", kind="karakuri")
    table.given(crawler("C", at=(20, 46)), godzilla(4, 1, at=(20, 32)), other)
    with_species(with_species(table, blast_dice=(1, 1)), "karakuri", blast_dice=(2, 1), intercept_range=3)
    shots = [breath(1), Intercept(by="other", energy=1)]
    data = checked(table.state, Launch(launcher="C", at=(20, 29)), shots, intercept=1)
    assert data["kill"] == data["monsters"]["other"]["kill"]


def test_submerged_he_has_no_shot_and_takes_half_the_dice(table):
    table.given(cruise_missile("CM"), godzilla(7, 9, travel=SUBMERGED))
    assert checked(table.state, stated(godzilla=2))["gets_through"] == 1


def test_enemy_guns_shoot_in_the_order_that_it_meets_them(table):
    squads = infantry("I", side="godzilla", squads=2, at=(20, 39))
    laser = unit("laser-turret", "L", side="godzilla", at=(44, 20))
    table.given(crawler("C", at=(20, 47)), squads, laser, monsters={})
    shots = [Intercept(by="L"), Intercept(by="I")]
    data = checked(table.state, Launch(launcher="C", at=(20, 35)), shots)
    assert data["enemy_points"] > 0 == data["kill"]


def test_an_ogre_fires_its_missiles_one_at_a_time_and_may_be_wrecked(table):
    ogre = mark_3("O", side="godzilla", parts={"main": 1, "missile": 2}, treads=3)
    table.given(cruise_missile("CM"), ogre, monsters={})
    shots = [Intercept(by=f"O/{part}") for part in ("main", "missile", "missile")]
    assert checked(table.state, stated(O=2), shots)["at_risk"]["O"]["destroyed"] > 0


def test_an_ogre_loses_no_more_than_it_is_worth(table):
    ogre = unit("mark-1", "O", parts={"main": 1, "ap": 1}, treads=8)
    checked(table.given(cruise_missile("CM"), ogre, monsters={}).state, stated(O=2))


def test_the_town_the_reactor_and_friends_in_cover(table):
    ruined, whole, doomed = list(table.state.ground.town)[:3]
    table.given(cruise_missile("CM"), heavy_tank("H", disabled_until="next_turn"), monsters={})
    table.given(ruins={ruined: "damaged"}, structure_points={"reactor": 4})
    launch = stated(reactor=2, H=2, **{ruined: 12, whole: 10, doomed: 0})
    data = checked(table.state, launch.model_copy(update={"terrain": {"H": "woods"}}))
    assert data["town_blocks"] == exactly(1 + 4 / 6 + 3 / 6)


def test_a_structure_takes_a_roll_for_each_five_points(table):
    table.given(cruise_missile("CM"), monsters={}, structure_points={"reactor": 12})
    assert checked(table.state, stated(reactor=2))["at_risk"]["reactor"]["destroyed"] == exactly(1 / 8)


def test_the_town_is_counted_where_the_missile_is_hit_as_well_as_where_it_is_aimed():
    town = {"kind": "town", "points": [[10, 30], [12, 30], [12, 34], [10, 34]]}
    table = Table(start_state(plain_board(terrain=[town]), force={}, deployment="none"))
    table.given(crawler("C", at=(2, 44)), godzilla(60, 1, at=(24, 44)))
    data = checked(table.state, Launch(launcher="C", at=(18, 44)), [breath(1)])
    assert 0 < data["town_blocks"] < 2


def test_a_host_of_interceptors_never_makes_it_impossible(table):
    ogres = [mark_5(f"O{number}", side="godzilla") for number in range(60)]
    table.with_house_rules(offboard_distance=50).given(cruise_missile("CM"), *ogres)
    data = missile_advice(table.state, stated(godzilla=0)).data
    assert 0 < data["better_off"] < data["gets_through"] < data["intercepted"] < 1
