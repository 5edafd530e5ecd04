"""Tests reading tags from small rendered photos."""

import pickle
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageOps

from assistant.engine.objections import Refusal
from assistant.photos.measure_tag import UNIT_SQUARE, measure_tag
from assistant.photos.read_tags import read_tags
from assistant.photos.tag_family import TAG_COUNT, cells_of, new_detector
from tests.photos.camera import file_of
from tests.photos.render import Card, Lens, Light, Solid, Table, render
from tests.photos.test_pictures import heic_of

CARDS = [Card(0, 2, (2, 2, 0)), Card(586, 0.8, (7, 2, 0), 100), Card(41, 0.8, (5, 5, 0), 215)]
TABLE = Table(10, 7, CARDS)
LENS = Lens((5, 10, 12), (5, 3.5), (640, 480), 55)


def true_corners(card, lens=LENS):
    return lens.pixels(card.points(UNIT_SQUARE * card.size))


def worst_error(photo, lens=LENS):
    corners = {tag.number: tag.corners for tag in photo.tags}
    assert sorted(photo.numbers) == sorted(corners) == [0, 41, 586]
    return max(np.abs(corners[card.number] - true_corners(card, lens)).max() for card in CARDS)


def test_the_cells_are_the_familys_own_the_right_way_up():
    assert cells_of(0)[:3] == ("00000000", "01101010", "00111010")
    assert len({cells_of(number) for number in range(TAG_COUNT)}) == TAG_COUNT
    for number in (-1, TAG_COUNT):
        with pytest.raises(ValueError, match="no tag"):
            cells_of(number)


def test_a_computer_without_the_library_is_told_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyapriltags", None)
    with pytest.raises(Refusal, match="cannot be printed or read on this computer"):
        new_detector()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WebP", "HEIC"])
def test_corners_are_found_in_order_and_can_be_sent_to_another_process(kind):
    picture, _ = render(TABLE, LENS)
    photo = read_tags(heic_of(picture) if kind == "HEIC" else file_of(picture, kind))
    assert worst_error(pickle.loads(pickle.dumps(photo))) < 0.2


@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(6, Image.Transpose.ROTATE_90), (3, Image.Transpose.ROTATE_180), (5, Image.Transpose.TRANSPOSE)],
)
def test_a_photo_is_first_turned_as_its_exif_says(orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert worst_error(read_tags(file_of(render(TABLE, LENS)[0].transpose(stored), exif=exif))) < 0.2


def test_a_mirrored_photo_is_turned_back():
    assert worst_error(read_tags(file_of(ImageOps.mirror(render(TABLE, LENS)[0])))) < 0.2


def test_tags_too_small_for_the_first_look_are_found_by_the_second():
    lens = replace(LENS, eye=(5, 22, 20))
    assert worst_error(read_tags(file_of(render(TABLE, lens, Light(grain=10))[0], quality=90)), lens) < 0.3


@pytest.mark.parametrize("gamma", [0.5, 1.8])
def test_white_or_black_that_spreads_does_not_change_a_tags_size(gamma):
    photo = read_tags(file_of(render(TABLE, LENS, Light(blur=1.2, gamma=gamma))[0], "PNG"))
    (tag,) = [tag for tag in photo.tags if tag.number == 41]
    seen, true = (np.linalg.norm(each - each.mean(axis=0)) for each in (tag.corners, true_corners(CARDS[2])))
    assert seen == pytest.approx(true, rel=0.003)


def test_a_partly_hidden_tag_is_less_certain_and_another_pattern_is_not_taken_for_it():
    stone = Solid([(5.1, 5.2), (5.8, 5.2), (5.8, 5.8), (5.1, 5.8)], 0, 0.05, (120, 120, 120))
    clear, hidden = (render(replace(TABLE, miniatures=each), LENS)[0].convert("L") for each in ([], [stone]))
    corners = true_corners(CARDS[2])
    spreads = [np.trace(measure_tag(picture, 41, corners).covariance) for picture in (clear, hidden)]
    assert spreads[1] > 9 * spreads[0]
    assert [measure_tag(clear, number, corners) for number in range(42, 52)] == [None] * 10


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (48, 48), (300, 200)])
def test_a_picture_of_any_size_may_have_no_tags(size):
    assert read_tags(file_of(Image.new("RGB", size, "white"), "PNG")).numbers == []


def test_a_bad_file_is_refused():
    for file in (b"", b"words", file_of(render(TABLE, LENS)[0])[:2000]):
        with pytest.raises(Refusal, match="picture"):
            read_tags(file)
