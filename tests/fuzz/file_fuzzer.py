"""Imports mutated save files, TOML files and photos. Whatever is accepted must then be usable."""

import hashlib
import io
import json
import tomllib
from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

import tomlkit
from PIL import Image

from assistant.storage.library.library import SCENARIOS
from assistant.storage.saves.save_format import MANIFEST, STEP_LIST, part_member, state_member
from tests.fuzz.game_fuzzer import Sitting, started
from tests.fuzz.page_fuzzer import BROWSER, Page
from tests.photos.camera import file_of
from tests.storage.altered_saves import members_of, with_members


def _imported(trial, address, content, name):
    response = trial.post(address, data={"file": (io.BytesIO(content), name)})
    return response and response.is_accepted and parse_qs(urlsplit(response.location).query)["imported"][0]


def save_of(sitting):
    """Exports a game. One with secrets is conceded first, and its save is set back to just before that."""
    for side in sitting.tokens:
        sitting.send({"type": "concede", "side": side})
    save = sitting.trial.get(f"{sitting.page}/export").data
    members = members_of(save)
    if not sitting.tokens or STEP_LIST not in members:
        return save
    head = json.loads(members[STEP_LIST].splitlines()[-1])["parent"]
    return with_members(save, {MANIFEST: json.dumps(json.loads(members[MANIFEST]) | {"head": head})})


def spoiled_save(inventor, save):
    """Mutates a save, mostly in the current step's state or in one of its parts, whose hash is corrected."""
    rng, members = inventor.rng, members_of(save)
    if STEP_LIST not in members or rng.random() < 0.1:
        return inventor.damaged(save)
    manifest, steps = json.loads(members[MANIFEST]), [*map(json.loads, members[STEP_LIST].splitlines())]
    at = next(index for index, step in enumerate(steps) if step["id"] == manifest["head"])
    at, chance, changes = at if rng.random() < 0.8 else rng.randrange(len(steps)), rng.random(), {}

    def spoiled(member):
        with suppress(json.JSONDecodeError):  # A map is plain text.
            return json.dumps(inventor.spoiled(json.loads(members[member]))).encode()
        return inventor.damaged(members[member])

    if chance < 0.05:
        changes[MANIFEST] = spoiled(MANIFEST)
    elif chance < 0.15:
        steps[at] = inventor.spoiled(steps[at])
    elif chance < 0.4 and (parts := steps[at]["parts"]):
        part = spoiled(part_member(parts[name := rng.choice([*parts])]))
        parts[name] = hashlib.sha256(part).hexdigest()
        changes[part_member(parts[name])] = part
    else:
        changes[state_member(steps[at]["id"])] = spoiled(state_member(steps[at]["id"]))
    return with_members(save, {STEP_LIST: "\n".join(map(json.dumps, steps)), **changes})


def import_save(trial, inventor, save, moves):
    if game_id := _imported(trial, "/import", spoiled_save(inventor, save), "game.kaiju"):
        use(Sitting(trial, inventor, game_id), moves)


def use(sitting, moves):
    sitting.send({"type": "next_phase"})
    sitting.play(moves)
    for page in ("report", "export", *sitting.rng.sample(("rules", "put-back", "catch-up", "photo/who"), 1)):
        sitting.trial.get(f"{sitting.page}/{page}")


def import_toml(trial, inventor, content, moves):
    data = tomllib.loads(content.decode())
    inventor.learn(data)
    spoiled = inventor.damaged(content)
    if inventor.rng.random() < 0.85:
        with suppress(ValueError, TypeError, AttributeError):  # TOML has no null.
            spoiled = tomlkit.dumps(inventor.spoiled(data)).encode()
    if not (
        place := _imported(
            trial, "/library/import", spoiled, f"{inventor.word('name')[:20]}.toml".replace("\r\n", "")
        )
    ):
        return
    folder, thing_id = place.split("/")
    library = trial.get("/library", headers=BROWSER)
    for method, path, *_ in Page("/", library.text).requests if library else ():
        if method == "GET" and thing_id in path.split("/"):
            trial.get(path, headers=BROWSER)
    if folder == SCENARIOS and (sitting := started(trial, inventor, thing_id)):
        use(sitting, moves)
    trial.post(f"/library/{place}/delete")


def lay_photo(sitting):
    trial, inventor, rng = sitting.trial, sitting.inventor, sitting.rng
    picture = file_of(
        Image.effect_mandelbrot((320, 240), (-2, -1, 1, 1), 9), rng.choice(("JPEG", "PNG", "WEBP"))
    )
    for _ in range(5):
        trial.post("/photos", data=inventor.damaged(picture))

    def post(path, **body):
        for _ in range(2):
            trial.post(path, json=inventor.spoiled(body))
        return trial.post(path, json=body).json

    corners, name = [[25, 25], [300, 20], [310, 220], [10, 225]], f"photo-{rng.random()}"
    photo = trial.post("/photos", data=picture).json["digest"]
    photo = post("/photos/straighten", photo=photo, corners=corners, width=240, height=2)["digest"]
    post(f"{sitting.page}/photo/lay", request_id=name, photo=photo, corners=corners)
    taps = {inventor.word("unit"): {"at": [3, 4], "pixel": 0.05}}
    revision = trial.service.revision(sitting.game_id)
    post(f"{sitting.page}/photo/who", request_id=f"{name}w", revision=revision, photo=photo, taps=taps)
    trial.get(f"{sitting.page}/photo/who")
    if rng.random() < 0.3:
        post(f"{sitting.page}/photo/remove", request_id=f"{name}r")
