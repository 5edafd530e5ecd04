"""Tests that names in any script print as typed, and that no figure is cut short or reordered."""

import io
import re
from dataclasses import replace
from unittest.mock import patch

import pytest
from pypdf import PdfReader

from assistant.engine.right_to_left import RightToLeftNames
from assistant.games.ogre.printing import (
    blast_template,
    breath_gauge,
    labels,
    record_sheets,
    reference,
    rulers,
    scenario_sheet,
)
from assistant.games.ogre.printing.catalogue import PrintJob, render_pdf
from assistant.games.ogre.rules.rulebook.stats import Rulebook, standard_rulebook
from assistant.pdf import pages as papers
from assistant.pdf.fonts import font_for
from assistant.pdf.pages import Document
from assistant.pdf.print_settings import PrintSettings
from assistant.pdf.text_layout import fit_text, text_runs, text_width, wrap_text
from tests.games.ogre.printing.pdf_reader import text_of
from tests.games.ogre.table import scenario_data, start_state

FIGURE = r"\d+(?:\.\d+)?(?:″|\scm)?"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["ゴジラ", "哥斯拉", "고질라"])
def test_a_name_borrows_one_of_the_computers_fonts(name):
    if not font_for(name, "plain"):
        pytest.skip("This computer has no such font. Debian's fonts-wqy-microhei will do.")
    data = scenario_data()
    data["sides"][1]["name"] = name
    text = text_of(render_pdf("scenario", PrintJob(name, start_state(data), PrintSettings())))
    assert f"{name} set up" in text
    assert "\ufffd" not in text
    assert text_width(name, 72) == pytest.approx(3, rel=0.1)


@pytest.mark.parametrize("name", ["גודזילה", "غودزيلا الملك", "גדוד 7 הכבד"])
def test_a_right_to_left_name_leaves_the_figures_beside_it_in_order(name):
    runs = text_runs(f"{name} −2 health, 3 × {name}, 60 SP")
    assert [run.text for run in runs] == [name, " −2 health, 3 × ", name, ", 60 SP"]


def test_a_right_to_left_names_own_number_is_drawn_as_part_of_it():
    name = "גודזילה 2"
    document = Document("Report", PrintSettings(typed=RightToLeftNames([name])))
    page = document.page()
    with patch("assistant.pdf.pages.text_runs", wraps=text_runs) as split:
        page.text((1, 1), f"{name} loses 3, and גודזילה 4 more")
    runs = text_runs(*split.call_args.args)
    assert [run.text for run in runs] == [name, " loses 3, and ", "גודזילה", " 4 more"]


def test_joined_letters_are_measured_as_they_are_drawn():
    assert text_width("سسسسسس", 10) < 0.8 * 6 * text_width("س", 10)
    assert text_width("אבג", 10) == pytest.approx(sum(text_width(letter, 10) for letter in "אבג"), rel=0.01)


@pytest.mark.parametrize(
    "text",
    ["20.3\xa0cm + 15.2\xa0cm", "Move 10.25″", "A very long name, 120 of 300 points", "怪獣" * 9 + "101.6″"],
)
def test_no_figure_is_cut_or_broken_however_narrow_its_place(text):
    for width in (0.3, 0.45, 0.6, 0.9, 1.3, 2):
        shown, size = fit_text(text, width, 8)
        assert re.findall(FIGURE, shown) == re.findall(FIGURE, text)
        assert text_width(shown, size) <= width
        assert re.findall(FIGURE, "|".join(wrap_text(text, width, 8))) == re.findall(FIGURE, text)


@pytest.mark.parametrize("paper", [PrintSettings("a4", "cm"), PrintSettings("letter", "in")])
def test_every_kind_of_unit_prints_whole_and_large_enough_to_read(paper, monkeypatch):
    kinds = standard_rulebook().units
    state = start_state(scenario_data(), force=dict.fromkeys(kinds, 1), deployment="none", anyway=True)
    figures = state.rules.model_dump(by_alias=True)
    figures["units"]["gev"] |= {"move": 40.25, "second_move": 40.25, "range": 100.25}
    job, spoilt = PrintJob("Game", replace(state, rules=Rulebook.model_validate(figures)), paper), []

    def watched(text, width, size, face):
        shown, shrunk = fit_text(text, width, size, face)
        if re.search(r"\d", text) and (shown.count("…") > text.count("…") or shrunk < min(size, 4.5)):
            spoilt.append((shown, shrunk))
        return shown, shrunk

    monkeypatch.setattr(papers, "fit_text", watched)
    for thing in (record_sheets, scenario_sheet, labels, reference, rulers, breath_gauge, blast_template):
        thing.document(job)
    assert spoilt == []


def test_a_viewer_is_asked_not_to_scale():
    document = Document("Rulers", PrintSettings())
    document.page("Rulers")
    reader = PdfReader(io.BytesIO(document.to_bytes()))
    assert reader.viewer_preferences.print_scaling == "/None"
    assert reader.metadata.title == "Rulers"
