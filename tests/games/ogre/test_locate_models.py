"""Tests finding models from their tags. Most cases give the tags' corners directly, with no picture."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from assistant.cli import main
from assistant.games.ogre.locate_models import locate_models
from assistant.games.ogre.rules.board.tags import model_tags
from assistant.photos.measure_tag import SeenTag
from assistant.photos.read_tags import PhotoTags, read_tags
from tests.games.ogre.printing.printed_faces import printed_faces
from tests.games.ogre.table import plain_board, scenario_data, start_state
from tests.games.ogre.tag_trials import errors_of, random_lens, random_table, scatter
from tests.games.ogre.tagged_table import photo_of, table_of
from tests.photos.camera import file_of
from tests.photos.render import Card, Lens, Light, render, tags_seen

TOKYO = start_state(scenario_data())
TAGS = model_tags(TOKYO)
POSES = scatter(TOKYO, np.random.default_rng(1))
TABLE = table_of(TOKYO, POSES)
WHOLE, WEST, EAST = (0, 0, 48, 48), (0, 0, 32, 48), (16, 0, 48, 48)
ARM = Lens((20, 58, 40), (24, 29), barrel=0.05).framing(-4, -4, 52, 52)
NORTH_WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST = range(4)
GEV = TAGS["gev-1"].number


def locate(*tables, state=TOKYO):
    return locate_models(state, [tags_seen(table, ARM, seed) for seed, table in enumerate(tables)])


def changed(table, numbers, **fields):
    """Changes some cards. A field's value is a function of the card."""
    cards = [
        replace(card, **{name: value(card) for name, value in fields.items()})
        if card.number in numbers
        else card
        for card in table.cards
    ]
    return replace(table, cards=cards)


def shifted(table, numbers, *by):
    return changed(table, numbers, at=lambda card: tuple(np.add(card.at, by)))


def with_markers(table, *numbers):
    return replace(table, cards=[card for card in table.cards if card.size < 2 or card.number in numbers])


def check(located, poses=POSES, within=0.15, but=(), degrees=2):
    errors = errors_of(located, poses)
    assert errors.keys() == poses.keys() - set(but)
    assert max(errors.values()) < within
    assert np.mean([error <= located.models[model].doubt for model, error in errors.items()]) >= 0.95
    for model, seen in located.models.items():
        assert abs(math.remainder(seen.facing - poses[model][1], 360)) < degrees


@pytest.mark.parametrize("name", ["tokyo", "monster-hunt", "open-table"])
@pytest.mark.parametrize("seed", range(4))
def test_any_camera_places_every_model_on_hills_of_any_height(name, seed):
    state, chance = start_state(scenario_data(name)), np.random.default_rng(seed)
    poses = scatter(state, chance)
    lens = random_lens(chance, (0, 0, state.bounds.width, state.bounds.height), seed % 2)
    located = locate_models(state, [tags_seen(random_table(state, poses, chance), lens)])
    check(located, poses, 0.2)
    assert (located.missing, located.problems, located.warnings) == ([], [None], [])


def test_the_table_may_lie_flat_or_have_hills_that_the_scenario_lacks():
    check(locate(table_of(TOKYO, POSES, level_height=0)))
    check(locate(TABLE, state=start_state(plain_board(terrain=[]))))


@pytest.mark.parametrize("scale", [0.94, 1.006, 1.03])
def test_the_printer_may_have_scaled_everything_or_only_the_models_cards(scale):
    table = table_of(TOKYO, POSES, scale=scale)
    check(locate(table))
    check(locate(changed(table, range(8), scale=lambda _: 1)))


@pytest.mark.parametrize("seed", range(4))
def test_cards_on_slopes_are_placed_well_or_not_at_all(seed):
    chance = np.random.default_rng(seed)
    sloping = [tag.number for tag in TAGS.values() if tag.size < 1][::3]
    table = changed(
        TABLE,
        sloping,
        tilt=lambda _: chance.normal(0, 8, 2),
        at=lambda card: (*card.at[:2], chance.uniform(0, 2)),
    )
    located = locate_models(TOKYO, [tags_seen(table, random_lens(chance, WHOLE, seed % 2))])
    check(located, within=0.5, but=located.refused, degrees=10)
    assert {TAGS[model].number for model in located.refused} < set(sloping)


def test_a_moved_marker_is_named_and_does_not_bend_the_board():
    for table in (TABLE, with_markers(TABLE, *range(4))):
        for inches in (0.6, 3):
            located = locate(shifted(table, [NORTH_EAST], -inches, 0, 0))
            check(located)
            assert ["North-east corner" in warning for warning in located.warnings] == [True]


def test_a_marker_may_be_turned_and_two_may_be_swapped_if_others_outvote_them():
    check(locate(changed(TABLE, [NORTH_WEST], facing=lambda _: 90)))
    swapped = changed(TABLE, [NORTH_WEST, SOUTH_EAST], number=lambda card: SOUTH_EAST - card.number)
    check(located := locate(swapped))
    assert len(located.warnings) == 2
    for few in (range(4), [NORTH_WEST, SOUTH_EAST]):
        located = locate(with_markers(swapped, *few))
        assert (located.models, "Check that each lies" in located.problems[0]) == ({}, True)


def test_two_markers_are_enough_unless_they_disagree():
    pair = with_markers(TABLE, NORTH_WEST, SOUTH_EAST)
    check(located := locate(pair))
    assert "only two markers" in located.warnings[0]
    assert "get a third marker in" in locate(shifted(pair, [NORTH_WEST], 0.6, 0.6, 0)).problems[0]


def test_three_markers_cannot_say_which_was_moved():
    assert locate(shifted(with_markers(TABLE, *range(3)), [NORTH_WEST], 1, 0, 0)).models == {}


def test_a_photo_that_cannot_be_placed_says_what_to_do_and_spoils_no_other():
    located = locate(with_markers(TABLE, SOUTH_WEST))
    assert (located.models, located.refused) == ({}, {})
    assert set(located.missing) == POSES.keys()
    assert located.problems[0].startswith("Get two corner markers in")
    check(located := locate(replace(TABLE, cards=[]), TABLE))
    assert (located.problems[0][:7], located.problems[1]) == ("No tags", None)


def test_a_board_of_another_size_is_refused():
    data = scenario_data()
    larger = start_state(data | {"board": data["board"] | {"width": 60, "height": 60}})
    assert "the right size" in locate(TABLE, state=larger).problems[0]


def test_photos_of_parts_are_joined_by_the_models_that_they_share():
    chance = np.random.default_rng(2)
    for markers in ((NORTH_WEST, SOUTH_EAST), (NORTH_WEST, SOUTH_WEST, 4)):
        table = with_markers(TABLE, *markers)
        photos = [tags_seen(table, random_lens(chance, part, False)) for part in (EAST, WEST)]
        photos[0] = replace(
            photos[0], tags=tuple(tag for tag in photos[0].tags if tag.number > 7 or tag.number == SOUTH_EAST)
        )
        photos[1] = replace(photos[1], tags=tuple(tag for tag in photos[1].tags if tag.number != SOUTH_EAST))
        check(located := locate_models(TOKYO, photos))
        assert located.problems == [None, None]


def test_a_tag_seen_twice_is_refused():
    located = locate(replace(TABLE, cards=[*TABLE.cards, Card(GEV, 0.8, (24, 24, 0))]))
    check(located, but=["gev-1"])
    assert (located.refused, located.missing) == ({"gev-1": "twice"}, ["gev-1"])


@pytest.mark.parametrize("inches", [0.6, 5])
def test_a_model_moved_between_photos_is_refused(inches):
    located = locate(TABLE, shifted(TABLE, [GEV], inches, 0, 0))
    check(located, but=["gev-1"])
    assert located.refused == {"gev-1": "twice"}


def test_a_model_off_the_board_is_refused_but_a_tag_may_hang_over():
    poses = POSES | {"gev-1": ((20, -0.6), 0), "gev-2": ((30, -0.1), 0), "godzilla": ((10, 1), 180)}
    located = locate(table_of(TOKYO, poses))
    check(located, poses, but=["gev-1"])
    assert (located.refused, located.models["gev-2"].at[1]) == ({"gev-1": "off_board"}, 0)


def test_a_tag_of_the_wrong_size_or_roughly_read_is_doubtful_and_a_strangers_is_ignored():
    stranger = Card(586, 0.8, (24, 24, 0))
    photo = tags_seen(changed(replace(TABLE, cards=[*TABLE.cards, stranger]), [GEV], size=lambda _: 0.6), ARM)
    rough, unclear = TAGS["gev-2"].number, TAGS["gev-3"].number
    tags = [replace(tag, covariance=np.eye(8) * 9) if tag.number == rough else tag for tag in photo.tags]
    photo = PhotoTags(photo.size, tuple(tag for tag in tags if tag.number != unclear), (unclear,))
    located = locate_models(TOKYO, [photo])
    check(located, but=located.refused)
    assert located.refused == dict.fromkeys(["gev-1", "gev-2", "gev-3"], "doubtful")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(6))
def test_tags_that_lie_on_no_table_place_nothing(seed):
    chance, square = np.random.default_rng(seed), np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    tags = [
        SeenTag(
            number,
            square @ (np.eye(2) + chance.normal(0, 0.3, (2, 2))) * chance.uniform(10, 300)
            + chance.uniform(0, 2500, 2),
            np.eye(8) / 400,
        )
        for number in [*range(2 + seed), GEV]
    ]
    located = locate_models(TOKYO, [PhotoTags((4032, 3024), tuple(tags))])
    assert (located.models, bool(located.problems[0])) == ({}, True)


def test_the_printed_cards_are_read_in_a_slanted_photo_that_is_upside_down():
    state, chance = start_state(scenario_data("duel-redux")), np.random.default_rng(3)
    poses, faces = scatter(state, chance), printed_faces(state)
    table = changed(table_of(state, poses), faces, face=lambda card: faces[card.number])
    lens = Lens((18, 36, 36), (18, 17), (1800, 1400), roll=180, barrel=0.05).framing(0, 0, 36, 30)
    picture, _ = render(table, lens, Light(noise=3, glare=0.4))
    check(locate_models(state, [read_tags(file_of(picture, quality=90))]), poses)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    poses = {"godzilla": ((20, 20), 90), "gev-1": ((30.5, 8), 200), "gev-2": ((5, 48.8), 180)}
    (folder / "table.jpg").write_bytes(photo_of(TOKYO, poses))
    Image.new("RGB", (200, 200)).save(folder / "dark.png")
    (folder / "notes.jpg").write_text("words")
    return folder


@pytest.fixture
def run(folder, monkeypatch):
    monkeypatch.chdir(folder)
    return lambda words: CliRunner().invoke(main, ["locate", *words.split()])


def test_the_command_prints_json_and_keeps_its_remarks_apart(run):
    result = run("dark.png table.jpg --scenario tokyo --json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, list(answer)) == (0, ["models", "missing"])
    assert answer["models"]["godzilla"] == {
        "at": pytest.approx([20, 20], abs=0.1),
        "facing": pytest.approx(90, abs=1),
        "doubt": pytest.approx(0.15, abs=0.1),
    }
    assert set(answer["missing"]) == TAGS.keys() - {"godzilla", "gev-1"}
    assert result.stderr.startswith("dark.png: No tags")
    assert "gev-2 is left out, as it is off the board." in result.stderr


def test_the_command_prints_a_table(run):
    lines = run("table.jpg").stdout.splitlines()
    assert lines[0].split() == ["Model", "East", "South", "Facing", "Within"]
    assert lines[3] == f"Found 2 of {len(TAGS)}."


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("dark.png", 1, "dark.png: No tags"),
        ("notes.jpg", 1, "notes.jpg: That file is not a picture"),
        ("gone.jpg", 2, "does not exist"),
        ("table.jpg --scenario tokio", 1, "tokyo"),
        ("table.jpg --scenario gone.toml", 1, "gone.toml"),
        ("table.jpg --scenario megazilla", 1, "only for Godzilla 2076"),
    ],
)
def test_the_command_says_why_it_fails(run, words, status, message):
    result = run(words)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
