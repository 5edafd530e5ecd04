"""Tests the rules, rulings and worked examples of a turn."""

from collections import Counter

import pytest
from pydantic import ValidationError

from assistant.engine.dice import NeedsDice
from assistant.games.king_of_tokyo.rules.cards import CARDS, DECK
from assistant.games.king_of_tokyo.rules.faces import FACES
from tests.games.king_of_tokyo.table import BLANK, GAME, Table, crowd, y_in_tokyo


@pytest.mark.parametrize(("players", "place"), [(4, "outside"), (5, "bay"), (6, "bay")])
def test_kt_1_kt_18_kt_20_five_or_six_must_use_the_bay(players, place):
    table = y_in_tokyo(players=players).turn()
    assert (table.x.place, table.x.points) == (place, int(place == "bay"))


def test_kt_2_three_cards_are_turned_up_from_a_shuffled_deck():
    one, other = Table(deals=True).state, Table(deals=True, seed=b"other").state
    assert (len(one.market), Counter(one.market + one.deck)) == (3, Counter(DECK))
    assert one.deck != other.deck
    assert one.deck[0] not in str(GAME.public_view(one))


def test_kt_3_kt_7_six_dice_unless_a_card_gives_green_ones():
    assert Table().refusal("resolve", faces="1122331") == "dice_count"
    assert Table().given("x", "Extra Head").turn("1122331").x.points == 2
    assert Table().turn("1122331", anyway=["dice_count"]).x.points == 2


def test_kt_4_kt_28_what_the_box_holds_and_how_monsters_start():
    table = Table(6)
    assert {(each.health, each.points, each.energy, each.place) for each in table.state.monsters} == {
        (10, 0, 0, "outside")
    }
    assert (sorted(FACES), len(DECK), len(CARDS)) == (sorted("123EAH"), 66, 64)
    assert sum(CARDS[card].is_kept for card in DECK) == 48


def test_kt_5_kt_r10_most_attacks_starts_and_only_the_tied_roll_again():
    table = Table(first=None)
    assert table.refusal("resolve", faces=BLANK) == "wrong_phase"
    assert table.do("begin", throws="A11111" + "AA1111" * 2 + "111111" + "A11111").active == "z"


def test_kt_6_kt_25_a_turn_ends_with_its_effects_and_play_goes_clockwise():
    table = Table(first=2).given("z", poison=1)
    assert (table.refusal("end_turn"), table.refusal("sweep")) == ("not_rolled", "too_early")
    table.roll("EEE112")
    assert (table.state.phase, table.z.place, table.z.health) == ("buy", "city", 10)
    assert table.refusal("resolve", faces=BLANK) == "wrong_phase"
    assert (table.do("end_turn").z.health, table.active) == (9, "x")


def test_kt_6_the_phase_can_always_be_advanced_with_no_dice():
    table = Table(first=None).given("y", energy=2).do("next_phase")
    assert (table.active, table.do("next_phase").x.place, table.active) == ("x", "city", "y")
    assert table.do("throw", throws="AA1122").do("next_phase").asked == ("x", "yield")
    assert (table.do("next_phase").x.place, table.x.health, table.state.phase) == ("city", 8, "buy")
    assert table.do("next_phase").active == "z"
    assert y_in_tokyo("Wings", energy=2).turn("AA1122").do("next_phase").y.energy == 2
    assert Table().given("x", points=20).turn().refusal("next_phase") == "game_over"


def test_kt_8_kt_32_three_rolls_of_any_dice_thrown_together():
    table = Table().do("throw", throws="11AAEH")
    with pytest.raises(NeedsDice) as question:
        table.do("throw", keep="11")
    assert len(question.value.batch) == 4
    assert table.refusal("throw", keep="111") == "no_such_die"
    table.do("throw", keep="11", throws="333H").do("throw", keep="333", throws="3EH")
    assert table.refusal("throw") == "no_rolls"
    assert table.do("resolve").x.points == 4 + 1


def test_kt_9_kt_r6_every_face_counts_in_the_order_asked_for():
    assert Table().given("x", health=5).turn("111EHA").all("health") == [6, 10, 10]
    usual = Table(2).given("x", "Healing Ray", place="city").given("y", energy=2)
    assert usual.turn("AH1122").y.health == 9
    other = Table(2).given("x", "Healing Ray", place="city").given("y", energy=2)
    assert other.turn("AH1122", order="ANHE").answer("1").y.health == 10


@pytest.mark.parametrize(
    ("faces", "points"), [("112233", 0), ("1111AE", 2), ("22222H", 4), ("111333", 4), ("333333", 6)]
)
def test_kt_10_kt_e1_points_from_dice(faces, points):
    assert y_in_tokyo().roll(faces).x.points == points


def test_kt_11_energy_keeps():
    assert Table(2).turn("EE1122").turn().turn("E11223").x.energy == 3


def test_kt_12_attacks_cross_the_city_limits():
    assert crowd().turn("AA1122").all("health") == [10, 8, 8, 10, 10]
    assert crowd(first=1).turn("AA1122").all("health") == [8, 10, 10, 8, 8]


def test_kt_13_kt_14_healing_stops_at_ten_and_needs_a_card_in_tokyo():
    assert Table().given("x", health=8).turn("HHH112").x.health == 10
    table = Table().given("x", health=5, place="city", energy=3).roll("HHH112")
    assert (table.x.health, table.buy("Heal").x.health) == (5, 7)


def test_kt_15_a_fallen_monster_loses_its_cards_and_energy_and_its_turns():
    table = y_in_tokyo("Gourmet", health=1, energy=4).turn("A11223")
    assert (table.y.is_out, table.y.energy, table.y.cards, table.active) == (True, 0, [], "z")
    assert [line.text for line in table.lines if line.kind == "chore"][:2] == [
        "Y is out.",
        "Y discards Gourmet.",
    ]


def test_kt_16_kt_19_only_an_attack_lets_a_monster_yield():
    assert y_in_tokyo().turn().asked is None
    table = y_in_tokyo().turn("A11223")
    assert (table.asked, table.refusal("end_turn")) == (("y", "yield"), "question_waiting")
    assert table.refusal("answer", choice="hide") == "bad_answer"
    assert (table.answer("yield").all("place"), table.y.health) == (["city", "outside", "outside"], 9)
    assert y_in_tokyo().turn("A11223").answer("stay").all("place") == ["outside", "city", "outside"]


def test_kt_17_kt_r1_an_empty_city_must_be_entered():
    assert (Table().turn().x.place, Table().turn().x.points) == ("city", 1)
    assert Table(entry="needs_attack").turn().turn("A11223").all("place") == ["outside", "city", "outside"]


def test_kt_21_kt_r5_holding_tokyo_scores_before_the_roll_in_extra_turns_too():
    assert y_in_tokyo().turn().y.points == 2
    table = Table().given("x", place="city").shop(7).buy("Frenzy")
    assert (table.active, table.state.phase, table.x.points) == ("x", "roll", 2)


def test_kt_22_a_bought_card_is_replaced_in_its_place_and_the_new_one_is_for_sale():
    table = Table(deals=True).shop()
    table.state.market, table.state.deck = ("Heal", "Skyscraper", "Jets"), ("Corner Store", "Tank", "Wings")
    table.buy("Skyscraper", "Corner Store")
    assert (table.state.market, table.x.energy, table.x.points) == (("Heal", "Tank", "Jets"), 11, 5)
    assert table.refusal("buy", card="Wings") == "not_for_sale"
    assert table.shop(3).refusal("buy", card="Tank") == "too_dear"
    assert table.buy("Tank", anyway=["too_dear"]).x.energy == 0


def test_kt_23_kt_33_sweeps_and_buys_mix_while_energy_lasts():
    table = Table(deals=True).given("x", health=9).shop(7)
    old, table.state.deck = table.state.market, ("Heal", "Tank", "Jets", *table.state.deck)
    table.do("sweep")
    assert (table.state.market, table.state.discards) == (("Heal", "Tank", "Jets"), old)
    table.buy("Heal").do("sweep")
    assert (table.x.energy, table.x.health, table.active) == (0, 10, "y")


def test_kt_24_keep_cards_stay_and_discard_cards_go():
    table = Table().shop().buy("Gourmet", "Corner Store")
    assert (table.cards("x"), table.refusal("buy", card="Gourmet")) == (["Gourmet"], "not_for_sale")


def test_kt_26_kt_27_kt_r2_a_win_waits_for_the_end_of_the_turn():
    table = y_in_tokyo(points=18).turn()
    assert (table.y.points, table.state.phase) == (20, "roll")
    assert (table.turn().state.winner, table.refusal("throw")) == (1, "game_over")
    table = y_in_tokyo(players=2, health=1).roll("AEEE11")
    assert (table.state.phase, table.do("end_turn").state.winner) == ("buy", 0)
    assert Table().given("x", points=19, health=1, poison=1).turn().state.phase == "roll"


def test_kt_29_the_bay_closes_at_four_monsters():
    table = crowd().given("u", health=2).shop().buy("Flame Thrower")
    assert table.all("place") == ["outside", "city", "outside", "outside", "outside"]


def test_kt_30_if_all_fall_together_nobody_wins():
    table = Table(2).given("x", health=3, points=25).given("y", health=2).shop().buy("High Altitude Bombing")
    assert (table.state.phase, table.state.winner) == ("over", None)


def test_kt_31_a_card_is_no_attack_and_its_empty_place_waits():
    assert y_in_tokyo().shop().buy("Flame Thrower").asked is None
    table = y_in_tokyo(health=2).shop().buy("Flame Thrower").do("end_turn")
    assert (table.state.at("city"), table.turn().z.place) == (None, "city")


def test_kt_34_both_may_yield_and_the_bay_stays_empty():
    table = crowd().turn("A11223").answer("yield", "yield")
    assert table.all("place") == ["city", *["outside"] * 4]


def test_kt_35_kt_r19_discards_make_a_new_deck_and_with_none_the_market_stays_short():
    table = Table(deals=True).shop()
    table.state.market, table.state.deck, table.state.discards = ("Jets", "Wings", "Gourmet"), (), ("Tank",)
    assert table.buy("Jets").state.market == ("Tank", "Wings", "Gourmet")
    assert table.buy("Wings").state.market == ("Tank", "Gourmet")


def test_kt_36_kt_r20_two_players_may_take_energy_for_tokyo():
    assert Table(2).turns(2).x.points == Table(3, two_player_energy=True).turns(3).x.points == 3
    table = Table(2, two_player_energy=True).turns(2)
    assert (table.x.points, table.x.energy) == (0, 2)


@pytest.mark.parametrize(("points", "winner"), [((21, 0, 20), 0), ((20, 20, 20), 1), ((20, 0, 20), 2)])
def test_kt_r3_most_points_then_the_active_monster_then_clockwise(points, winner):
    table = Table(first=1).given("y", place="city")
    for name, score in zip("xyz", points, strict=True):
        table.given(name, points=score)
    assert (table.turn().state.winner, table.lines[-1].rule) == (winner, "KT-R3")


def test_kt_r4_no_figure_goes_below_nothing_or_has_a_ceiling():
    assert Table().given("y", points=3).shop().buy("Evacuation Orders").y.points == 0
    assert Table().given("x", energy=999).roll("EEEEEE").x.energy == 1005
    assert y_in_tokyo(poison=12).given("x", "Poison Spit").roll("A11223").y.poison == 13


def test_kt_r7_all_lose_health_and_then_the_city_chooses_first():
    table = Table(5).given("y", place="bay").given("z", place="city").turn("A11223")
    assert (table.all("health")[1:3], table.asked) == ([9, 9], ("z", "yield"))
    assert table.answer("stay").asked == ("y", "yield")
    assert y_in_tokyo("Armor Plating").turn("A11223").asked is None
    assert y_in_tokyo("Armor Plating", "Jets").turn("A11223").answer("yield").x.place == "city"


@pytest.mark.parametrize(("slides", "places"), [(False, ["city", "bay"]), (True, ["bay", "city"])])
def test_kt_r8_who_takes_a_vacated_city(slides, places):
    table = crowd(bay_slides=slides).turn("A11223").answer("yield", "stay")
    assert ([table.x.place, table.z.place], table.z.points) == (places, 0)
    assert [line.rule for line in table.lines if "Tokyo City" in line.text] == ["KT-R8"]


def test_kt_r9_the_bay_may_be_left_out():
    assert Table(5, use_bay=False).turns(2).y.place == "outside"
    assert crowd().do("set_rules", changes={"use_bay": False}).z.place == "outside"


def test_kt_r11_a_fallen_monster_loses_its_turn_and_nobody_takes_two_places():
    table = Table().given("x", "Solar Powered", health=3).shop().buy("Frenzy", "Tank")
    assert (table.active, table.state.extras) == ("y", ())
    table = Table(5).given("x", "Nova Breath", place="bay").given("y", place="city")
    table.turn("A11223").answer("yield")
    assert (table.x.place, table.state.at("city")) == ("bay", None)


def test_kt_r12_frenzy_waits_for_the_turn_to_end_unless_the_table_says_not():
    table = Table().given("x", poison=1).shop().buy("Frenzy")
    assert (table.state.phase, table.do("end_turn").x.health, table.active) == ("buy", 9, "x")
    assert table.turn().active == "y"
    table = Table(frenzy="at_once").given("x", poison=1).shop().buy("Frenzy")
    assert (table.state.phase, table.x.health, table.active) == ("roll", 10, "x")


def test_kt_r13_any_figure_can_be_corrected():
    table = y_in_tokyo().do(
        "correct", monster=0, name="Ann", health=12, points=4, energy=3, shrink=2, place="city"
    )
    assert (table.x.health, table.x.points, table.y.place, table.state.turn.dice) == (12, 4, "outside", 4)
    card = {"monster": 0, "card": "Battery Monster"}
    assert table.do("correct_card", **card, change="give").x.cards[0].tokens == 6
    assert table.do("correct_card", **card, change="tokens", tokens=8).x.cards[0].tokens == 8
    assert table.do("correct_card", **card, change="remove").x.cards == []
    assert table.do("correct", monster=0, health=0).active == "y"
    assert not table.do("correct", monster=0, health=1).x.is_out
    assert (table.do("correct_turn", monster=2, dice=8).state.turn.dice, table.active) == (8, "z")
    assert (
        table.refusal("correct", monster=5, health=1),
        table.refusal("correct", monster=0, place="bay"),
    ) == (
        "unknown_id",
        "no_room",
    )


@pytest.mark.parametrize(
    ("loss", "health", "after"), [("clamp", 11, 10), ("clamp", 5, 5), ("lose_two", 5, 3)]
)
def test_kt_r14_losing_the_bigger_body(loss, health, after):
    table = Table(even_bigger_loss=loss).given("x", "Metamorph", "Even Bigger", health=health)
    assert table.turn().answer("Even Bigger").x.health == after


def test_kt_r15_death_from_above_empties_both_places_and_sets_nothing_off():
    table = crowd().given("y", "Jets", "Burrowing").shop().buy("Death From Above")
    assert (table.all("place")[:3], table.x.points, table.x.health) == (["city", "outside", "outside"], 3, 10)
    table = crowd(first=2).given("z", points=0).shop().buy("Death From Above")
    assert (table.z.place, table.z.points, table.y.place) == ("city", 2, "outside")


def test_kt_r16_from_no_dice_to_eight_fixed_as_the_turn_starts():
    table = Table().given("y", shrink=9).given("z", "Extra Head", "Extra Head", "Mimic")
    table.z.cards[2].copies = "Extra Head"
    assert (table.turn().state.turn.dice, table.do("resolve").state.turn.dice) == (0, 8)
    table = Table().given("x", "Freeze Time").turn("111223").answer("yes").turn("11122").answer("yes")
    assert (table.active, table.state.turn.dice) == ("x", 4)


def test_kt_r17_cards_do_not_cheapen_or_advertise_themselves():
    assert Table().shop().buy("Media-Friendly").x.points == 0
    assert Table().shop().buy("Alien Origin").do("sweep").x.energy == 20 - 3 - 2
    assert Table().given("x", "Friend of Children", "Regeneration", health=5).turn().all("energy")[0] == 0
    assert Table().given("x", health=5).shop().buy("Regeneration", "Heal").x.health == 8


def test_kt_r18_the_order_of_defences():
    cards = ("Rapid Healing", "Armor Plating", "Camouflage", "Wings", "Jets")
    table = y_in_tokyo(*cards, health=2, energy=4).turn("AAAA11")
    assert (table.asked, table.answer("stay").asked) == (("y", "dodge"), ("y", "shield"))
    assert table.answer("no", throws="H111").asked == ("y", "rescue")
    assert (table.answer("yes").y.health, table.y.energy, table.asked) == (1, 0, None)
    assert y_in_tokyo(*cards[:3], health=2).turn("AAAA11", throws="HHH1").y.health == 2
    assert y_in_tokyo(*cards[:1], health=2, energy=5).turn("AAAA11").y.is_out


def test_kt_r21_a_star_is_no_face():
    with pytest.raises(ValidationError):
        Table().roll("***112")


def test_kt_r23_small_points_about_cards():
    assert Table().given("x", "Herbivore").shop().buy("Tank").do("end_turn").x.points == 4
    assert y_in_tokyo("It Has a Child!", health=1, shrink=1).turn("A11223").y.shrink == 1
    table = (
        Table().given("y", "Plot Twist").shop().buy("Mimic").do("correct_turn", monster=0).use("Plot Twist")
    )
    assert (table.cards("x"), table.cards("y")) == ([], ["Plot Twist"])
    table = (
        Table().given("x", "Plot Twist").given("y", "Psychic Probe").turn("333311").answer("3", throws="E")
    )
    assert table.use("Plot Twist", die="E", face="3").do("resolve").x.points == 5
    table = Table().given("z", "Opportunist", energy=7).shop(2).do("sweep").answer("Frenzy")
    assert (table.active, table.turn().active) == ("z", "y")
    table = Table().given("x", "Healing Ray", "Friend of Children")
    table.given("y", "Regeneration", health=5, energy=5).turn("H11223").answer("1")
    assert (table.y.health, table.all("energy")) == (7, [3, 3, 0])


def test_kt_e2_a_whole_turn():
    table = y_in_tokyo(health=6).given("x", health=9).turn("AAHHE1").answer("yield")
    assert (table.x.health, table.x.energy, table.x.points, table.x.place) == (10, 1, 1, "city")
    assert (table.y.health, table.y.place) == (4, "outside")


def test_kt_e3_the_bay_closes_in_the_middle_of_an_attack():
    table = (
        crowd().given("y", health=2).given("z", health=7).given("x", energy=2).roll("AA1122").answer("stay")
    )
    assert (table.y.is_out, table.z.health, table.z.place, table.z.points) == (True, 5, "city", 0)
    assert table.x.place == "outside"


@pytest.mark.parametrize(("health", "winner"), [(3, None), (4, 0)])
def test_kt_e4_twenty_points_are_no_use_to_the_dead(health, winner):
    table = Table().given("x", points=16, health=health).shop(4).buy("Tank")
    assert (table.x.points, table.x.is_out, table.state.winner) == (20, winner is None, winner)


def test_kt_e5_shopping():
    table = Table().shop(10)
    assert (table.do("sweep").x.energy, table.buy("Energize").x.energy) == (8, 9)
    assert (table.buy("Skyscraper").x.energy, table.x.points) == (3, 4)
