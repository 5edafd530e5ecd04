"""Tests the Sheets view, the cards beside the tally and the map, and the dialog that adds models."""

import re

import pytest

from assistant.games.ogre.file_kinds import MONSTERS
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.web.screen import Controls, Device

GODZILLA, RULES = standard_rulebook().monsters["godzilla"], standard_rulebook()
GIANTS = [*RULES.monsters, *(key for key, kind in RULES.units.items() if kind.is_ogre)]


class Sheets(Device):
    """A device that uses only the controls that its screen offers."""

    def offered(self, command_type, **fields):
        wanted = {"type": command_type, **fields}.items()
        return [each for each in self.controls.gestures if wanted <= each.get("do", {}).items()]

    def tap(self, command_type, **fields):
        return self.send(**self.offered(command_type, **fields)[0])

    def choose(self, **choices):
        sets = [(each, each.get("set", {}).get("sheets", {})) for each in self.controls.gestures]
        return self.send(**next(each for each, chosen in sets if choices.items() <= chosen.items()))

    def boxes(self, target):
        """Lists a track's boxes from the lowest, each as its class and what a tap on it would leave."""
        track = self.html.split(f'data-key="{target}" aria-hidden="true">')[1].split("</span>\n</span>")[0]
        found = re.findall(r'<i(?: class="([^"]*)")?[^>]*>(?:<button[^>]*"left":(\d+))?', track)
        return [(marks, int(left) if left else None) for marks, left in found if marks != "blank"]

    def count(self, target, mark):
        return sum(mark in marks.split() for marks, _ in self.boxes(target))

    @property
    def panel(self):
        return re.search(r'data-task="(\w+)"', self.html)[1]


@pytest.fixture
def sheets_of(client, service):
    def sheets_of(*kinds):
        device = Sheets.at_new_game(client, service, "record-sheets")
        for kind in kinds:
            device.do("add_models", kind=kind)
        return device

    return sheets_of


def own_monster(service, name, **figures):
    species = GODZILLA.model_copy(update={"name": name, **figures})
    return service.library.save(MONSTERS, species, name)


@pytest.mark.parametrize("kind", GIANTS)
def test_an_empty_game_offers_every_sheet_with_all_its_boxes(sheets_of, kind):
    device = sheets_of()
    device.tap("add_models", kind=kind, count=1)
    if kind in RULES.monsters:
        boxes = {kind: RULES.monsters[kind].body}
    else:
        ogre = RULES.units[kind]
        rows = ogre.weapons | {"treads": ogre.treads} | ({"stored": ogre.stored} if ogre.stored else {})
        boxes = {f"{kind}-1/{row}": most for row, most in rows.items()}
    assert {target: device.count(target, "on") for target in boxes} == boxes


def test_a_box_crosses_off_down_to_itself_or_restores_up_to_itself(sheets_of):
    device = sheets_of("godzilla")
    assert "Move 4″" in device.tap("set_boxes", left=36)
    assert device.boxes("godzilla") == [("on", n) for n in range(36)] + [("", n) for n in range(37, 61)]
    assert "Move 5″ Rename or remove 41 body 60 energy" in device.tap("set_boxes", left=41)


def test_each_row_of_boxes_is_marked_with_its_move(sheets_of):
    device = sheets_of("godzilla", "mark-4")
    text = device.tap("set_boxes", target="mark-4-1/treads", left=42)
    assert "1″ 2″ 3″ 4″ 5″ 6″" in text
    assert "Treads 2″ 4″ 6″ 8″" in text
    assert re.findall(r'class="now">([^<]*)', device.html) == ["6″", "6″"]


def test_the_keys_hit_breathe_heal_and_absorb_and_the_ledger_adds_them_up(sheets_of):
    device = sheets_of("godzilla")
    assert not device.offered("heal")
    assert "48 body 66 energy" in device.tap("take_hit", strength=12)
    assert [each["do"].get("points") for each in device.offered("heal")] == [None, *range(1, 13)]
    assert "48 body 58 energy" in device.tap("spend_breath", energy=8)
    assert "50 body 56 energy" in device.tap("heal", points=2)
    assert "60 body 46 energy" in device.tap("heal")
    assert "End 1 60 −8 −12 +10 50" in device.tap("absorb", energy=4)
    assert "End 2 50 · · · 50 1 60" in device.tap("next_turn")


def test_every_hit_that_godzilla_could_take_has_a_key(sheets_of):
    assert [each["do"]["strength"] for each in sheets_of("godzilla").offered("take_hit")] == [*range(1, 61)]


def test_a_missile_asks_for_its_dice_and_knocks_him_down(sheets_of):
    device = sheets_of("godzilla", "mark-3")
    assert device.panel == "idle"
    assert "total of 8 dice" in device.tap("take_blast", dice=8)
    assert device.panel == "pending"
    device.roll(30)
    assert "Knocked down Move 3″ Rename or remove 30 body 85 energy" in device.roll(25, 1)
    assert device.panel == "idle"
    assert "Knocked down" not in device.tap("stand_up")


def test_a_breath_that_he_cannot_pay_for_is_objected_to(sheets_of):
    device = sheets_of("godzilla")
    device.do("correct_monster", monster="godzilla", energy=3)
    assert "That takes 4 energy, and he has 3." in device.tap("spend_breath", energy=4)
    assert device.panel == "pending"


@pytest.mark.parametrize(("hit", "health"), [(39, ""), (40, "low"), (60, "dead")])
def test_low_body_and_death_are_marked(sheets_of, hit, health):
    device = sheets_of("godzilla")
    text = device.tap("take_hit", strength=hit)
    assert (f'class="record-slot {health}"' in device.html, "Godzilla Dead" in text) == (True, hit == 60)


def test_an_ogre_loses_treads_and_weapons_and_fires_missiles_by_its_keys(sheets_of):
    device = sheets_of("mark-6")
    device.tap("take_hit", target="mark-6-1/treads", strength=6)
    device.tap("take_hit", target="mark-6-1/rack")
    device.tap("set_boxes", target="mark-6-1/stored", left=10)
    left = {row: device.count(f"mark-6-1/{row}", "on") for row in ("treads", "rack", "stored", "main")}
    assert left == {"treads": 66, "rack": 2, "stored": 10, "main": 3}


@pytest.mark.parametrize(
    ("choices", "odds", "faces"),
    [
        ([{"odds_for": "godzilla"}, {"strength": 12}], "12 strength 1–1 33%", "4 miss 5 hit 6 hit"),
        ([{"odds_for": "godzilla"}, {"strength": 20}], "20 strength 2–1 50%", "3 miss 4 hit 5 hit"),
        ([{"odds_for": "mark-5-1"}, {"strength": 8}], "8 against 4 2–1 50%", "3 miss 4 hit 5 hit"),
        ([{"odds_for": "mark-5-1"}, {"target": "mark-5-1/ap"}], "4 against 1 4–1 83%", "1 miss 2 hit"),
        ([{"odds_for": "mark-5-1"}, {"target": "mark-5-1/treads"}], "4 strength 1–1 33%", "4 miss 5 hit"),
        ([{"defence": 3}, {"strength": 6}], "6 against 3 2–1 83%", "1 miss 2 disable 3 disable 4 kill"),
        ([{"defence": 3}, {"defence": 4}, {"strength": 1}], "1 against 4", "5 miss 6 miss"),
    ],
)
def test_the_odds_are_at_hand_and_change_nothing(sheets_of, choices, odds, faces):
    device = sheets_of("godzilla", "mark-5")
    revision = device.revision
    text = [device.choose(**choice) for choice in choices][-1]
    assert (odds in text, faces in text, device.panel, device.revision) == (True, True, "odds", revision)


def test_a_face_makes_the_attack_whose_boxes_were_hatched(sheets_of):
    device = sheets_of("godzilla")
    assert (device.panel, len(device.answers()), device.count("godzilla", "at-risk")) == ("idle", 6, 0)
    device.choose(strength=12)
    assert [marks for marks, _ in device.boxes("godzilla")] == ["on"] * 48 + ["on at-risk"] * 12
    assert "48 body 66 energy" in device.roll(5)
    assert (device.panel, device.count("godzilla", "at-risk")) == ("idle", 0)
    assert "36 body 72 energy" in device.roll(6)


def test_a_second_quick_choice_keeps_the_first(sheets_of):
    device = sheets_of("mark-5")
    earlier = device.controls
    device.choose(target="mark-5-1/ap")
    device.controls = earlier
    assert "2 against 1" in device.choose(strength=2)


def test_the_odds_outlast_their_target_and_their_sheet(sheets_of):
    device = sheets_of("godzilla", "mark-1", "mark-3")
    device.choose(odds_for="mark-1-1")
    other = Sheets(device.client, device.game_id)
    other.tap("take_hit", target="mark-1-1/main")
    assert "4 against 1" in device.send()
    other.do("remove_models", models=["mark-1-1"])
    assert "Mark I (" not in device.send().partition("Undo")[0]
    assert device.panel == "idle"


@pytest.mark.parametrize("choices", [{"strength": 0}, {"strength": 1001}, {"defence": -1}, {"count": "2"}])
def test_a_bad_choice_is_refused(sheets_of, choices):
    response = sheets_of("godzilla").post({"set": {"sheets": choices}})
    assert (response.status_code, response.json["code"]) == (422, "bad_request")


def test_a_sheet_is_named_and_removed_from_its_dialog(sheets_of):
    device = sheets_of("godzilla", "mark-5")
    assert device.draft["sheet"] == "mark-5-1"
    assert "<b>Al</b> Move" in device.do("rename", labels={"godzilla": "<b>Al</b>"})
    device.send(set={"dialog": "sheet", "sheet": "godzilla"})
    device.send(**device.offered("remove_models", models=["godzilla"])[0], is_confirmed=True)
    assert re.findall(r'data-sheet="([^"]+)"', device.html) == ["mark-5-1"]


def test_a_monster_from_the_library_is_offered_and_a_long_body_has_larger_boxes(client, service, sheets_of):
    key = own_monster(service, "Colossus", body=1000, body_per_inch=25)
    device = sheets_of()
    popup = client.get(f"/games/{device.game_id}").text.partition('id="add-sheet"')[2]
    assert "Colossus" in Controls(popup).text
    assert "1000 body" in device.tap("add_models", kind=key)
    assert "990 body" in device.tap("set_boxes", left=990)
    assert [left for _, left in device.boxes(key)][-3:] == [981, 999, 1000]


def test_sheets_leave_a_scenarios_phase_and_positions_alone(client, service):
    device = Sheets.at_new_game(client, service)
    before = service.open(device.game_id).state
    device.send(set={"view": "sheets"})
    for command_type, fields in [("take_hit", {"strength": 9}), ("spend_breath", {}), ("heal", {})]:
        text = device.tap(command_type, **fields)
    after = service.open(device.game_id).state
    assert "60 body 54 energy" in text
    assert (after.turn, after.side, after.phase, after.units) == (1, before.side, before.phase, before.units)
    assert after.monsters["godzilla"].at == before.monsters["godzilla"].at is not None


def test_a_card_hatches_what_the_attack_would_take_and_shows_that_it_is_the_target(client, service):
    device = Sheets.at_new_game(client, service)
    device.do("correct_turn", turn=1, side="defenders", phase="fire")
    device.send(set={"picked": ["howitzer-1", "heavy-tank-1"], "target": "godzilla"})
    assert device.count("godzilla", "at-risk") == 10
    assert 'class="record-head" data-tap="godzilla" aria-pressed="true"' in device.html
    assert not device.offered("set_boxes")


def test_a_card_offers_to_heal_as_far_as_his_energy_goes(client, service):
    device = Sheets.at_new_game(client, service, tracking="tally")
    device.do("correct_monster", monster="godzilla", energy=0)
    assert "Heal to 50 Heal some Ledger" in device.do("take_hit", target="godzilla", strength=20)
    assert 'class="heal accent"' in device.html
    device.send(set={"dialog": "heal", "sheet": "godzilla"})
    assert "43 body 7 energy" in device.tap("heal", points=3)


def test_the_menu_adds_a_number_of_any_kind_to_a_side(client, service):
    device = Sheets.at_new_game(client, service, tracking="tally")
    device.send(set={"dialog": "add_models"})
    kinds = [each["do"]["kind"] for each in device.offered("add_models")]
    assert sorted(kinds) == sorted([*RULES.units, *RULES.monsters])
    device.choose(side="godzilla")
    device.choose(count=3)
    device.tap("add_models", kind="gev")
    units = service.open(device.game_id).state.units.values()
    assert [unit.kind for unit in units if unit.side == "godzilla"] == ["gev"] * 3
    assert "sheets" not in device.draft
