"""Tests every card, and every clarification."""

import pytest

from assistant.games.king_of_tokyo.rules.cards import CARDS
from tests.games.king_of_tokyo.table import Table, crowd, y_in_tokyo

KEEP_COSTS = {
    2: "Made in a Lab, Solar Powered",
    3: "Battery Monster, Herd Culler, Plot Twist, Stretchy, Psychic Probe, Complete Destruction, "
    "Poison Quills, Camouflage, Rapid Healing, We're Only Making It Stronger!, Friend of Children, "
    "Alien Origin, Media-Friendly, Opportunist, Energy Hoarder, Metamorph, Rooting for the Underdog",
    4: "Urbavore, Background Dweller, Energy Drink, Smoke Cloud, Detritivore, Gourmet, Healing Ray, "
    "Fire Breathing, Poison Spit, Armor Plating, Eater of the Dead, Even Bigger, Regeneration, "
    "Parasitic Tentacles",
    5: "Giant Brain, Freeze Time, Alpha Monster, Burrowing, Spiked Tail, Jets, Herbivore",
    6: "Acid Attack, Shrink Ray, Wings",
    7: "Extra Head, Nova Breath, It Has a Child!",
    8: "Mimic",
}


def test_keep_cards_cost_what_they_should():
    costs = {name: cost for cost, names in KEEP_COSTS.items() for name in names.split(", ")}
    assert costs == {name: card.cost for name, card in CARDS.items() if card.is_kept}


@pytest.mark.parametrize(
    ("card", "cost", "buyer", "rival"),
    [
        ("Apartment Building", 5, (3, 0, 0), (0, 0, 0)),
        ("Commuter Train", 4, (2, 0, 0), (0, 0, 0)),
        ("Corner Store", 3, (1, 0, 0), (0, 0, 0)),
        ("Death From Above", 5, (3, 0, 0), (0, 0, 0)),
        ("Energize", 8, (0, 0, 9), (0, 0, 0)),
        ("Evacuation Orders", 7, (0, 0, 0), (-5, 0, 0)),
        ("Flame Thrower", 3, (0, 0, 0), (0, -2, 0)),
        ("Frenzy", 7, (0, 0, 0), (0, 0, 0)),
        ("Gas Refinery", 6, (2, 0, 0), (0, -3, 0)),
        ("Heal", 3, (0, 2, 0), (0, 0, 0)),
        ("High Altitude Bombing", 4, (0, -3, 0), (0, -3, 0)),
        ("Jet Fighters", 5, (5, -4, 0), (0, 0, 0)),
        ("National Guard", 3, (2, -2, 0), (0, 0, 0)),
        ("Nuclear Power Plant", 6, (2, 3, 0), (0, 0, 0)),
        ("Skyscraper", 6, (4, 0, 0), (0, 0, 0)),
        ("Tank", 4, (4, -3, 0), (0, 0, 0)),
        ("Vast Storm", 6, (2, 0, 0), (0, 0, -2)),
    ],
)
def test_a_discard_card_changes_points_health_and_energy(card, cost, buyer, rival):
    table = Table()
    for name in "xyz":
        table.given(name, points=6, health=6, energy=5)
    table.shop(5 + cost).buy(card)
    changes = [(each.points - 6, each.health - 6, each.energy - 5) for each in table.state.monsters]
    assert (changes, table.x.cards) == ([buyer, rival, rival], [])


@pytest.mark.parametrize(
    ("card", "place", "faces", "points", "loss"),
    [
        ("Complete Destruction", "outside", "123AEH", 9, 1),
        ("Complete Destruction", "outside", "123AEE", 0, 1),
        ("Detritivore", "outside", "122233", 4, 0),
        ("Detritivore", "outside", "1122EE", 0, 0),
        ("Gourmet", "outside", "111123", 4, 0),
        ("Gourmet", "outside", "112223", 2, 0),
        ("Acid Attack", "outside", "112233", 0, 1),
        ("Alpha Monster", "outside", "AA2233", 1, 2),
        ("Alpha Monster", "outside", "112233", 0, 0),
        ("Burrowing", "city", "112233", 0, 1),
        ("Burrowing", "outside", "112233", 0, 0),
        ("Poison Quills", "outside", "222133", 2, 2),
        ("Poison Quills", "outside", "112233", 0, 0),
        ("Spiked Tail", "outside", "A12233", 0, 2),
        ("Spiked Tail", "outside", "112233", 0, 0),
        ("Urbavore", "city", "A12233", 0, 2),
        ("Urbavore", "city", "112233", 0, 0),
        ("Urbavore", "outside", "A12233", 0, 1),
    ],
)
def test_a_card_that_reads_the_roll(card, place, faces, points, loss):
    table = Table(2).given("y", place="outside" if place == "city" else "city").given("x", card, place=place)
    assert (table.turn(faces).x.points, 10 - table.y.health) == (points, loss)


def test_urbavore_scores_for_starting_in_tokyo():
    assert (y_in_tokyo("Urbavore").turn().y.points, Table().given("y", "Urbavore").turn().y.points) == (3, 0)


def test_battery_monster_pays_three_times():
    table = Table(2).shop(3).buy("Battery Monster")
    assert [table.turn().x.energy, table.turns(2).x.energy, table.turns(2).x.energy] == [2, 4, 6]
    assert table.x.cards == []


def test_kt_c11_background_dweller_has_no_limit():
    table = Table().given("x", "Background Dweller").do("throw", throws="11122" + "3")
    for face in "33331":
        table.use("Background Dweller", throws=face)
    assert (table.state.turn.faces, table.state.turn.rolls_left) == ("111122", 2)
    assert table.refusal("use", card="Background Dweller") == "cannot_use"


def test_energy_drink_buys_a_roll():
    table = Table().given("x", "Energy Drink", energy=1).use("Energy Drink")
    assert (table.state.turn.rolls_left, table.refusal("use", card="Energy Drink")) == (4, "cannot_use")


def test_extra_head_and_giant_brain():
    turn = Table().given("y", "Extra Head", "Giant Brain").turn().state.turn
    assert (turn.dice, turn.rolls_left) == (7, 4)


def test_smoke_cloud_is_three_rolls():
    table = Table(2).shop(4).buy("Smoke Cloud").turn().use("Smoke Cloud").use("Smoke Cloud")
    assert (table.cards("x"), table.use("Smoke Cloud").cards("x")) == (["Smoke Cloud"], [])
    assert table.state.turn.rolls_left == 6


def test_herd_culler_works_once_a_turn():
    table = (
        Table(2).given("x", "Herd Culler").do("throw", throws="11AAEH").use("Herd Culler", die="H", face="3")
    )
    assert (table.state.turn.faces, table.refusal("use", card="Herd Culler", die="E")) == (
        "111AAE",
        "cannot_use",
    )
    assert table.do("resolve").turn().use("Herd Culler").lines[-1].text == "Turn a die to 1."


def test_plot_twist_and_stretchy_set_any_face():
    table = Table().given("x", "Plot Twist", "Stretchy", energy=5).do("throw", throws="112233")
    assert table.refusal("use", card="Stretchy", die="A", face="1") == "no_such_die"
    table.use("Plot Twist", die="1", face="A").use("Stretchy", die="1", face="H").use(
        "Stretchy", die="2", face="E"
    )
    assert (table.state.turn.faces, table.cards("x"), table.x.energy) == ("233AEH", ["Stretchy"], 1)


@pytest.mark.parametrize(("face", "cards"), [("E", ["Psychic Probe"]), ("H", [])])
def test_kt_c11_the_owner_of_psychic_probe_picks_the_die(face, cards):
    table = y_in_tokyo("Psychic Probe").turn("333122")
    assert (table.asked, list(table.state.question.options)) == (("y", "probe"), ["1", "2", "3", "no"])
    assert (table.answer("3", throws=face).x.points, table.cards("y")) == (0, cards)
    assert table.turn().asked is None


def test_freeze_time_may_be_declined():
    assert Table().given("x", "Freeze Time").turn().active == "y"
    assert Table().given("x", "Freeze Time").turn("111223").answer("no").active == "y"
    assert Table().given("x", "Freeze Time", poison=1, health=1).turn("111223").active == "y"


def test_kt_c10_healing_ray_cannot_be_refused_and_takes_what_there_is():
    table = Table().given("x", "Healing Ray", health=8).given("y", health=5, energy=3).turn("HHH112")
    assert table.asked == ("x", "heals")
    table.answer("1", "1", "no")
    assert (table.all("health"), table.all("energy")) == ([9, 7, 10], [3, 0, 0])
    assert Table().given("x", "Healing Ray", health=8).turn("HHH112").x.health == 10


def test_burrowing_bites_the_newcomer():
    assert y_in_tokyo("Burrowing").turn("A11223").answer("yield").x.health == 9
    assert crowd().given("z", "Burrowing").turn("A11223").answer("yield", "yield").x.health == 10


def test_kt_c2_fire_breathing_burns_the_nearest_survivors():
    table = (
        y_in_tokyo(players=5).given("x", "Fire Breathing", "Poison Spit").given("v", health=0, is_out=True)
    )
    table.turn("A11223")
    assert (table.all("health"), table.all("poison")) == ([10, 8, 10, 9, 0], [0, 1, 0, 0, 0])
    assert y_in_tokyo(players=2).given("x", "Fire Breathing").turn("A11223").y.health == 8
    assert y_in_tokyo().given("x", "Fire Breathing").turn().all("health") == [10, 10, 10]


def test_nova_breath_reaches_everyone():
    assert y_in_tokyo().given("x", "Nova Breath").turn("AA1122").all("health") == [10, 8, 8]


def test_poison_spit_and_shrink_ray_mark_their_victims():
    table = y_in_tokyo().given("x", "Poison Spit", "Shrink Ray").turn("AA1122").answer("stay")
    assert (table.all("poison"), table.state.turn.dice, table.turn("11223").y.health) == ([0, 1, 0], 5, 7)


def test_armor_plating_ignores_only_one():
    assert [y_in_tokyo("Armor Plating").turn(faces).y.health for faces in ("A11223", "AA1122")] == [10, 8]


def test_camouflage_rolls_for_each_point():
    assert y_in_tokyo("Camouflage").turn("AAA112", throws="H3H").y.health == 9


def test_kt_c6_it_has_a_child_keeps_its_energy_and_feeds_the_eater_of_the_dead():
    table = y_in_tokyo("It Has a Child!", "Gourmet", health=2, points=9, energy=3).given(
        "z", "Eater of the Dead"
    )
    y = table.turn("AA1122").y
    assert (y.health, y.points, y.energy, y.place, y.cards, table.z.points) == (10, 0, 3, "outside", [], 3)
    table = Table(4).given("x", "Eater of the Dead", place="city").given("y", health=1).given("z", health=1)
    assert table.turn("A11223").x.points == 6


def test_jets_cancel_the_attack_that_they_yield_to():
    table = y_in_tokyo("Jets", health=2).turn("AAA112").answer("yield")
    assert (table.y.health, table.x.place) == (2, "city")
    table = y_in_tokyo("Jets").turn("AAA112").answer("stay")
    assert (table.y.health, table.asked) == (7, None)


def test_rapid_healing_works_at_any_time():
    table = y_in_tokyo("Rapid Healing", health=5, energy=5).use("Rapid Healing", monster=1).turn("A11223")
    assert (table.use("Rapid Healing", monster=1).y.health, table.y.energy, table.asked) == (
        6,
        1,
        ("y", "yield"),
    )
    table = y_in_tokyo("Rapid Healing", "Regeneration", health=1, energy=4).turn("AAA112").answer("yes")
    assert (table.y.health, table.y.energy) == (2, 0)


def test_a_heavy_loss_gives_energy():
    card = "We're Only Making It Stronger!"
    assert [y_in_tokyo(card).turn(faces).y.energy for faces in ("A11223", "AAA112")] == [0, 1]


def test_kt_c5_wings_last_the_turn_and_armor_plating_takes_each_source_alone():
    table = (
        y_in_tokyo("Wings", energy=2).given("x", energy=3).roll("AAA112").answer("yes").buy("Flame Thrower")
    )
    assert (table.all("health"), table.y.energy) == ([10, 10, 8], 0)
    assert table.turn().turn("A11223").y.health == 9
    assert Table().given("x", "Armor Plating", poison=1).turn().x.health == 10
    assert Table().given("x", "Armor Plating", poison=2).turn().x.health == 8


def test_even_bigger_gives_two_health():
    assert Table().given("x", health=5).shop().buy("Even Bigger").x.health == 7


def test_kt_c10_even_bigger_stops_at_twelve_even_when_mimicked():
    table = Table().shop().buy("Even Bigger")
    assert (table.x.health, table.buy("Mimic", "Heal").x.health, len(table.x.cards)) == (12, 12, 2)


def test_friend_of_children_and_regeneration_add_one_to_a_gain():
    x = Table().given("x", "Friend of Children", "Regeneration", health=3).turn("EEHH11").x
    assert (x.energy, x.health) == (3, 6)


def test_kt_c8_mimic_has_fresh_tokens_and_comes_back():
    table = Table(2).given("y", "Smoke Cloud", "Gourmet").shop(9).buy("Mimic").answer("1:Smoke Cloud")
    assert (table.x.cards[0].tokens, table.y.cards[0].tokens) == (3, 0)
    table.do("correct_card", monster=1, card="Smoke Cloud", change="remove")
    assert (table.cards("x"), table.turn().asked) == (["Mimic"], ("x", "mimic"))
    assert (table.answer("1:Gourmet").x.energy, table.turn("111223").x.points) == (0, 3)


def test_a_mimic_outlasts_its_owners_own_battery():
    table = Table(2).shop(11).buy("Battery Monster", "Mimic")
    table.x.cards[0].tokens = 2
    assert table.turn().cards("x") == ["Mimic"]


def test_kt_c8_kt_c10_parasitic_tentacles_take_tokens_too_and_alien_origin_counts():
    table = Table().given("x", "Parasitic Tentacles", "Alien Origin").given("y", "Smoke Cloud").shop()
    table.y.cards[0].tokens = 2
    table.buy("Smoke Cloud", source=1)
    assert (table.all("energy"), table.x.cards[-1].tokens, table.y.cards) == ([17, 3, 0], 2, [])
    assert Table().given("y", "Jets").shop().refusal("buy", card="Jets", source=1) == "market_only"


def test_made_in_a_lab_buys_from_the_deck():
    table = Table(deals=True).shop()
    market, table.state.deck = table.state.market, ("Skyscraper", "Tank")
    assert table.refusal("buy", source="deck") == "not_for_sale"
    table.given("x", "Made in a Lab").do("buy", source="deck")
    assert (table.x.points, table.state.market, table.state.deck) == (4, market, ("Tank",))


def test_media_friendly_scores_for_each_card():
    assert Table().given("x", "Media-Friendly").shop().buy("Heal", "Jets").do("sweep").x.points == 2


def test_kt_c9_the_first_opportunist_clockwise_chooses_first():
    table = Table(deals=True, first=1).shop()
    table.given("x", "Opportunist", energy=6).given("z", "Opportunist", energy=6)
    table.state.market, table.state.deck = ("Heal",), ("Skyscraper", "Mimic")
    assert (table.buy("Heal").asked, table.answer("no").asked) == (("z", "snap_up"), ("x", "snap_up"))
    assert (table.answer("Skyscraper").x.points, table.asked, table.state.market) == (4, None, ("Mimic",))


def test_an_opportunist_may_buy_the_card_that_replaces_a_fatal_one():
    table = Table(deals=True).given("x", health=3).given("z", "Opportunist", energy=3).shop()
    table.state.market, table.state.deck = ("Tank",), ("Flame Thrower", "Mimic")
    assert (table.buy("Tank").x.is_out, table.asked) == (True, ("z", "snap_up"))
    assert (table.answer("Flame Thrower").y.health, table.active) == (8, "y")


@pytest.mark.parametrize(
    ("card", "figures", "faces", "points", "energy"),
    [
        ("Energy Hoarder", {"energy": 17}, "112233", 2, 17),
        ("Herbivore", {}, "112233", 1, 0),
        ("Herbivore", {}, "A12233", 0, 0),
        ("Solar Powered", {}, "112233", 0, 1),
        ("Solar Powered", {"energy": 2}, "112233", 0, 2),
    ],
)
def test_a_card_at_the_end_of_the_turn(card, figures, faces, points, energy):
    x = Table().given("x", card, place="city", **figures).turn(faces).x
    assert (x.points, x.energy) == (points, energy)


def test_kt_c1_added_attacks_set_off_other_cards():
    cards = (
        "Spiked Tail",
        "Urbavore",
        "Alpha Monster",
        "Fire Breathing",
        "Complete Destruction",
        "Acid Attack",
    )
    table = Table(2).given("x", *cards, place="city").turn("1123EH")
    assert (table.y.health, table.x.points) == (6, 10)


@pytest.mark.parametrize(
    ("card", "faces", "loss"), [("Burrowing", "112233", 2), ("Poison Quills", "222113", 3)]
)
def test_kt_c1_these_too_come_before_spiked_tail(card, faces, loss):
    assert Table(2).given("x", "Spiked Tail", card, place="city").turn(faces).y.health == 10 - loss


def test_kt_c3_an_attack_that_does_nothing_gives_no_poison_and_spoils_no_herbivore():
    table = y_in_tokyo("Armor Plating").given("x", "Poison Spit", "Shrink Ray", "Herbivore").turn("A11223")
    assert (table.y.poison, table.y.shrink, table.x.points) == (0, 0, 1)


def test_kt_c4_heals_remove_tokens_outside_tokyo_and_ask_only_if_short():
    table = y_in_tokyo().given("x", health=9, poison=1, shrink=1).turn("HHH11")
    assert (table.x.health, table.x.poison, table.x.shrink, table.active) == (10, 0, 0, "y")
    table = y_in_tokyo().given("x", health=5, poison=1, shrink=1).turn("HH112").answer("poison", "heal")
    assert (table.x.health, table.x.poison, table.x.shrink) == (6, 0, 1)
    assert Table().given("x", place="city", poison=1).turn("HHH112").x.poison == 1


def test_kt_c7_friend_of_children_boosts_solar_powered_but_not_metamorph_or_battery_monster():
    assert Table().given("x", "Friend of Children", "Solar Powered").turn().x.energy == 2
    table = (
        Table(2).given("x", "Friend of Children", "Alien Origin", "Metamorph").shop(2).buy("Battery Monster")
    )
    assert table.answer("no").turn().x.energy == 2
    assert table.turn().answer("Battery Monster").x.energy == 5


@pytest.mark.parametrize(("rival", "points"), [(0, 0), (1, 1)])
def test_kt_c12_rooting_for_the_underdog_needs_sole_last_place_among_the_living(rival, points):
    table = y_in_tokyo(points=rival).given("z", health=0, is_out=True).given("x", "Rooting for the Underdog")
    assert table.turn().x.points == points


def test_kt_c13_the_order_at_the_end_of_a_turn():
    cards = ("Solar Powered", "Herbivore", "Energy Hoarder", "Rooting for the Underdog", "Metamorph", "Wings")
    table = (
        y_in_tokyo(points=1).given("z", points=1).given("x", *cards, poison=1).turn().answer("Wings", "no")
    )
    assert (table.x.points, table.x.energy, table.x.health) == (3, 6, 9)
    assert y_in_tokyo().given("x", "Solar Powered", "Wings", "Friend of Children", poison=1).turn().asked == (
        "x",
        "shield",
    )
