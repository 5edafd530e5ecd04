import math
import re
from dataclasses import replace

import pytest

from assistant.games.ogre.printing import blast_template, breath_gauge
from assistant.games.ogre.printing.catalogue import PrintJob, render_pdf
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.pdf.print_settings import PrintSettings
from assistant.pdf.true_scale import MARK
from tests.games.ogre.printing.pdf_reader import read
from tests.games.ogre.table import Table, heavy_tank, howitzer

TOLERANCE = 0.02


def with_figures(rings=None, **godzilla):
    state = Table().given(heavy_tank("H1"), howitzer("HW1")).state
    figures = state.rules.model_dump(by_alias=True)
    figures["blast"]["rings"] = rings or figures["blast"]["rings"]
    figures["monsters"]["godzilla"] |= godzilla
    return replace(state, rules=Rulebook.model_validate(figures))


def has_bar(sheet, length):
    return any(path.size == pytest.approx((length, 0.07), abs=0.002) for path in sheet.paths)


def joined(sheets):
    """Gives each tile with the offset that lines its marks up with its neighbours'."""
    for sheet in sheets:
        if name := re.search(r"Tile ([A-Z])(\d+)", sheet.text):
            round_marks = (p for p in sheet.paths if p.is_curved and abs(p.size[0] - 2 * MARK) < 0.001)
            xs, ys = zip(*(mark.centre for mark in round_marks), strict=True)
            column, row = ord(name[1]) - ord("A"), int(name[2]) - 1
            yield sheet, (column * (max(xs) - min(xs)) - min(xs), row * (max(ys) - min(ys)) - min(ys))


@pytest.mark.parametrize(
    ("size", "rings"), [("letter", (1, 3, 5, 7, 9, 11, 13)), ("a4", (1.25, 2.5, 4, 5, 6.75, 8, 9.5))]
)
def test_the_joined_tiles_have_whole_rings_of_the_right_size(size, rings):
    sheets = read(render_pdf("template", PrintJob("Game", with_figures(rings), PrintSettings(size))))
    centres, windows = [], []
    for sheet, (right, down) in joined(sheets):
        circles = [
            path for path in sheet.paths if path.is_curved and path.weight == blast_template.RING.weight
        ]
        for circle, radius in zip(circles, rings, strict=True):
            reaches = [math.dist(point, circle.centre) for point in circle.points]
            assert reaches == pytest.approx([radius] * len(reaches), abs=TOLERANCE)
            centres.append((circle.centre[0] + right, circle.centre[1] + down))
        west, north, east, south = circles[0].clip
        assert min(west, north, sheet.width - east, sheet.height - south) >= 0.49
        windows.append((west + right, north + down, east + right, south + down))
    assert len(windows) == len(sheets) - 1 > 1
    assert max(math.dist(centre, centres[0]) for centre in centres) < TOLERANCE
    for radius in rings:
        for turn in map(math.radians, range(360)):
            x, y = centres[0][0] + radius * math.cos(turn), centres[0][1] + radius * math.sin(turn)
            assert any(west <= x <= east and north <= y <= south for west, north, east, south in windows)
    assert all(has_bar(sheet, 1) for sheet in sheets)
    paper = {"letter": (8.5, 11), "a4": (8.268, 11.693)}[size]
    assert (sheets[0].width, sheets[0].height) == pytest.approx(paper, abs=0.001)


def test_huge_rings_are_printed_as_a_strip():
    state = with_figures((1, 3, 5, 7, 9, 11, 240))
    assert (
        len(blast_template.document(PrintJob("Game", state, PrintSettings())).pages)
        <= blast_template.MAX_TILES
    )


def test_the_gauge_has_the_games_own_ranges():
    state = with_figures(breath_range=2.5, breath_far_range=4.25)
    (sheet,) = read(render_pdf("gauge", PrintJob("Game", state, PrintSettings("a4"))))
    fans = [path for path in sheet.paths if len(path.points) > 50]
    for fan, radius in zip(fans, (4.25, 2.5), strict=True):
        point = max(fan.points, key=lambda corner: corner[1])
        reaches = [math.dist(point, corner) for corner in fan.points if corner != point]
        assert reaches == pytest.approx([radius] * len(reaches), abs=TOLERANCE)
    assert has_bar(sheet, 1)
    assert "4.25″" in sheet.text


@pytest.mark.parametrize(("far", "pages"), [(9, 1), (14, 2)])
def test_a_gauge_is_tiled_only_if_it_must_be(far, pages):
    assert (
        len(
            breath_gauge.document(PrintJob("Game", with_figures(breath_far_range=far), PrintSettings())).pages
        )
        == pages
    )


@pytest.mark.parametrize("unit", ["in", "cm"])
def test_rulers_are_as_long_as_their_ranges(unit):
    (sheet,) = read(render_pdf("rulers", PrintJob("Game", with_figures(), PrintSettings("letter", unit))))
    pieces = [path.size[0] for path in sheet.paths if path.weight == 0.8 and path.size[1] > 0.5]
    breath, heavy, intercept, howitzer, blast = [4], [4], [8], [9, 7], [9, 4]
    assert pieces == pytest.approx(breath + heavy + intercept + howitzer + blast, abs=TOLERANCE)
    ticks = next(path for path in sheet.paths if path.weight == 0.5).points[::2]
    assert ticks[4][0] - ticks[0][0] == pytest.approx({"in": 1, "cm": 2 / 2.54}[unit], abs=0.002)
    assert has_bar(sheet, 1)
