import io
import os
import struct

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.board.photo_commands import TAP_ERROR
from assistant.geometry.homography import inches_per_pixel
from assistant.geometry.plane import Bounds
from assistant.photos import cache as trays
from assistant.photos import decode
from assistant.photos.straighten import import_photo, straighten
from tests.photos import accuracy
from tests.photos.camera import CORNERS, OVERHEAD, PLAYERS_PLACE, SIDE, file_of

BOARD = Bounds(SIDE, SIDE)
SMALL = Image.fromarray(np.random.default_rng(1).integers(0, 255, (2, 3, 3), np.uint8)).resize((300, 200))


@pytest.fixture
def tray(tmp_path):
    return trays.PhotoCache(tmp_path / "pictures")


def kept(tray, file):
    return Image.open(io.BytesIO(tray.get(import_photo(tray, file).digest)))


@pytest.mark.parametrize(("camera", "target"), [(OVERHEAD, 0.35), (PLAYERS_PLACE, 0.75)])
def test_positions_are_within_the_target_and_within_their_doubt(tray, camera, target):
    corners = camera.pixels(CORNERS)
    assert ((corners > 0) & (corners < camera.size)).all()
    errors = accuracy.errors(tray, camera, trials=6)
    assert np.percentile(errors, 95) <= target
    expected = TAP_ERROR * inches_per_pixel(corners, BOARD, accuracy.BASES)
    assert np.sqrt(np.mean((errors / expected) ** 2)) == pytest.approx(1, abs=0.2)
    assert np.mean(errors <= 2 * expected) >= 0.95


def test_true_corners_give_true_positions(tray):
    photo = import_photo(tray, file_of(PLAYERS_PLACE.photo(accuracy.BASES), quality=90))
    flat = straighten(tray, photo.digest, PLAYERS_PLACE.pixels(CORNERS), BOARD)
    assert accuracy.bases_seen(tray, flat, accuracy.BASES) == pytest.approx(accuracy.BASES, abs=0.04)


def test_a_long_board_keeps_its_shape(tray):
    corners = ((0, 0), (300, 0), (300, 200), (0, 200))
    flat = straighten(tray, import_photo(tray, file_of(SMALL)).digest, corners, Bounds(36, 72))
    assert (flat.width, flat.height) == (1024, 2048)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_set_upright_and_loses_its_metadata(tray, orientation):
    exif = Image.Exif()
    exif.update({0x0112: orientation, 0x010F: "secret"})
    file = file_of(SMALL, exif=exif, comment="secret", xmp=b"secret", icc_profile=b"secret")
    upright = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(file))), float)
    assert np.abs(upright - kept(tray, file)).mean() < 3
    assert b"secret" not in tray.get(import_photo(tray, file).digest)


def test_a_large_jpeg_is_never_decoded_whole(tray, monkeypatch):
    file, sizes, make = file_of(Image.new("L", (4032, 3024))), [], Image.core.new
    monkeypatch.setattr(Image.core, "new", lambda mode, size: sizes.append(size) or make(mode, size))
    import_photo(tray, file)
    assert max(sizes) == (2016, 1512)


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGB"), ("JPEG", "CMYK")])
def test_other_kinds_of_picture_become_plain_jpegs(tray, kind, mode):
    image = kept(tray, file_of(SMALL.convert(mode), kind))
    assert (image.format, image.mode, image.size) == ("JPEG", "RGB", SMALL.size)


def heic_of(image, **options):
    file = io.BytesIO()
    pillow_heif.from_pillow(image).save(file, quality=90, enc_params={"preset": "ultrafast"}, **options)
    return file.getvalue()


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_heic_is_turned_upright_once_and_loses_its_metadata(tray, orientation):
    exif = Image.Exif()
    exif.update({0x0112: orientation, 0x010F: "secret"})
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(file_of(SMALL, "PNG", exif=exif))))
    file = heic_of(SMALL, exif=exif.tobytes())
    assert np.abs(np.asarray(upright, float) - kept(tray, file)).mean() < 4
    assert b"secret" in file
    assert b"secret" not in tray.get(import_photo(tray, file).digest)


@pytest.mark.parametrize(
    ("mode", "options"), [("RGB", {"tile_size": 128}), ("RGBA", {}), ("L", {}), ("I;16", {})]
)
def test_a_heic_may_be_tiled_transparent_grey_or_deep(tray, mode, options):
    colour = 100 * 256 if mode == "I;16" else "#646464"
    picture = kept(tray, heic_of(Image.new(mode, (302, 202), colour), **options))
    assert picture.size == (302, 202)
    assert np.abs(np.asarray(picture, float) - 100).max() < 4


def test_a_photo_of_200_megapixels_is_within_the_limits():
    decode.require_within_limits(claiming(16_320, 12_240) + bytes(80 << 20))
    with pytest.raises(Refusal, match="128 MB"):
        decode.require_within_limits(bytes((128 << 20) + 1))


@pytest.mark.parametrize("kind", ["PNG", "HEIC"])
def test_a_picture_shrunk_in_strips_has_no_seams(kind):
    tall = SMALL.resize((210, 390))
    file = heic_of(tall) if kind == "HEIC" else file_of(tall, kind)
    picture = decode.decode_photo(file, decode.TO_SHOW._replace(enough=100))
    assert np.abs(np.asarray(tall.reduce(3), float) - picture).mean(axis=(1, 2)).max() < 5


def claiming(width, height):
    """Makes a picture whose header alone claims this size, so that decoding it would give another error."""
    file = file_of(SMALL)
    start = file.index(b"\xff\xc0") + 5
    return file[:start] + struct.pack(">HH", height, width) + file[start + 4 : -500]


BAD_FILES = {
    "not a picture": [b"", b"a shopping list", b"<svg/>", file_of(SMALL, "TIFF")],
    "cut short": [file_of(SMALL, kind)[:length] for kind in ("JPEG", "PNG", "WEBP") for length in (30, -300)],
    "damaged": [b"\0\0\0\x18ftypheic" + bytes(99), heic_of(SMALL)[:200], heic_of(SMALL)[:-300]],
    "256 megapixels": [claiming(16_001, 16_000), claiming(60_000, 60_000)],
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(tray, cause):
    for file in BAD_FILES[cause]:
        with pytest.raises(Refusal, match=cause):
            import_photo(tray, file)


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        (((0, 0), (900, 0), (0, 700), (900, 700)), "cross"),
        (((0, 0), (0, 700), (900, 700), (900, 0)), "mirror"),
        (((0, 0), (450, -5), (900, 0), (450, 700)), "in line"),
        (((0, 0), (900, 0), (900, 10), (0, 10)), "in line"),
        (((0, 0), (0, 0), (900, 700), (0, 700)), "in line"),
        (((0, 0), (900, 0), (200, 200), (0, 700)), "inside"),
        (((5, 5),) * 4, "too close"),
    ],
)
def test_bad_corners_are_refused_with_their_cause(tray, corners, cause):
    with pytest.raises(Refusal, match=cause):
        straighten(tray, import_photo(tray, file_of(SMALL)).digest, corners, BOARD)


def test_the_tray_keeps_only_so_many(tray, monkeypatch):
    monkeypatch.setattr(trays, "MAX_KEPT", 2)
    digests = [tray.put(bytes([number])) for number in range(5)]
    assert sum(map(tray.has, digests)) == 2
    with pytest.raises(Refusal, match="no longer kept"):
        tray.get(next(digest for digest in digests if not tray.has(digest)))


@pytest.mark.parametrize("years", [-10, 10])
def test_the_tray_drops_the_picture_least_used_whichever_way_the_clock_has_jumped(tray, monkeypatch, years):
    monkeypatch.setattr(trays, "MAX_KEPT", 3)
    first, second, third = (tray.put(bytes([number])) for number in range(3))
    for path in tray.folder.iterdir():
        os.utime(path, (0, path.stat().st_mtime + years * 365 * 86400))
    tray.get(first)
    new = tray.put(b"new")
    assert [tray.has(each) for each in (first, second, third, new)] == [True, False, True, True]


@pytest.mark.parametrize(
    ("mode", "colour", "grey"),
    [("I;16", 100 * 256, 100), ("RGBA", (0, 0, 0, 0), 255), ("LA", (40, 255), 40)],
)
def test_scans_and_drawings_keep_their_looks(tray, mode, colour, grey):
    picture = kept(tray, file_of(Image.new(mode, (16, 16), colour), "PNG"))
    assert picture.getpixel((8, 8)) == pytest.approx((grey,) * 3, abs=2)
