"""Tests that the database file alone has every acknowledged step, and only its own journal changes it."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from assistant.games import GAMES
from assistant.session import GameService
from assistant.storage.journal import checks
from tests.formats.write_fixtures import KEPT
from tests.random_game import RandomGame
from tests.storage.damage_trial import PAGE, steps_of
from tests.storage.kill_trial import has_hot_journal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The kills are by signal.")

FILE = "games.sqlite3"
RELEASED = KEPT / "1" / "data" / FILE
# The system kills the process at the first write that would lengthen the file, which is inside a commit.
KILLED_IN_A_COMMIT = """
import os, resource, signal, sys
from dataclasses import replace
from pathlib import Path
from assistant.storage import Database, Journal
database = Database(Path(sys.argv[1]))
journal = Journal(database)
game = journal.game(sys.argv[2])
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (database.path.stat().st_size,) * 2)
step = journal.step(game.id, game.head)
step = replace(step, id=game.revision + 1, parent=step.id, entry=replace(step.entry, number=game.head + 1))
game = replace(game, revision=step.id, head=game.head + 1, tip=game.head + 1)
journal.add_step(game, "cut off", replace(step, command={"padding": "x" * 20000}), {})
"""
KILLED_AFTER = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
for statement in sys.argv[2:]:
    db.execute(statement)
os.kill(os.getpid(), 9)
"""
AS_RELEASED = (
    "PRAGMA locking_mode = EXCLUSIVE",
    "PRAGMA journal_mode = WAL",
    "PRAGMA wal_autocheckpoint = 0",
)


def killed(program, *arguments):
    root = Path(__file__).parents[2]
    assert subprocess.run([sys.executable, "-c", program, *arguments], cwd=root, check=False).returncode < 0


def opened(folder):
    with closing(GameService(folder, GAMES)) as service:
        assert service.database.damage is None
        return steps_of(service)


def alone(path, folder):
    folder.mkdir()
    shutil.copy(path, folder / FILE)
    return folder


def played(folder, game_id, notes):
    with closing(GameService(folder, GAMES)) as service:
        playthrough = RandomGame.__new__(RandomGame)
        playthrough.service, playthrough.id = service, game_id
        for _ in range(notes):
            playthrough.send({"type": "note", "text": "Elsewhere."})
        return steps_of(service)


@pytest.fixture(scope="module")
def cut_off(tmp_path_factory):
    """Kills a server in a commit. Returns the folder, the game, its steps and earlier copies of the file."""
    root = tmp_path_factory.mktemp("cut-off")
    with closing(GameService(root / "data", GAMES)) as service:
        playthrough = RandomGame(service, "tokyo")
        playthrough.play(5)
        shutil.copy(service.database.path, root / "older")
        playthrough.play(5)
        shutil.copy(service.database.path, root / "last")
        steps = steps_of(service)
    killed(KILLED_IN_A_COMMIT, root / "data", playthrough.id)
    assert has_hot_journal(root / "data")
    return root, playthrough.id, steps


@pytest.mark.parametrize("scenario", ["tokyo", "megazilla"])
def test_after_each_step_the_file_alone_holds_everything(service, tmp_path, scenario):
    playthrough = RandomGame(service, scenario)
    for number in range(3):
        playthrough.change()
        assert opened(alone(service.database.path, tmp_path / str(number))) == steps_of(service)


def test_a_files_own_journal_takes_back_the_half_written_step(cut_off, data_dir):
    root, _, steps = cut_off
    shutil.copytree(root / "data", data_dir)
    assert not checks.is_intact(data_dir / FILE, immutable=True)
    assert opened(data_dir) == steps


def test_a_half_written_file_without_its_journal_is_noticed_and_its_steps_are_rescued(cut_off, data_dir):
    root, _, steps = cut_off
    with closing(GameService(alone(root / "data" / FILE, data_dir), GAMES)) as service:
        assert service.recover().cut_short == steps.keys()
        assert steps_of(service) == steps


@pytest.mark.parametrize(
    ("start", "notes"), [("last", 0), ("last", 1), ("last", 30), ("older", 0), ("older", 1)]
)
def test_a_stale_journal_does_not_change_a_file_copied_in(cut_off, data_dir, tmp_path, start, notes):
    root, game_id, _ = cut_off
    steps = played(elsewhere := alone(root / start, tmp_path / "elsewhere"), game_id, notes)
    shutil.copytree(root / "data", data_dir)
    shutil.copy(elsewhere / FILE, data_dir)
    assert opened(data_dir) == steps
    assert (data_dir / "set-aside" / f"1-{FILE}-journal").exists()


def test_a_stale_journal_does_not_change_a_released_file_or_a_damaged_one(cut_off, data_dir, tmp_path):
    shutil.copytree(cut_off[0] / "data", data_dir)
    shutil.copy(RELEASED, data_dir)
    assert opened(data_dir) == opened(alone(RELEASED, tmp_path / "elsewhere"))
    for content in (b"not a database" * 1000, (cut_off[0] / "older").read_bytes()[: 9 * PAGE]):
        shutil.copytree(cut_off[0] / "data", data_dir, dirs_exist_ok=True)
        (data_dir / FILE).write_bytes(content)
        with closing(GameService(data_dir, GAMES)) as service:
            assert (service.recover().kept_in / FILE).read_bytes() == content


def test_another_programs_journal_mends_its_own_file_and_no_other(cut_off, data_dir, tmp_path):
    root, game_id, steps = cut_off
    spilling = ("PRAGMA cache_size = 1", "BEGIN", "UPDATE steps SET state = randomblob(50000)")
    killed(KILLED_AFTER, alone(root / "last", data_dir) / FILE, *spilling)
    assert has_hot_journal(data_dir)
    assert opened(shutil.copytree(data_dir, tmp_path / "own")) == steps
    newer = played(tmp_path / "own", game_id, 3)
    shutil.copy(tmp_path / "own" / FILE, data_dir)
    assert opened(data_dir) == newer


def released_steps(where):
    """Returns SQL that advances the longest kept game of format 1 to a step, in a file of that format."""
    return (
        "BEGIN",
        f"INSERT INTO steps SELECT * FROM kept.steps WHERE game = (SELECT id FROM games) AND {where}",
        "REPLACE INTO line SELECT game, number, id FROM steps ORDER BY id",
        "UPDATE games SET (revision, head, tip) = (SELECT max(id), number, number FROM steps)",
        "COMMIT",
    )


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """Makes two folders of format 1: one killed at step 20 with play in its WAL, and one whole at 50."""
    root = tmp_path_factory.mktemp("released")
    with closing(sqlite3.connect(checks.read_only_uri(RELEASED, immutable=True), uri=True)) as db:
        tables = [sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")]
    start = (
        *AS_RELEASED,
        *tables,
        "PRAGMA user_version = 1",
        f"ATTACH '{shutil.copy(RELEASED, root / 'kept')}' AS kept",
        "INSERT INTO parts SELECT * FROM kept.parts",
        "INSERT INTO games SELECT * FROM kept.games WHERE kind = 'king_of_tokyo' AND NOT is_deleted "
        "ORDER BY revision DESC LIMIT 1",
    )
    for name, last in (("killed", 20), ("newer", 50)):
        (root / name).mkdir()
        killed(KILLED_AFTER, path := root / name / FILE, *start, *released_steps(f"id <= {last}"))
        if name != "killed":
            with closing(sqlite3.connect(path)) as db:
                db.execute("PRAGMA wal_checkpoint")
    return root


def last_step(folder):
    ((*_, (step, _)),) = opened(folder).values()
    return step.id


def test_a_released_folder_opens_whole_with_its_own_log(released, data_dir, tmp_path):
    assert opened(alone(released / "killed" / FILE, tmp_path / "without")) == {}
    assert last_step(shutil.copytree(released / "killed", data_dir)) == 20
    assert [path.name for path in data_dir.glob(f"{FILE}*")] == [FILE]
    assert last_step(alone(data_dir / FILE, tmp_path / "after")) == 20


def test_a_released_log_that_goes_on_from_its_file_is_used_even_for_a_rename(released, data_dir):
    killed(
        KILLED_AFTER,
        alone(released / "newer" / FILE, data_dir) / FILE,
        *AS_RELEASED,
        "UPDATE games SET name = 'New'",
    )
    with closing(GameService(data_dir, GAMES)) as service:
        assert [game.name for game in service.games()] == ["New"]


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_a_stale_log_does_not_take_a_newer_file_back(released, data_dir, tmp_path, is_upgraded):
    elsewhere = alone(released / "newer" / FILE, tmp_path / "elsewhere")
    if is_upgraded:
        opened(elsewhere)
    shutil.copytree(released / "killed", data_dir)
    shutil.copy(elsewhere / FILE, data_dir)
    assert last_step(data_dir) == 50
    assert (data_dir / "set-aside" / f"1-{FILE}-wal").read_bytes() == (
        released / "killed" / f"{FILE}-wal"
    ).read_bytes()


def test_a_stale_log_does_not_change_another_database(released, data_dir, tmp_path):
    shutil.copytree(released / "killed", data_dir)
    shutil.copy(RELEASED, data_dir)
    assert opened(data_dir) == opened(alone(RELEASED, tmp_path / "elsewhere"))
