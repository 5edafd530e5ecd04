"""Defines the fuzzing rounds. Each takes a seeded generator, and a `size` that scales its requests."""

import random
import re
from contextlib import contextmanager
from unittest.mock import patch

from tests.fuzz import file_fuzzer, page_fuzzer
from tests.fuzz.game_fuzzer import Sitting, started
from tests.fuzz.state_fuzzer import spoil_each_state
from tests.fuzz.value_generator import Inventor
from tests.games.ogre.table import SCENARIOS as OGRE_GAMES
from tests.random_game import SCENARIOS

SMALL_GAMES = tuple(scenario for scenario in SCENARIOS if scenario not in OGRE_GAMES)
# A new access key would lock the trial out. PDFs and replays are slow, and test_names.py makes the PDFs.
SHUNNED = r"\.pdf|/devices/key|^/restore|/forecast/\w+/games"
OWN_FILES = (
    b'game = "ogre"\nkind = "force"\nname = "Guard"\n[force]\nheavy-tank = 2\ninfantry = 6\nmark-3 = 1\n',
    b'game = "ogre"\nkind = "rules"\nname = "Ours"\n[house]\nturn_limit = 9\n[units.heavy-tank]\nmove = 8\n',
)


@contextmanager
def seeded(seed):
    """Yields a seeded ValueGenerator, and seeds the games' own dice and ids too."""
    with patch("secrets.token_bytes", random.Random(f"games {seed}").randbytes):
        yield Inventor(random.Random(seed))


def _sittings(trial, inventor):
    for scenario in (*inventor.rng.sample(OGRE_GAMES, 2), *SMALL_GAMES):
        if sitting := started(trial, Inventor(inventor.rng), scenario):
            yield sitting


def games(trial, inventor, size):
    for sitting in _sittings(trial, inventor):
        sitting.play(6 * size)
        if sitting.kind == "ogre":
            file_fuzzer.lay_photo(sitting)
            trial.get(f"{sitting.page}/report")
        trial.post(f"/forecast/view/{sitting.game_id}/{inventor.rng.choice(('start', 'report'))}")


def saves(trial, inventor, size):
    for sitting in _sittings(trial, inventor):
        sitting.play(inventor.rng.randint(1, 2 * size))
        save = file_fuzzer.save_of(sitting)
        for _ in range(size):
            file_fuzzer.import_save(trial, sitting.inventor, save, moves=2)


def states(trial, inventor, size):
    for scenario in (*inventor.rng.sample(OGRE_GAMES, 2), *SMALL_GAMES):
        spoil_each_state(trial, Inventor(inventor.rng), scenario, steps=3 * size)


def files(trial, inventor, size):
    library = trial.service.library
    scenarios = [library.export("scenarios", name) for name in (*OGRE_GAMES, *SMALL_GAMES)]
    others = [
        library.export(folder, next(iter(library.shelf(folder).shipped))) for folder in ("monsters", "kaiju")
    ]
    for content in inventor.rng.choices([*scenarios, *others, *OWN_FILES], k=5 * size):
        file_fuzzer.import_toml(trial, Inventor(inventor.rng), content, moves=4)


def editors(trial, inventor, size):
    for address, scenario in (
        ("/tables", inventor.rng.choice(("new", *OGRE_GAMES))),
        ("/maps/megazilla", inventor.rng.choice(("new", "megazilla"))),
        ("/maps/rockets", inventor.rng.choice(("new", "rockets-and-rayguns"))),
    ):
        saved = page_fuzzer.edit(
            trial, inventor, address, scenario, size * (6 if address == "/tables" else 1)
        )
        if saved and (sitting := started(trial, Inventor(inventor.rng), saved)):
            file_fuzzer.use(sitting, moves=4)


def forms(trial, inventor, size, shunned=SHUNNED):
    browser = page_fuzzer.Browser(trial, inventor, shunned)
    for scenario in (inventor.rng.choice(OGRE_GAMES), *SMALL_GAMES):
        page = Sitting(trial, Inventor(inventor.rng), trial.service.create(scenario).id).play(2).page
        for address in ("", "/rules", "/seats", "/catch-up", "/put-back", "/report", "/next/godzilla"):
            if not re.search(shunned, address):
                browser.visit(page + address)
    browser.visit("/")
    for _ in range(15 * size):
        browser.browse(1)
        for job in trial.client.application.extensions["forecasts"].latest_first():
            job.simulator.stop()


ROUNDS = (games, saves, states, files, editors, forms)
