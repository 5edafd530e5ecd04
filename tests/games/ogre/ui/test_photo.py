import hashlib
import io
import time
from contextlib import closing

import pytest
from PIL import Image

from assistant.engine.objections import Refusal
from assistant.games import GAMES
from assistant.photos.cache import PhotoCache
from assistant.session import GameService, Submission
from assistant.storage.saves import save_format
from assistant.storage.toml_files.errors import BadFile
from tests.games.ogre.table import SCENARIOS
from tests.photos.camera import CORNERS, PLAYERS_PLACE, file_of
from tests.storage.altered_saves import members_of, with_members

SLANTED = PLAYERS_PLACE.pixels(CORNERS).tolist()
PICTURE, OTHER = (file_of(Image.new("RGB", (400, 300), colour)) for colour in ("green", "red"))
DIGEST = hashlib.sha256(PICTURE).hexdigest()


def send(service, game, **command):
    revision = service.revision(game)
    return service.submit(game, Submission(request_id=f"r{revision}", revision=revision, command=command))


def lay(client, service, game, picture=PICTURE):
    digest = PhotoCache(service.data_dir / "pictures").put(picture)
    body = {"request_id": digest, "photo": digest, "corners": SLANTED}
    return client.post(f"/games/{game}/photo/lay", json=body).json


@pytest.fixture
def game(client, service):
    game = service.create("tokyo").id
    assert lay(client, service, game) == {}
    return game


def find(client, service, game, spots, pixel=0.02, **more):
    taps = {model: {"at": at, "pixel": pixel} for model, at in spots.items()}
    revision = service.revision(game)
    body = {"request_id": f"r{revision}", "revision": revision, "photo": DIGEST, "taps": taps}
    return client.post(f"/games/{game}/photo/who", json=body | more).json


def exported(service, game):
    file = io.BytesIO()
    service.export_game(game, file)
    return file.getvalue()


def answer(client, response):
    reply, deadline = response.json, time.monotonic() + 60
    while "job" in reply and time.monotonic() < deadline:
        time.sleep(0.02)
        reply = client.post(reply["job"]).json
    return reply


def test_an_upload_may_pass_the_usual_limit_but_not_its_own(client):
    photo = answer(client, client.post("/photos", data=PICTURE + bytes(30 << 20)))
    assert Image.open(io.BytesIO(client.get(photo["address"]).data)).size == (400, 300)
    assert "128 MB" in client.post("/photos", data=bytes((128 << 20) + 1)).json["fault"]
    assert "not a picture" in answer(client, client.post("/photos", data=b"words"))["fault"]


def test_laying_and_removing_are_steps(client, service, game):
    assert client.post(f"/games/{game}/photo/remove", json={"request_id": "away"}).json == {}
    assert DIGEST not in client.get(f"/games/{game}").text
    assert client.get(f"/games/{game}/photo/who").location.endswith("/photo")
    send(service, game, type="undo")
    assert f"/games/{game}/photos/{DIGEST}.jpg" in client.get(f"/games/{game}").text
    assert client.get(f"/games/{game}/photos/{DIGEST}.jpg").data == PICTURE
    assert send(service, game, type="undo").state.underlay is None


def test_a_game_has_only_its_own_photos(client, service, game):
    other = service.create("tokyo").id
    assert client.get(f"/games/{other}/photos/{DIGEST}.jpg").status_code == 404
    with pytest.raises(Refusal, match="no such photo"):
        send(service, other, type="lay_photo", photo=DIGEST, corners=SLANTED)
    send(service, game, type="remove_photo")
    assert (
        send(service, game, type="lay_photo", photo=DIGEST, corners=SLANTED).state.underlay.digest == DIGEST
    )


def test_photos_travel_once_each_in_the_save_file(client, service, game, tmp_path):
    send(service, game, type="next_phase")
    lay(client, service, game, OTHER)
    save = exported(service, game)
    assert sorted(data for name, data in members_of(save).items() if "photos/" in name) == sorted(
        [PICTURE, OTHER]
    )
    with closing(GameService(tmp_path / "elsewhere", GAMES)) as elsewhere:
        copy = elsewhere.import_game(io.BytesIO(save), "copy.kaiju")
        assert elsewhere.photo(copy.id, copy.state.underlay.digest) == OTHER
        assert (
            elsewhere.photo(copy.id, send(elsewhere, copy.id, type="undo").state.underlay.digest) == PICTURE
        )


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "is missing"), (OTHER, "does not match")], ids=["none", "other"]
)
def test_a_save_file_needs_its_photo(service, game, content, cause):
    save = with_members(exported(service, game), {f"photos/{DIGEST}.jpg": content})
    with pytest.raises(BadFile, match=rf"photos/\w+.jpg: {cause}"):
        service.import_game(io.BytesIO(save), "copy.kaiju")


def test_a_game_takes_no_more_photos_than_an_import_would(client, service, game, monkeypatch):
    monkeypatch.setattr(save_format, "PHOTOS_LIMIT", len(PICTURE))
    assert "no room" in lay(client, service, game, OTHER)["fault"]
    assert (
        service.import_game(io.BytesIO(exported(service, game)), "copy.kaiju").state.underlay.digest == DIGEST
    )
    monkeypatch.setattr(save_format, "PHOTOS_LIMIT", len(PICTURE) - 1)
    with pytest.raises(BadFile, match="its photos are larger"):
        service.import_game(io.BytesIO(exported(service, game)), "copy.kaiju")


def test_doubt_grows_with_distance_from_the_camera_and_with_a_coarse_screen(client, service, game):
    send(service, game, type="deploy", how="none")
    doubts = []
    for at, pixel in (((24, 44), 0.02), ((24, 4), 0.02), ((24, 4), 0.12)):
        assert find(client, service, game, {"gev-1": at}, pixel) == {}
        unit = service.open(game).state.units["gev-1"]
        assert (unit.at, unit.fix.how) == (at, "photo")
        doubts.append(unit.fix.doubt)
    assert 0.1 < doubts[0] < doubts[1] < doubts[2] < 1.5
    assert "Skip the 1 not moved" in client.get(f"/games/{game}/photo/who").text


def test_a_walk_that_the_game_has_overtaken_is_held_and_then_drops_the_lost(client, service, game):
    seen, spots = service.revision(game), {"gev-1": (9, 9), "gev-2": (12, 9)}
    before = send(service, game, type="correct_unit", unit="gev-1", status="destroyed")
    assert find(client, service, game, spots, revision=seen)["revision"] == before.revision
    assert find(client, service, game, spots) == {}
    units = service.open(game).state.units
    assert (units["gev-1"], units["gev-2"].at) == (before.state.units["gev-1"], (12, 9))
    lay(client, service, game, OTHER)
    assert "Another photo" in find(client, service, game, spots)["fault"]


def test_a_model_found_outside_its_zone_can_be_placed_anyway(client, service, game):
    send(service, game, type="correct_turn", turn=1, side="defenders", phase="setup")
    objection = find(client, service, game, {"gev-1": (24, 47)})
    assert objection["fault"].startswith("GZ-31")
    assert find(client, service, game, {"gev-1": (24, 47)}, anyway=objection["anyway"]) == {}
    assert service.open(game).state.units["gev-1"].at == (24, 47)


def test_every_scenario_has_both_pages(client, service):
    for scenario in SCENARIOS:
        game = service.create(scenario).id
        lay(client, service, game)
        assert "Remove the photo" in client.get(f"/games/{game}/photo").text
        assert "data-model" in client.get(f"/games/{game}/photo/who").text
