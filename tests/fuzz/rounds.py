"""Defines the fuzzing rounds. Each takes a seeded generator, and a `size` that scales its requests."""

import random
import re
from contextlib import contextmanager
from unittest.mock import patch

from tests.fuzz import file_fuzzer, page_fuzzer
from tests.fuzz.game_fuzzer import GameFuzzer, start_game
from tests.fuzz.state_fuzzer import mutate_each_state
from tests.fuzz.value_generator import ValueGenerator
from tests.games.ogre.table import SCENARIOS as OGRE_GAMES
from tests.random_game import SCENARIOS

SMALL_GAMES = tuple(scenario for scenario in SCENARIOS if scenario not in OGRE_GAMES)
# A new access key would lock the trial out. PDFs and replays are slow, and test_names.py makes the PDFs.
SKIPPED_PATHS = r"\.pdf|/devices/key|^/restore|/forecast/\w+/games"
OWN_FILES = (
    b'game = "ogre"\nkind = "force"\nname = "Guard"\n[force]\nheavy-tank = 2\ninfantry = 6\nmark-3 = 1\n',
    b'game = "ogre"\nkind = "rules"\nname = "Ours"\n[house]\nturn_limit = 9\n[units.heavy-tank]\nmove = 8\n',
)


@contextmanager
def seeded(seed):
    """Yields a seeded ValueGenerator, and seeds the games' own dice and ids too."""
    with patch("secrets.token_bytes", random.Random(f"games {seed}").randbytes):
        yield ValueGenerator(random.Random(seed))


def _game_fuzzers(trial, generator):
    for scenario in (*generator.rng.sample(OGRE_GAMES, 2), *SMALL_GAMES):
        if fuzzer := start_game(trial, ValueGenerator(generator.rng), scenario):
            yield fuzzer


def games(trial, generator, size):
    for fuzzer in _game_fuzzers(trial, generator):
        fuzzer.play(6 * size)
        if fuzzer.kind == "ogre":
            file_fuzzer.lay_photo(fuzzer)
            trial.get(f"{fuzzer.page}/report")
        trial.post(f"/forecast/view/{fuzzer.game_id}/{generator.rng.choice(('start', 'report'))}")


def saves(trial, generator, size):
    for fuzzer in _game_fuzzers(trial, generator):
        fuzzer.play(generator.rng.randint(1, 2 * size))
        save = file_fuzzer.save_of(fuzzer)
        for _ in range(size):
            file_fuzzer.import_save(trial, fuzzer.generator, save, moves=2)


def states(trial, generator, size):
    for scenario in (*generator.rng.sample(OGRE_GAMES, 2), *SMALL_GAMES):
        mutate_each_state(trial, ValueGenerator(generator.rng), scenario, steps=3 * size)


def files(trial, generator, size):
    library = trial.service.library
    scenarios = [library.export("scenarios", name) for name in (*OGRE_GAMES, *SMALL_GAMES)]
    others = [
        library.export(folder, next(iter(library.folder(folder).shipped))) for folder in ("monsters", "kaiju")
    ]
    for content in generator.rng.choices([*scenarios, *others, *OWN_FILES], k=5 * size):
        file_fuzzer.import_toml(trial, ValueGenerator(generator.rng), content, moves=4)


def editors(trial, generator, size):
    for address, scenario in (
        ("/tables", generator.rng.choice(("new", *OGRE_GAMES))),
        ("/maps/megazilla", generator.rng.choice(("new", "megazilla"))),
        ("/maps/rockets", generator.rng.choice(("new", "rockets-and-rayguns"))),
    ):
        saved = page_fuzzer.edit(
            trial, generator, address, scenario, size * (6 if address == "/tables" else 1)
        )
        if saved and (fuzzer := start_game(trial, ValueGenerator(generator.rng), saved)):
            file_fuzzer.exercise_game(fuzzer, moves=4)


def forms(trial, generator, size, skipped=SKIPPED_PATHS):
    browser = page_fuzzer.Crawler(trial, generator, skipped)
    for scenario in (generator.rng.choice(OGRE_GAMES), *SMALL_GAMES):
        page = (
            GameFuzzer(trial, ValueGenerator(generator.rng), trial.service.create(scenario).id).play(2).page
        )
        for address in ("", "/rules", "/seats", "/catch-up", "/put-back", "/report", "/next/godzilla"):
            if not re.search(skipped, address):
                browser.visit(page + address)
    browser.visit("/")
    for _ in range(15 * size):
        browser.browse(1)
        for job in trial.client.application.game_app("ogre").extensions["forecasts"].latest_first():
            job.simulator.stop()


ROUNDS = (games, saves, states, files, editors, forms)
