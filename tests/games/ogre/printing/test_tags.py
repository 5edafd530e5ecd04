"""Tests that the cards and markers in the PDF are what `print tags --json` says that they are."""

import json
import math
from dataclasses import replace

import pytest
import shapely

from assistant.games.ogre.printing.catalogue import PrintJob, render_pdf
from assistant.games.ogre.printing.tag_list import tag_list, untagged_note
from assistant.games.ogre.rules.board.tags import board_markers
from assistant.pdf.print_settings import PrintSettings
from tests.games.ogre.printing.pdf_reader import read, text_of
from tests.games.ogre.printing.test_requests import downloaded, run
from tests.games.ogre.table import Table, scenario_data, start_state


def cells_drawn(path):
    """Reads a path as the eight rows of a tag, filled by the rule that a PDF uses."""
    (left, top, *_), cell = path.bounds, path.size[0] / 8
    ends = zip(path.starts, [*path.starts[1:], None], strict=True)
    rings = [shapely.Polygon(path.points[start:end]) for start, end in ends]

    def is_black(x, y):
        return (
            sum(1 if ring.exterior.is_ccw else -1 for ring in rings if shapely.contains_xy(ring, x, y)) != 0
        )

    return tuple(
        "".join("10"[is_black(left + (x + 0.5) * cell, top + (y + 0.5) * cell)] for x in range(8))
        for y in range(8)
    )


def tags_drawn(pdf):
    """Finds each tag's page and path by its cells. Only a tag is one square path with holes."""
    found = [
        (cells_drawn(path), (sheet, path))
        for sheet in read(pdf)
        for path in sheet.paths
        if path.starts[1:] and math.isclose(*path.size, abs_tol=1e-4) and path.size[0] > 0.7
    ]
    assert len(dict(found)) == len(found)
    return dict(found)


def check_against(pdf, tags, bounds):
    drawn = tags_drawn(pdf)
    assert drawn.keys() == {tuple(tag["cells"]) for tag in tags}
    assert len(drawn) == len(tags)
    edges = {marker.at: marker.edges for marker in board_markers(bounds)}
    for tag in tags:
        sheet, path = drawn[tuple(tag["cells"])]
        x, y = path.centre
        assert path.size == pytest.approx((tag["size"],) * 2, abs=1e-4)
        margin = shapely.box(*path.bounds).buffer(tag["size"] / 8 - 1e-3, join_style="mitre")
        (card,) = [
            each for each in sheet.paths if each is not path and margin.intersects(shapely.box(*each.bounds))
        ]
        left, top, right, bottom = card.bounds
        assert shapely.box(*card.bounds).contains(margin)
        assert shapely.box(0.499, 0.999, sheet.width - 0.499, sheet.height - 0.9).contains(
            shapely.box(*card.bounds)
        )
        if "model" in tag:
            assert tag.keys() == {"cells", "size", "model", "offset"}
            point = (x + tag["offset"][0], y + tag["offset"][1])
            rings = [each for each in sheet.paths if each.is_curved and math.dist(each.centre, point) < 1e-3]
            assert [ring.size for ring in rings] == [pytest.approx((0.09, 0.09), abs=1e-3)]
        else:
            assert tag.keys() == {"cells", "size", "at"}
            at, to_cut = (
                tuple(tag["at"]),
                {"north": y - top, "east": right - x, "south": bottom - y, "west": x - left},
            )
            for edge in edges[at]:
                assert to_cut[edge] == pytest.approx(bounds.depth(edge, at), abs=1e-3)


@pytest.mark.parametrize(("scenario", "paper"), [("tokyo", "letter"), ("open-table", "a4")])
def test_the_pdf_has_the_cells_sizes_and_offsets_of_the_json(scenario, paper, tmp_path):
    result = run("tags", "--scenario", scenario, "-o", tmp_path / "tags.pdf", "--paper", paper, "--json")
    answer, state = json.loads(result.stdout), start_state(scenario_data(scenario))
    assert (result.exit_code, list(answer), result.stderr) == (0, ["tags"], "")
    standing = [key for key, model in state.models.items() if state.is_present(model)]
    assert [tag["model"] for tag in answer["tags"] if "model" in tag] == standing
    check_against((tmp_path / "tags.pdf").read_bytes(), answer["tags"], state.bounds)


def test_odd_models_on_odd_cards_fit_the_page():
    table = Table(start_state(scenario_data(), force={"gev": 3, "mark-6": 1}, deployment="none", anyway=True))
    huge = table.state.rules.monsters["godzilla"].model_dump(mode="json")
    table.do(
        "add_models", kind="huge", figures=huge | {"name": "Huge", "outline": [[-8, -8], [8, -8], [0, 12]]}
    )
    table.do("assign_card", model="gev-1", card="godzilla-1").do("assign_card", model="gev-2", card=None)
    pdf = render_pdf("tags", PrintJob("Game", table.state, PrintSettings()))
    check_against(pdf, tag_list(table.state), table.state.bounds)
    for words in (
        "There is no card for GEV 2.",
        "Huge Spare 94",
        "Blue GEV 3",
        "Black mark 24″ from the west",
    ):
        assert words in text_of(pdf)


def test_a_game_with_too_many_models_says_so():
    state = start_state(scenario_data(), force={"gev": 600}, deployment="none", anyway=True)
    assert untagged_note(state) == "There is no card for 100 models. Place those on the map by hand."
    assert untagged_note(replace(state, units={})) == ""


@pytest.mark.long
def test_the_print_page_offers_a_games_cards_and_the_rest_of_its_armys(client, service):
    game = service.create("tokyo", "Game")
    assert "/print/tags.pdf" in client.get("/print").text
    own, extra = (
        downloaded(client, f"/games/{game.id}/print/{what}.pdf").data for what in ("tags", "extras")
    )
    assert "Blue Infantry 8" in text_of(own)
    assert "Blue Infantry 9" in read(extra)[0].text
    assert len(tags_drawn(own).keys() | tags_drawn(extra).keys()) == 8 + 1 + 179 + 7
