"""Tests which card and tag each model gets, the board's markers, and giving a model another card."""

import hashlib
import random
from dataclasses import replace

import pytest

from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.board.cards import all_cards
from assistant.games.ogre.rules.board.deal_cards import cards_of
from assistant.games.ogre.rules.board.tags import ModelTag, board_markers, model_tags
from assistant.games.ogre.rules.map_facts import shape_of
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.tally.alike import regroup
from assistant.geometry.plane import Bounds
from assistant.photos.tag_family import TAG_COUNT
from tests.games.ogre.table import GAME, SCENARIOS, Table, refused, scenario_data, start_state

RULES = standard_rulebook()
LARGEST_BOARD = Bounds(240, 240)


def game(scenario="tokyo", **setup):
    return Table(start_state(scenario_data(scenario), deployment="none", anyway=True, **setup))


def card_names(state):
    return {model: card and card.name for model, card in cards_of(state).items()}


def test_what_players_have_printed_never_changes():
    """New cards take numbers from 561, and get a line of their own here."""
    cards = [(number, card.id, card.tag_size, card.tag_behind) for number, card in all_cards().items()]
    markers = [(each.number, each.size, each.at) for each in board_markers(LARGEST_BOARD)]
    assert hashlib.sha256(repr((markers, cards[:487])).encode()).hexdigest()[:16] == "815360bbb4937707"
    assert hashlib.sha256(repr(cards[487:521]).encode()).hexdigest()[:16] == "3d117b015dbd22cd"
    assert cards[0] == (40, "godzilla-1", 1.2, 4.2)
    assert cards[8] == (48, "blue-heavy-tank-3", 0.8, 1.2)


def test_no_tag_id_or_name_is_used_twice():
    cards = all_cards().values()
    numbers = [each.number for each in (*board_markers(LARGEST_BOARD), *cards)]
    assert numbers == list(range(len(numbers)))
    assert len(numbers) <= TAG_COUNT
    assert len({card.id for card in cards}) == len({card.name for card in cards}) == len(cards)


@pytest.mark.parametrize(
    "kind",
    [
        *RULES.monsters,
        *(key for key, kind in RULES.units.items() if not (kind.is_off_board or kind.arms_train)),
    ],
)
def test_every_shipped_kind_has_a_card_that_just_fits_it(kind):
    state = game("record-sheets").do("add_models", kind=kind).state
    assert len(cards_of(state)) == (2 if kind == "train" else 1)
    for model, card in cards_of(state).items():
        assert card.kind == kind
        assert 0 <= card.room - shape_of(state, state.model(model)).bounds[3] <= 0.125


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_model_that_can_stand_has_a_card_that_bears_its_name(scenario):
    state = game(scenario).state
    assert cards_of(state).keys() == {
        key for key in state.models if not key.startswith(("cruise-missile", "train-guns"))
    }
    for model, card in cards_of(state).items():
        assert card.kind == state.model(model).kind
        assert state.is_giant(state.model(model)) or card.name.endswith(state.name(model).partition(" (")[0])


def test_a_tag_belongs_to_an_armys_third_heavy_tank_in_every_game():
    for scenario in ("tokyo", "monster-hunt", "ogre-attack", "party-crasher"):
        assert model_tags(game(scenario).state)["heavy-tank-3"] == ModelTag(48, 0.8, (0, -1.2))


def test_the_second_armys_first_heavy_tank_is_red_heavy_1():
    for scenario, tank in (("open-table", "heavy-tank-3"), ("party-crasher", "heavy-tank-4")):
        state = game(scenario).state
        assert (card_names(state)[tank], state.name(tank)) == ("Red Heavy 1", "Red Heavy 1")
        assert (state.units[tank].label, state.name("heavy-tank-1")) == ("Red H1", "Heavy 1")


def test_added_and_split_models_are_logged_by_the_names_on_their_cards():
    table = game("open-table").do("add_models", kind="heavy-tank", side="west")
    assert table.said("action")[0].endswith(": Heavy 3.")
    table.during("east move").do("split", unit="infantry-4")
    assert table.said("action") == ["Red Infantry 1 splits off 1 squad as Red I4."]
    assert card_names(table.state)["infantry-7"] == "Red Infantry 4"


def test_a_group_formed_in_tally_gets_the_next_card():
    state, _ = regroup(game(force={"infantry": 3}).state, "infantry-1", [1])
    assert [all_cards()[state.cards[group]].name for group in state.units] == [
        "Blue Infantry 1",
        "Blue Infantry 2",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_only_a_new_card_changes_a_tag_and_no_two_models_share_a_tag_or_a_label(seed):
    chance, table, done = random.Random(seed), game("open-table"), set()
    if seed % 2:
        table.state = replace(table.state, cards={})
    for _ in range(120):
        before, pick = table.state, chance.choice
        one, kind = pick([*before.units.values()]), pick(["heavy-tank", "infantry", "superheavy", "godzilla"])
        groups = [
            key for key, unit in before.units.items() if (unit.kind, unit.side) == ("infantry", one.side)
        ]
        card = pick([None, "spare-1", f"{pick(['blue', 'red'])}-{one.kind}-{chance.randint(1, 4)}"])
        command, fields = pick(
            [
                ("add_models", {"kind": kind, "side": one.side, "count": 2}),
                ("remove_models", {"models": [one.id]}),
                ("split", {"unit": pick(groups or [one.id])}),
                ("merge", {"units": groups[-2:] if groups[1:] else [one.id, "nobody"]}),
                ("correct_unit", {"unit": one.id, "status": "destroyed"}),
                ("assign_card", {"model": one.id, "card": card}),
            ]
        )
        try:
            after = table.during(f"{one.side} move").do(command, **fields).state
        except Refusal:
            continue
        done.add(command)
        old, new = model_tags(before), model_tags(after)
        changed = [key for key in before.models if key in after.models and old.get(key) != new.get(key)]
        assert len(changed) in ((1, 2) if command == "assign_card" else (0,))
        assert len({tag.number for tag in new.values()}) == len(new)
        assert len({unit.label for unit in after.units.values()}) == len(after.units)
    assert len(done) == 6


def test_an_old_games_models_get_the_cards_with_their_numbers():
    state = game("open-table").state
    state = replace(state.with_model(replace(state.units["heavy-tank-3"], label="H3")), cards={})
    table = Table(GAME.unpack(replace(GAME.pack(state), version=1)))
    assert card_names(table.state)["heavy-tank-3"] == "Red Heavy 3"
    before = model_tags(table.state)
    assert model_tags(table.do("rename", labels={"heavy-tank-3": "H9"}).state) == before


def test_a_large_army_uses_spares_then_other_cards_and_then_has_none():
    names = card_names(game(force={"gev": 600}).state)
    wanted = {24: "Blue GEV 24", 25: "Spare 1", 104: "Spare 80", 105: "Red Militia 9", 600: None}
    assert {number: names[f"gev-{number}"] for number in wanted} == wanted
    assert len({*names.values()} - {None, "Godzilla"}) == sum(
        not card.for_monster for card in all_cards().values()
    )


@pytest.mark.parametrize(("tail", "room"), [(0.5, 1), (3.5, 4), (12, 6)])
def test_a_players_monster_gets_the_shortest_spare_that_holds_his_tail(tail, room):
    figures = RULES.monsters["godzilla"].model_dump(mode="json") | {"outline": [[-1, -1], [1, -1], [0, tail]]}
    card = cards_of(game().do("add_models", kind="mothra", figures=figures).state)["mothra"]
    assert (card.kind, card.room, card.tag_size) == ("", room, 1.2)


def test_house_rules_move_no_tag():
    table = game()
    before = model_tags(table.state)
    longer = {"godzilla": {"outline": [[-1, -1], [1, -1], [0, 5]]}}
    table.do("set_rules", changes={"house": {"vehicle_footprint": [1, 2]}, "monsters": longer})
    assert model_tags(table.state) == before


def test_a_card_that_is_taken_is_swapped_and_the_names_follow():
    table = game().do("assign_card", model="heavy-tank-1", card="blue heavy 2")
    assert [line.text for line in table.lines] == [
        "Heavy 1 now has the card “Blue Heavy 2”, and is called Heavy 2.",
        "Heavy 2 now has the card “Blue Heavy 1”, and is called Heavy 1.",
    ]
    assert [(unit["card"], unit["label"]) for unit in table.view["units"][:2]] == [
        ("blue-heavy-tank-2", "H2"),
        ("blue-heavy-tank-1", "H1"),
    ]


def test_a_label_of_the_players_own_stays():
    table = game().do("rename", labels={"gev-1": "Ace", "gev-2": "12"})
    table.do("assign_card", model="gev-1", card="blue-gev-2")
    assert [table[key].label for key in ("gev-1", "gev-2")] == ["Ace", "12"]


def test_a_model_can_do_without_a_card_and_no_newcomer_takes_the_one_with_its_name():
    table = game().do("assign_card", model="gev-1", card=None).do("add_models", kind="gev")
    assert "gev-1" not in model_tags(table.state)
    assert (table["gev-1"].label, card_names(table.state)["gev-6"]) == ("G1", "Blue GEV 6")


@pytest.mark.parametrize(
    ("model", "card", "code"),
    [
        ("gev-1", "blue-gev-1", "no_change"),
        ("gev-1", "blue-gev-99", "unknown_id"),
        ("gev-99", "spare-1", "unknown_id"),
        ("cruise-missile-1", "spare-1", "bad_command"),
    ],
)
def test_nonsense_is_refused(model, card, code):
    with refused(code):
        game(force={"gev": 1, "cruise-missile": 1}).do("assign_card", model=model, card=card)


@pytest.mark.parametrize("cards", [{"gev-1": 50, "gev-2": 50}, {"gev-1": 3}])
def test_a_stored_game_with_impossible_cards_is_damaged(cards):
    with refused("damaged_state"):
        GAME.unpack(GAME.pack(replace(game().state, cards=cards)))


def test_the_markers_of_a_six_by_four_foot_board():
    assert [(each.number, each.name, each.at) for each in board_markers(Bounds(72, 48))] == [
        (0, "North-west corner", (1.3, 1.3)),
        (1, "North-east corner", (70.7, 1.3)),
        (2, "South-east corner", (70.7, 46.7)),
        (3, "South-west corner", (1.3, 46.7)),
        (4, "North edge 1", (24, 1.3)),
        (5, "East edge 1", (70.7, 24)),
        (6, "South edge 1", (24, 46.7)),
        (7, "West edge 1", (1.3, 24)),
        (8, "North edge 2", (48, 1.3)),
        (10, "South edge 2", (48, 46.7)),
    ]


@pytest.mark.parametrize(("width", "height", "count"), [(32, 30, 4), (33, 30, 6), (40, 4, 3), (1, 1, 0)])
def test_no_marker_is_near_a_corner_on_another_or_off_the_board(width, height, count):
    assert len(board_markers(Bounds(width, height))) == count
