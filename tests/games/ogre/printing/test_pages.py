from dataclasses import replace
from itertools import combinations, groupby

import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from assistant.games.ogre.printing import (
    breath_gauge,
    labels,
    record_sheets,
    reference,
    rulers,
    scenario_sheet,
    tags,
)
from assistant.games.ogre.printing.catalogue import PrintJob, pdf_of_new_game, render_pdf
from assistant.games.ogre.printing.silhouettes import shapes
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.state import Crater
from assistant.pdf.fonts import OWN_FONTS
from assistant.pdf.pages import Document, Page
from assistant.pdf.print_settings import PrintSettings
from assistant.pdf.text_layout import fit_text, text_width, wrap_text
from tests.games.ogre.printing.pdf_reader import read, text_of
from tests.games.ogre.table import (
    GAME,
    SCENARIOS,
    Table,
    godzilla,
    heavy_tank,
    infantry,
    mark_5,
    scenario_data,
    start_state,
)

TYPED = "Café Ñu $x_1$ 5% \\frac office"


@pytest.fixture
def written(monkeypatch):
    """Records each horizontal line of text that is drawn: its page, its ends, its height and its words."""
    lines, write = [], Page.text

    def text(page, at, text, *style, **options):
        width = write(page, at, text, *style, **options)
        left = at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[options.get("align", "left")]
        if width and not options.get("angle"):
            lines.append((page, left, left + width, at[1], text))
        return width

    monkeypatch.setattr(Page, "text", text)
    return lines


def outside(lines):
    return [
        text
        for page, left, right, y, text in lines
        if left < 0.49 or right > page.width - 0.49 or not 0.5 < y < page.height - 0.65
    ]


def overlapping(lines):
    rows = groupby(sorted(lines, key=lambda line: (id(line[0]), line[3])), lambda line: (line[0], line[3]))
    pairs = (pair for _, row in rows for pair in combinations(row, 2))
    return [(one[4], other[4]) for one, other in pairs if one[1] < other[2] and other[1] < one[2]]


def test_names_print_as_typed():
    data = scenario_data()
    data["sides"][1]["name"] = TYPED
    state = start_state(data, force={}, deployment="none").with_model(heavy_tank("É_$1$ 6″"))
    text = text_of(render_pdf("sheets", PrintJob(f"Game of {TYPED}", state, PrintSettings("a4", "cm"))))
    assert f"Game of {TYPED}" in text
    assert f"{TYPED} Turn 1" in text
    assert "É_$1$ 6″ Heavy tank 4 10.2" in text


@pytest.mark.filterwarnings("error")
def test_a_character_that_every_font_lacks_is_marked():
    document = Document("ゴジラ\ud800\x00", PrintSettings())
    page = document.page("A \U0009fff0\u202e\x00\n\U0010ffff Ze\u0301")
    page.paragraph((1, 2), "\ud800 שלום مرحبا 😀 🦖\ufe0f \u0301 end", 5)
    text = text_of(document.to_bytes())
    assert "A � � Zé" in text
    assert "end" in text


def test_widths_are_those_that_matplotlib_draws():
    for face in ("plain", "bold"):
        drawn, *_ = text_to_path.get_text_width_height_descent(
            TYPED, FontProperties(fname=OWN_FONTS[face], size=10), False
        )
        assert text_width(TYPED, 10, face) == pytest.approx(drawn / 72, rel=0.02)


def test_long_text_is_shrunk_shortened_or_wrapped():
    assert fit_text("Superheavy", 0.7, 10)[0] == "Superheavy"
    text, size = fit_text("W" * 80 + " 12", 1.5, 10)
    assert text.endswith("…W 12")
    assert text_width(text, size) <= 1.5
    lines = wrap_text(f"one {'W' * 40} two", 1, 10)
    assert "".join(lines).replace(" ", "") == f"one{'W' * 40}two"
    assert max(text_width(line, 10) for line in lines) <= 1


def test_sheets_hold_what_is_needed_to_play_on():
    table = Table().given(
        godzilla(body=37, energy=14, at=(20, 30), is_down=True),
        heavy_tank("H1", at=(12.5, 9), disabled_until="turn_after_next"),
        heavy_tank("H2", at=(5, 5), status="destroyed"),
        infantry("I1", squads=2, at=(20, 31)),
        mark_5("O1", treads=33, at=(40, 20)),
        during="godzilla move",
        turn=7,
        ruins={"block-B2": "rubble", "block-C1": "damaged"},
        structure_points={"reactor": 44},
        craters=(Crater(5, (30, 18)),),
    )
    table.do("overrun", movers=["godzilla"], holders=["I1"])
    text = text_of(render_pdf("sheets", PrintJob("Game", table.state, PrintSettings())))
    for words in (
        "Turn, of 40 7 Side Godzilla Phase Move",
        "Reactor 60 SP 44 SP",
        "Rubble 2b Damaged 3a Craters turn 5 at 30″, 18″",
        "Round 1, the holders to fire. Movers: Godzilla.",
        "Body 37 Energy 14 Move 4″ From the west 20″ From the north 30″",
        "Knocked down",
        "Treads 33 Move 4″",
        "H1 Heavy tank 4 4″ 3 6″ 6 12.5″ 9″ misses its next turn",
        "H2 Heavy tank 4 4″ 3 6″ 6 destroyed",
        "I1 Infantry × 2 2 2″ 2",
    ):
        assert words in text


def test_the_reference_has_the_games_own_rules_and_marks_them():
    state = Table().given(heavy_tank("H1")).with_house_rules(spillover_radius=1.5).state
    (sheet,) = read(render_pdf("reference", PrintJob("Game", state, PrintSettings())))
    for words in ("within 1.5″†", "Combat ★", "Spillover reaches: 1″ → 1.5″"):
        assert words in sheet.text
    assert "Overruns ★" not in sheet.text


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_scenario_fits_its_pages(scenario, written):
    paper = (PrintSettings("letter", "cm"), PrintSettings("a4"))[SCENARIOS.index(scenario) % 2]
    job = PrintJob("Game", start_state(scenario_data(scenario)), paper)
    for thing in (record_sheets, scenario_sheet, labels, tags, rulers):
        thing.document(job)
    assert len(reference.document(job).pages) == 1
    assert outside(written) == []
    assert paper.unit == "in" or [text for *_, text in written if "″" in text] == []


def test_blank_sheets_include_an_ogre_that_comes_later():
    scenario = GAME.read_scenario(scenario_data("ceasefire-collapse"))
    pages = read(pdf_of_new_game("sheets", scenario, PrintSettings(), is_blank=True))
    assert sum("Mark III" in page.text for page in pages) == 2


@pytest.mark.long
def test_long_names_and_600_models_fit(written):
    data, long = scenario_data(), "Wmw" * 26
    data["title"] = data["sides"][1]["name"] = data["board"]["structures"][0]["name"] = long
    state = start_state(data, force={"heavy-tank": 590, "mark-5": 10}, deployment="none", anyway=True)
    figures = state.rules.model_dump(by_alias=True)
    figures["monsters"]["godzilla"] |= {"name": long, "body": 400, "body_per_inch": 10}
    figures["units"]["heavy-tank"] |= {"name": long, "word": long[:24]}
    units = {key: replace(unit, label=f"WWWWWWWW{n:04}") for n, (key, unit) in enumerate(state.units.items())}
    job = PrintJob(
        long, replace(state, rules=Rulebook.model_validate(figures), units=units), PrintSettings("a4")
    )
    for thing in (record_sheets, labels, tags, scenario_sheet, reference, rulers, breath_gauge):
        written.clear()
        thing.document(job)
        assert (outside(written), overlapping(written)) == ([], [])
        if thing in (record_sheets, labels):
            assert {text[:12] for *_, text in written} >= {unit.label for unit in units.values()}


def test_tokyos_scenario_sheet_fits_one_page_of_a4():
    job = PrintJob("Game", start_state(scenario_data(), deployment="none"), PrintSettings("a4"))
    assert len(scenario_sheet.document(job).pages) == 1


@pytest.mark.parametrize("what", ["sheets", "scenario", "reference", "labels"])
def test_a_unit_is_printed_with_its_silhouette(what):
    state = start_state(scenario_data(), force={"howitzer": 1}, deployment="none")
    sheets = read(render_pdf(what, PrintJob("Game", state, PrintSettings())))
    left, top, right, bottom = shapes()["howitzer"].get_extents().extents
    corners = len(shapes()["howitzer"].to_polygons(closed_only=False)[0])
    sizes = [path.size for sheet in sheets for path in sheet.paths if len(path.points) >= corners]
    assert pytest.approx((right - left) / (bottom - top), abs=0.002) in [
        width / height for width, height in sizes
    ]


def test_a_shortened_label_keeps_its_number():
    assert fit_text("WWWWWWWW0599", 0.54, 8, "bold")[0].endswith("599")
