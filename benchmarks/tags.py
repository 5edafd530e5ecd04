"""Measures how well and how quickly models are placed from their tags. The photos are rendered, not real."""

import json
import time
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from assistant.games.ogre.locate_models import locate_models
from assistant.games.ogre.rules.board.tags import model_tags
from assistant.games.ogre.rules.state import State
from assistant.photos.read_tags import read_tags
from benchmarks.api_game import ApiGame
from benchmarks.measure import folder_on_disk, report, verdict
from tests.browser.tally_steps import REFERENCE_FORCE
from tests.cli.server import Server, serving
from tests.games.ogre.printing.printed_faces import printed_faces
from tests.games.ogre.table import scenario_data, start_state
from tests.games.ogre.tag_trials import errors_of, random_lens, random_light, random_table, scatter
from tests.photos.camera import file_of
from tests.photos.render import Face, render

# With Godzilla, 42 models stand on the table.
SETUP = {"force": REFERENCE_FORCE | {"gev": 13}, "anyway": True}
LIGHTS = ("good", "blur", "glare", "dim")
TABLES_IN_EACH_LIGHT = 3
WHOLE = [(0, 0, 48, 48)]
HALVES = [(0, 0, 40, 48), (32, 0, 72, 48)]


@dataclass
class Results:
    in_view: int = 0
    placed_in_view: int = 0
    errors: list[float] = field(default_factory=list)
    doubts: list[float] = field(default_factory=list)
    photos: list[bytes] = field(default_factory=list)


def trials(state: State, faces: dict[int, Face], parts: list, is_overhead: bool, tables: int) -> Results:
    """Photographs random tables in each light. A tag is in view if a photo shows all its margin."""
    results, tags = Results(), model_tags(state)
    for index, light in product(range(tables), LIGHTS):
        chance = np.random.default_rng([index, LIGHTS.index(light), len(parts), is_overhead])
        poses = scatter(state, chance)
        table = random_table(state, poses, chance)
        table = replace(table, cards=[replace(card, face=faces[card.number]) for card in table.cards])
        shots = [
            render(table, random_lens(chance, part, is_overhead), random_light(chance, light))
            for part in parts
        ]
        photos = [file_of(picture, quality=88) for picture, _ in shots]
        located = locate_models(state, [read_tags(photo) for photo in photos])
        in_view = {model for model in poses if any(tags[model].number in numbers for _, numbers in shots)}
        results.in_view += len(in_view)
        results.placed_in_view += len(in_view & located.models.keys())
        results.errors += errors_of(located, poses).values()
        results.doubts += [sighting.doubt for sighting in located.models.values()]
        results.photos += photos
    return results


def judge(name: str, results: Results) -> list[bool]:
    """A tag given to the wrong model would be over 0.5″ out, since no two models are so close."""
    errors, read = np.array(results.errors), results.placed_in_view / results.in_view
    close, honest, wrong = (errors <= 0.15).mean(), (errors <= results.doubts).mean(), (errors > 0.5).sum()
    doubt = np.median(results.doubts)
    return [
        report(f"{name}: error, hundredths of an inch", errors, 100, 95, 15),
        verdict(f"  {read:.1%} of {results.in_view} in view are read and placed, at least 95%", read >= 0.95),
        verdict(f"  {close:.1%} are within 0.15″, at least 95%", close >= 0.95),
        verdict(f"  {wrong} are for the wrong model or over 0.5″ out, none allowed", wrong == 0),
        verdict(f"  {honest:.1%} are within their doubt (median {doubt:.2f}″), at least 95%", honest >= 0.95),
    ]


def seconds_to_the_map(server: Server, photo: bytes) -> float:
    """Makes the requests that the page makes for a photo, and then fetches the page with its new map."""
    game = ApiGame(server, "tokyo", SETUP)
    page = f"/games/{game.game['id']}"
    server.ask("/photos/tags/prepare", {})
    start = time.perf_counter()
    with server.request("POST", "/photos/tags", photo) as response:
        tickets = {"tickets": [json.load(response)["ticket"]]}
    while (reply := json.loads(server.ask(f"{page}/photo/locate", tickets)[1])).get("is_pending"):
        time.sleep(0.1)
    command = reply["command"]
    if not game.send(command.pop("type"), **command) or server.ask(page)[0] != 200:
        raise RuntimeError("The photo was not taken as a step.")
    return time.perf_counter() - start


def run() -> list[bool]:
    data = scenario_data("tokyo")
    tokyo = start_state(data, **SETUP)
    print(f"These are rendered photos, of 12 megapixels, with {len(model_tags(tokyo))} models.")
    large = start_state(data | {"board": data["board"] | {"width": 72}}, **SETUP)
    met, photos = [], []
    for name, state, parts, tables in (
        ("4×4 ft", tokyo, WHOLE, TABLES_IN_EACH_LIGHT),
        ("6×4 ft in two photos", large, HALVES, 1),
    ):
        faces = printed_faces(state)
        for place, is_overhead in (("overhead", True), ("raised arm", False)):
            results = trials(state, faces, parts, is_overhead, tables)
            met += judge(f"{name}, {place}", results)
            photos += results.photos[: len(LIGHTS)] if state is tokyo else []
    with folder_on_disk() as folder, serving(folder) as server:
        seconds = [seconds_to_the_map(server, photo) for photo in photos]
    return [*met, report("From upload to the updated map, ms", seconds, 1000, 100, 3000)]
