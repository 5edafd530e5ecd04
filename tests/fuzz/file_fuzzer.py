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
from tests.fuzz.game_fuzzer import GameFuzzer, start_game
from tests.fuzz.page_fuzzer import BROWSER, PageRequests
from tests.photos.camera import file_of
from tests.storage.altered_saves import members_of, with_members


def _imported(trial, address, content, name):
    response = trial.post(address, data={"file": (io.BytesIO(content), name)})
    return response and response.is_accepted and parse_qs(urlsplit(response.location).query)["imported"][0]


def save_of(fuzzer):
    """Exports a game. One with secrets is conceded first, and its save is set back to just before that."""
    for side in fuzzer.tokens:
        fuzzer.send({"type": "concede", "side": side})
    save = fuzzer.trial.get(f"{fuzzer.page}/export").data
    members = members_of(save)
    if not fuzzer.tokens or STEP_LIST not in members:
        return save
    head = json.loads(members[STEP_LIST].splitlines()[-1])["parent"]
    return with_members(save, {MANIFEST: json.dumps(json.loads(members[MANIFEST]) | {"head": head})})


def mutated_save(generator, save):
    """Mutates a save, mostly in the current step's state or in one of its parts, whose hash is corrected."""
    rng, members = generator.rng, members_of(save)
    if STEP_LIST not in members or rng.random() < 0.1:
        return generator.damaged(save)
    manifest, steps = json.loads(members[MANIFEST]), [*map(json.loads, members[STEP_LIST].splitlines())]
    at = next(index for index, step in enumerate(steps) if step["id"] == manifest["head"])
    at, chance, changes = at if rng.random() < 0.8 else rng.randrange(len(steps)), rng.random(), {}

    def mutated(member):
        with suppress(json.JSONDecodeError):  # A map is plain text.
            return json.dumps(generator.mutated(json.loads(members[member]))).encode()
        return generator.damaged(members[member])

    if chance < 0.05:
        changes[MANIFEST] = mutated(MANIFEST)
    elif chance < 0.15:
        steps[at] = generator.mutated(steps[at])
    elif chance < 0.4 and (parts := steps[at]["parts"]):
        part = mutated(part_member(parts[name := rng.choice([*parts])]))
        parts[name] = hashlib.sha256(part).hexdigest()
        changes[part_member(parts[name])] = part
    else:
        changes[state_member(steps[at]["id"])] = mutated(state_member(steps[at]["id"]))
    return with_members(save, {STEP_LIST: "\n".join(map(json.dumps, steps)), **changes})


def import_save(trial, generator, save, moves):
    if game_id := _imported(trial, "/import", mutated_save(generator, save), "game.kaiju"):
        exercise_game(GameFuzzer(trial, generator, game_id), moves)


def exercise_game(fuzzer, moves):
    fuzzer.send({"type": "next_phase"})
    fuzzer.play(moves)
    for page in ("report", "export", *fuzzer.rng.sample(("rules", "put-back", "catch-up", "photo/who"), 1)):
        fuzzer.trial.get(f"{fuzzer.page}/{page}")


def import_toml(trial, generator, content, moves):
    data = tomllib.loads(content.decode())
    generator.learn(data)
    mutated = generator.damaged(content)
    if generator.rng.random() < 0.85:
        with suppress(ValueError, TypeError, AttributeError):  # TOML has no null.
            mutated = tomlkit.dumps(generator.mutated(data)).encode()
    if not (
        place := _imported(
            trial, "/library/import", mutated, f"{generator.word('name')[:20]}.toml".replace("\r\n", "")
        )
    ):
        return
    folder, thing_id = place.split("/")
    library = trial.get("/library", headers=BROWSER)
    for method, path, *_ in PageRequests("/", library.text).requests if library else ():
        if method == "GET" and thing_id in path.split("/"):
            trial.get(path, headers=BROWSER)
    if folder == SCENARIOS and (fuzzer := start_game(trial, generator, thing_id)):
        exercise_game(fuzzer, moves)
    trial.post(f"/library/{place}/delete")


def lay_photo(fuzzer):
    trial, generator, rng = fuzzer.trial, fuzzer.generator, fuzzer.rng
    picture = file_of(
        Image.effect_mandelbrot((320, 240), (-2, -1, 1, 1), 9), rng.choice(("JPEG", "PNG", "WEBP"))
    )
    for _ in range(5):
        trial.post("/photos", data=generator.damaged(picture))

    def post(path, **body):
        for _ in range(2):
            trial.post(path, json=generator.mutated(body))
        return trial.post(path, json=body).json

    corners, name = [[25, 25], [300, 20], [310, 220], [10, 225]], f"photo-{rng.random()}"
    photo = trial.post("/photos", data=picture).json["digest"]
    photo = post("/photos/straighten", photo=photo, corners=corners, width=240, height=2)["digest"]
    post(f"{fuzzer.page}/photo/lay", request_id=name, photo=photo, corners=corners)
    taps = {generator.word("unit"): {"at": [3, 4], "pixel": 0.05}}
    revision = trial.service.revision(fuzzer.game_id)
    post(f"{fuzzer.page}/photo/who", request_id=f"{name}w", revision=revision, photo=photo, taps=taps)
    trial.get(f"{fuzzer.page}/photo/who")
    if rng.random() < 0.3:
        post(f"{fuzzer.page}/photo/remove", request_id=f"{name}r")
