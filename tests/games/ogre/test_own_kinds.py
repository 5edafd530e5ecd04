"""Tests the kinds of unit that rule sets, `set_rules` and `add_models` add, and their suggested prices."""

import random

import pytest
from pydantic import ValidationError

from assistant.engine.models import fault_messages
from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.rulebook.diff_rulebooks import differences, rules_as_dict, with_changes
from assistant.games.ogre.rules.rulebook.own_kinds import free_kind_id, ogre_ram_dice, why_not_an_id
from assistant.games.ogre.rules.rulebook.settings import rulebook_settings
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.rulebook.suggested_prices import suggested_price
from tests.games.ogre.battles import battle

STANDARD = standard_rulebook()
OGRES = {key: kind for key, kind in STANDARD.units.items() if kind.is_ogre}
RAIL_GUN = {"like": "howitzer", "attack": 8}


def adding(units, rules=STANDARD):
    return with_changes(rules_as_dict(rules), {"units": units})


@pytest.mark.parametrize(
    ("kind", "price"), [("mark-3", 92), ("mark-5", 159), ("ninja", 140), ("gev", 6), ("light-tank", 3)]
)
def test_ob25_ob26_worked_examples(kind, price):
    assert suggested_price(STANDARD.units[kind]) == price


@pytest.mark.parametrize("key", OGRES)
def test_ob25_comes_within_12_percent_of_every_printed_price(key):
    assert 100 * abs(suggested_price(OGRES[key]) - OGRES[key].points) <= 12 * OGRES[key].points


def test_ob26_rounds_to_the_nearest_point_and_leaves_infantry_and_lasers_unpriced():
    kinds = ("heavy-tank", "superheavy", "howitzer", "truck", "infantry", "laser-tower")
    assert [suggested_price(STANDARD.units[key]) for key in kinds] == [6, 12, 11, 1, None, None]


@pytest.mark.parametrize("key", OGRES)
def test_og21_an_ogres_ramming_dice_follow_from_its_size(key):
    assert ogre_ram_dice(OGRES[key].size) == OGRES[key].model_dump(include={"ram_dice", "ram_structure_dice"})
    grown = adding({"mine": {"like": "mark-1", "size": OGRES[key].size}}).units["mine"]
    assert (grown.ram_dice, grown.ram_structure_dice) == (OGRES[key].ram_dice, OGRES[key].ram_structure_dice)


@pytest.mark.parametrize(("key", "like"), [("rail-gun", "howitzer"), ("rail_gun", "HOWITZER")])
def test_a_new_key_with_a_like_adds_a_kind(key, like):
    rules = adding({key: {"like": like, "attack": 8}})
    names = {"name": "Rail gun", "word": "Rail gun", "prefix": "RG"}
    assert rules.units == STANDARD.units | {
        "rail-gun": STANDARD.units["howitzer"].model_copy(update=RAIL_GUN | names)
    }


def test_a_copy_follows_the_same_sets_changes_and_may_be_of_a_later_copy():
    units = adding(
        {"big": {"like": "Rail Gun", "range": 30}, "rail-gun": RAIL_GUN, "Howitzer": {"defence": 2}}
    ).units
    big = units["big"]
    assert (big.like, big.attack, big.range, big.defence) == ("howitzer", 8, 30, 2)


def test_with_a_like_a_kind_is_made_afresh_and_without_one_it_is_changed():
    rules = adding({"rail-gun": RAIL_GUN})
    changed = adding({"Rail Gun": {"range": 20}}, rules).units["rail-gun"]
    afresh = adding({"rail-gun": {"like": "howitzer", "range": 20}}, rules).units["rail-gun"]
    assert [(kind.attack, kind.range, kind.prefix) for kind in (changed, afresh)] == [
        (8, 20, "RG"),
        (6, 20, "RG"),
    ]


@pytest.mark.parametrize(
    ("units", "fault"),
    [
        ({"zap": {"attack": 8}}, "To add a kind, say which one it is “like”"),
        (
            {"zap": {"like": "howitser"}},
            "units.zap.like: there is no kind of unit “howitser”; the nearest is “howitzer”",
        ),
        ({"zap": {"like": 7}}, "units.zap.like: there is no kind of unit “7”"),
        ({"zap": {"like": "zap"}}, "units.zap.like: goes round in a circle"),
        ({"a": {"like": "b"}, "b": {"like": "a"}}, "units.a.like: goes round in a circle"),
        ({"Mark V": RAIL_GUN}, "is a kind of unit already"),
        ({"88": RAIL_GUN}, "needs a letter"),
        ({"x" * 41: RAIL_GUN}, "at most 40 characters"),
        *(
            ({key: RAIL_GUN}, "means something else")
            for key in ("treads", "block", "missile", "godzilla", "any-ogre")
        ),
        ({"Zap Gun": RAIL_GUN, "zap-gun": RAIL_GUN}, "“zap-gun” is listed twice"),
        ({"zap": RAIL_GUN | {"attack": -1}}, "units.zap.attack: "),
        ({"zap": RAIL_GUN | {"prefix": []}, "zip": {"like": "zap"}}, "units.zap.prefix: "),
        ({"zap": RAIL_GUN | {"name": " "}}, "units.zap.name: "),
        ({"zap": RAIL_GUN | {"move": 4}}, "units.zap.moves_as: is needed"),
        ({"zap": RAIL_GUN | {"picture": "gve"}}, "units.zap.picture: there is no “gve”"),
        ({"zap": RAIL_GUN | {"weapons": {"mian": 1}}}, "did you mean “main”?"),
        ({f"gun-{number}": RAIL_GUN for number in range(100)}, "over 100 kinds"),
        ({"rail-gun": {"like": None}}, "units.rail-gun.like: is needed"),
    ],
)
def test_a_bad_kind_is_refused_with_its_place_and_cause(units, fault):
    with pytest.raises(ValidationError) as error:
        adding(units, adding({"rail-gun": RAIL_GUN}))
    assert fault in fault_messages(error.value)[0]


@pytest.mark.parametrize("text", ["Rail Gun", "Missile", "mark v", "88", "?!", "戦車", "x" * 80, "treads"])
def test_any_text_gives_ids_that_a_kind_may_have(text):
    ids = []
    for _ in range(3):
        ids.append(free_kind_id(text, ids))
    assert (len(set(ids)), [why_not_an_id(key) for key in ids]) == (3, [None] * 3)


def random_units(chance):
    figures = {
        "attack": [0, 9],
        "size": [1, 9],
        "score": ["none", 5],
        "picture": ["none", "Mark V"],
        "ram_dice": [0, 3],
        "name": ["None", "Ünï 戦車"],
        "weapons": [{"main": 0}, {"ap": 3, "missile": "none"}],
    }

    def change():
        return {key: chance.choice(figures[key]) for key in chance.sample(list(figures), 3)}

    originals = chance.choices(["howitzer", "superheavy", "mark-3", "marines", "command-post"], k=3)
    return {originals[0]: change()} | {
        key: {"like": like, **change()} for key, like in zip("abc", originals, strict=True)
    }


@pytest.mark.parametrize("seed", range(20))
def test_the_differences_between_rulebooks_make_one_from_the_other(seed):
    chance = random.Random(seed)
    first, second = adding(random_units(chance)), adding(random_units(chance))
    for base in (STANDARD, first):
        assert with_changes(rules_as_dict(base), differences(base, second)) == second


def test_every_figure_of_an_own_kind_is_a_house_rule():
    data = rules_as_dict(adding({"rail-gun": RAIL_GUN}))
    assert {each.source for each in rulebook_settings(data, data) if "rail-gun" in each.place} == {"house"}


def test_set_rules_adds_a_kind_that_stays_when_the_standard_rules_are_adopted():
    game = battle("mark-3-attack")
    game.do("set_rules", changes={"units": {"rail-gun": RAIL_GUN, "gev": {"attack": 3}}})
    assert game.said("effect") == ["New kind of unit: Rail gun.", "GEV: Attack: 2 → 3."]
    game.do("add_models", kind="Rail Gun")
    game.do("set_rules", from_standard=True)
    assert (game.state.kind(game["rail-gun-1"]).attack, game.state.rules.units["gev"].attack) == (8, 2)
    with pytest.raises(Refusal, match="cannot become, or stop being, an Ogre"):
        game.do("set_rules", changes={"units": {"rail-gun": {"like": "mark-1"}}})


def test_add_models_brings_a_kinds_figures_and_never_changes_a_kind_in_play():
    game = battle("mark-3-attack")
    for kind, attack in (("rail-gun", 8), ("rail-gun", 8), ("rail-gun", 9), ("gev", 7)):
        game.do("add_models", kind=kind, unit_figures=RAIL_GUN | {"attack": attack})
    added = {
        key: game.state.kind(unit).attack
        for key, unit in game.state.units.items()
        if game.state.kind(unit).like
    }
    assert added == {"rail-gun-1": 8, "rail-gun-2": 8, "own-rail-gun-1": 9, "own-gev-1": 7}
    for figures, fault in (({}, "like: is missing"), (RAIL_GUN | {"range": -1}, "range")):
        with pytest.raises(Refusal, match=fault):
            game.do("add_models", kind="zap", unit_figures=figures)
