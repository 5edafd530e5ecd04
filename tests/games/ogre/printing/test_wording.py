"""Tests that printed pages say what the rules do, and where each rule comes from."""

from dataclasses import replace

import pytest

from assistant.games.ogre.printing import blast_template, record_sheets, reference, scenario_sheet
from assistant.games.ogre.printing.catalogue import PrintJob
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.pdf.pages import Page
from assistant.pdf.print_settings import PrintSettings
from tests.games.ogre.table import Table, godzilla, heavy_tank, mark_5, scenario_data, start_state, superheavy


@pytest.fixture
def words(monkeypatch):
    """Gives a function that returns all the text of a printable's pages, without making a PDF."""
    said, write = [], Page.text

    def text(page, at, text, *style, **options):
        said.append(text)
        return write(page, at, text, *style, **options)

    def words_of(thing, state):
        said.clear()
        thing.document(PrintJob("Game", state, PrintSettings()))
        return " ".join(" ".join(said).split())

    monkeypatch.setattr(Page, "text", text)
    return words_of


def test_changed_figures_are_exact_and_never_called_published(words):
    state = Table().given(heavy_tank("H1")).state
    figures = state.rules.model_dump(by_alias=True)
    figures["monsters"]["godzilla"]["breath_far_range"] = figures["units"]["heavy-tank"]["range"] = 4.25
    figures["blast"]["points_per_roll"] = 4
    state = replace(state, rules=Rulebook.model_validate(figures))
    card, sheet = words(reference, state), words(record_sheets, state)
    assert all("To 4.25″" in text and "Heavy tank 4 4.25″" in text for text in (card, sheet))
    assert "GZ-3 · changed in this game" in card
    assert "House rules of this game: Godzilla: Longest breath range: 4″ → 4.25″" in sheet
    assert "hex game" not in words(blast_template, state)


def test_the_scenario_sheet_has_each_sides_way_in_reinforcements_and_score(words):
    sheet = words(scenario_sheet, start_state(scenario_data("breakthrough")))
    for said in (
        "The budget is 16 armour units.",
        "On any turns, by the south edge:",
        "In each turn, in a town block, idle at first: 3 squads of militia.",
        "For a unit that leaves north, scores 8 up to turn 8, 5 up to turn 10 and 3 later.",
        "A lead of 75 points or more Decisive victory",
    ):
        assert said in sheet
    assert "Verdict hex game" in words(scenario_sheet, start_state(scenario_data("mark-3-attack")))


def test_record_sheets_have_the_score_and_what_is_yet_to_come(words):
    sheets = words(record_sheets, start_state(scenario_data("raid")))
    assert "Raiders 0, Defenders 50." in sheets
    assert "Defenders. By a roll in each turn, by a road in the north: 1: a heavy tank;" in sheets


def test_the_reference_has_only_the_battle_rules_that_the_game_uses(words):
    train, militia = (
        words(reference, start_state(scenario_data(name))) for name in ("train", "breakthrough")
    )
    assert ("Only an X or XX harms a half" in train, "It never groups" in train) == (True, False)
    assert ("Only an X or XX harms a half" in militia, "doubled in overruns.†" in militia) == (False, True)


def test_a_rammed_superheavy_is_not_rolled_for_as_other_vehicles_are(words):
    said = "A rammed superheavy takes a 1-1 attack"
    assert said in words(reference, Table().given(mark_5("O1"), superheavy("S1")).state)
    assert said not in words(reference, Table().given(mark_5("O1"), heavy_tank("H1")).state)


@pytest.mark.parametrize("is_on", [False, True])
def test_what_a_house_rule_switches_is_printed_only_when_it_holds(words, is_on):
    switches = ("blast_harms_scenery", "town_shelters_monster", "monster_hits_groups")
    state = Table().with_house_rules(**dict.fromkeys(switches, is_on)).state
    card, rings = words(reference, state), words(blast_template, state)
    assert ("In a town: 1-1, hit on 6; 2-1, hit on 5–6.†" in card) == is_on
    assert ("may attack a whole group†" in card) == is_on
    assert ("Town block, woods" in rings, "Road, bridge" in rings) == (is_on, is_on)


def test_the_reference_has_what_tokyo_needs(words):
    card = words(reference, start_state(scenario_data()))
    for needed in (
        "Missile tank 3 8″ 2 4″ Light",
        "AP 1 2″ 1",
        "Heavy tank: 2",
        "where D counts as X",
        "1 in woods or town",
        "crater up to 10 turns old",
        "whichever is better",
    ):
        assert needed in card


def test_the_sheets_have_the_points_and_only_this_turns_shots(words):
    table = Table().given(godzilla(wounds={"H1": 8, "": 3}), heavy_tank("H1", fired=1), mark_5("O1"))
    sheet = words(record_sheets, table.state)
    assert "Main 4 6″ 4 8" in sheet
    assert "lost 11 body since his last turn, most to Heavy" in sheet
    assert "has fired" in sheet
    assert "has fired" not in words(record_sheets, table.during("godzilla move").state)


@pytest.mark.parametrize("scenario", ["tokyo", "tokyo-dumb"])
def test_a_dumb_monsters_sheet_has_his_orders(words, scenario):
    sheet = words(record_sheets, start_state(scenario_data(scenario)))
    assert ("If he lost 10 or more body" in sheet) == (scenario == "tokyo-dumb")


def test_the_scenario_sheet_counts_the_force_fielded_and_marks_our_ending(words):
    sheet = words(scenario_sheet, start_state(scenario_data(), budget=120, force={"heavy-tank": 2}))
    assert "it fields 12 points" in sheet
    assert all(said in sheet for said in ("The budget is 120 points", "this game’s budget is 120 points"))
    assert "players end it.†" in sheet
