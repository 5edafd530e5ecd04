"""Tests the silhouettes, and the sides' colours and marks."""

import re
from functools import cache
from itertools import combinations

import numpy as np
import pytest
import shapely

from assistant.games.ogre import INFO
from assistant.games.ogre.pictures import picture_of, picture_of_kind
from assistant.games.ogre.printing.silhouettes import HEIGHT, WIDTH, shapes
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.side_colours import ARMY_COLOURS, MONSTER_COLOURS, side_colour, side_mark
from tests.games.ogre.table import SCENARIOS, Table, heavy_tank, mark_5, scenario_data, start_state

RULES = standard_rulebook()


@cache
def pixels(picture):
    """Finds which pixels a silhouette covers when it is 40 wide."""
    x, y = np.meshgrid((np.arange(40) + 0.5) * 1.6, (np.arange(25) + 0.5) * 1.6)
    rings = map(shapely.Polygon, shapes()[picture].to_polygons())
    return sum(shapely.contains_xy(ring, x, y) * (1 if ring.exterior.is_ccw else -1) for ring in rings) != 0


def test_every_shipped_kind_has_its_own_picture():
    kinds = [*RULES.units, *RULES.monsters]
    pictures = {picture_of_kind(RULES, kind) for kind in kinds}
    assert len(pictures) == len(kinds)
    others = {"monster", "ogre", "reactor", "structure", "town", "bridge", "woods", "road"}
    assert set(shapes()) - others == pictures
    assert others <= set(shapes())


def test_no_two_pictures_are_alike_at_40_pixels():
    alike = [
        (one, other) for one, other in combinations(shapes(), 2) if (pixels(one) ^ pixels(other)).sum() < 40
    ]
    assert alike == []


def test_every_picture_is_inside_its_box():
    for picture, path in shapes().items():
        box = path.get_extents()
        assert 0 <= box.x0 < box.x1 <= WIDTH, picture
        assert 0 <= box.y0 < box.y1 <= HEIGHT, picture


@pytest.mark.parametrize(
    "growing",
    [
        ("light-tank", "heavy-tank", "superheavy"),
        ("light-gev", "gev", "gev-pc"),
        ("mark-1", "mark-2", "mark-3", "mark-3b", "mark-5", "mark-6"),
    ],
)
def test_a_larger_kind_is_drawn_larger(growing):
    assert tuple(sorted(growing, key=lambda picture: pixels(picture).sum())) == growing


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_everything_in_a_scenario_has_a_picture_and_each_side_its_own_colour(scenario):
    state = start_state(scenario_data(scenario), deployment="none")
    assert {picture_of(state, thing) for thing in (*state.models, *state.ground.outlines)} <= set(shapes())
    assert len({side_colour(state, side) for side in state.scenario.teams}) == len(state.scenario.sides)


def test_parts_and_buildings():
    state = Table().given(mark_5("O1")).state
    things = ("O1/treads", "reactor", "block-B2", "godzilla")
    assert [picture_of(state, thing) for thing in things] == ["mark-5", "reactor", "town", "godzilla"]


@pytest.mark.parametrize("kind", ["mothra", "ninja", "reactor"])
def test_a_players_monster_gets_the_general_picture_whatever_its_id(kind):
    table = Table()
    table.do("add_models", kind=kind, figures=RULES.monsters["karakuri"].model_dump(mode="json"))
    assert picture_of(table.state, [*table.state.monsters][-1]) == "monster"


def test_marks_appear_only_when_two_sides_have_units():
    def signs(state):
        return [(side_colour(state, side), side_mark(state, side)) for side in ("godzilla", "defenders")]

    table = Table().given(heavy_tank("H1"))
    assert signs(table.state) == [("green", ""), ("blue", "")]
    assert signs(table.given(heavy_tank("H2", side="godzilla")).state) == [("red", "■"), ("blue", "▲")]


def test_an_ogres_sheet_keeps_its_colour_when_a_monster_is_added():
    table = Table(start_state(scenario_data("record-sheets")))
    table.do("add_models", kind="mark-5")
    assert side_colour(table.state, "army") == "red"
    table.do("add_models", kind="godzilla")
    assert [side_colour(table.state, side) for side in ("monsters", "army")] == ["green", "red"]


def test_white_reads_on_every_colour():
    styles = (INFO.static_folder / "silhouettes.css").read_text(encoding="utf-8")
    colours = dict(re.findall(r"\.colour-(\w+) \{\s+--side: #(\w{6});", styles))
    assert set(colours) == {*MONSTER_COLOURS, *ARMY_COLOURS, "grey", "yellow"}
    for name, code in colours.items():
        shares = (value / 255 for value in bytes.fromhex(code))
        linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares]
        assert 1.05 / (np.dot(linear, (0.2126, 0.7152, 0.0722)) + 0.05) >= 4.5, name
