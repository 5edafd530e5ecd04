"""Damages a database file in various ways, and checks what becomes of its games."""

import shutil
from collections import Counter
from contextlib import closing
from random import Random

from assistant.games import GAMES
from assistant.session import GameService
from assistant.storage import Journal
from assistant.storage.backups.find_backups import list_backups
from tests.random_game import SCENARIOS, RandomGame

PAGE, SECTOR = 4096, 512


def _replaced(content, rng, block):
    start = rng.randrange(len(content) // len(block)) * len(block)
    return content[:start] + block + content[start + len(block) :]


DAMAGES = {
    "a page of zeros": lambda content, rng: _replaced(content, rng, bytes(PAGE)),
    "a sector of zeros": lambda content, rng: _replaced(content, rng, bytes(SECTOR)),
    "a sector of noise": lambda content, rng: _replaced(content, rng, rng.randbytes(SECTOR)),
    "a page of noise": lambda content, rng: _replaced(content, rng, rng.randbytes(PAGE)),
    "cut short": lambda content, rng: content[: rng.randrange(len(content))],
    "another file": lambda content, rng: rng.randbytes(5000),
    "empty": lambda content, rng: b"",
}


def latest_backup(service):
    return list_backups(service.database.path)[0]


def steps_of(service):
    """Returns every step of each game, with its state and parts."""
    journal = Journal(service.database)
    return {
        game.id: [(step, journal.packed(step)) for step in journal.all_steps(journal.game(game.id))]
        for game in service.games()
    }


def played_folder(folder, changes):
    """Plays five games, with a backup half way. Returns their steps at the backup and at the end."""
    with closing(GameService(folder, GAMES)) as service:
        playthroughs = [RandomGame(service, scenario) for scenario in SCENARIOS]
        halves = []
        for is_backed_up in (True, False):
            for _ in range(changes // 2):
                for playthrough in playthroughs:
                    playthrough.change()
            halves.append(steps_of(service))
            if is_backed_up:
                service.backups.back_up()
        return halves


def damage_repeatedly(folder, rounds, seed, changes=40):
    """Raises AssertionError if a damaged file changes or a game falls behind its backup. Returns counts."""
    rng, counts, sound = Random(seed), Counter(), folder / "sound"
    backed_up, ended = played_folder(sound, changes)
    for number in range(rounds):
        copy = shutil.copytree(sound, folder / "copy")
        path, harm = copy / "games.sqlite3", list(DAMAGES.values())[number % len(DAMAGES)]
        path.write_bytes(damaged := harm(path.read_bytes(), rng))
        with closing(GameService(copy, GAMES)) as service:
            counts["found at the start" if service.database.damage else "harmless"] += 1
            if recovery := service.recover():
                assert (recovery.kept_in / path.name).read_bytes() == damaged
            steps = steps_of(service)
            assert steps.keys() == ended.keys()
            for game_id in steps:
                is_whole = not recovery or game_id in recovery.whole
                assert steps[game_id] == (ended if is_whole else backed_up)[game_id]
                counts["games whole" if is_whole else "games as backed up"] += 1
                assert service.open(game_id).revision >= ended[game_id][-1][0].id
        shutil.rmtree(copy)
    return counts
