"""Writes the files that every later release must open: `python -m tests.formats.write_fixtures NAME`.

Run it when a format version is raised. A folder that has been released is never made again.
"""

import gzip
import io
import json
import sys
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

from pydantic_core import to_jsonable_python

from assistant.engine.dice import SeededDice
from assistant.games import GAMES
from assistant.session import GameService
from assistant.session.extras_outside_undo import SessionExtras
from assistant.session.full_export import export_everything
from assistant.storage import Journal
from assistant.storage.backups.find_backups import list_backups
from assistant.storage.journal.schema import FORMAT_VERSION as DATABASE_VERSION
from assistant.storage.saves.save_format import FORMAT_VERSION as SAVE_VERSION
from tests.formats.sample_games import play_sample_games
from tests.random_game import SCENARIOS

KEPT = Path(__file__).parent / "kept"
STATES_APART = 8
TYPED = {
    "club.toml": 'game = "ogre"\nkind = "rules"\nname = "Club"\n[house]\nmonster_eats = true\n',
    "hammer.toml": 'game = "ogre"\nkind = "force"\nname = "Hammer"\n[force]\n"Heavy Tank" = 6\n',
    "rail-gun.toml": 'game = "ogre"\nkind = "unit"\nname = "Rail gun"\nlike = "howitzer"\nattack = 8\n',
    "owned.toml": 'game = "ogre"\nkind = "collection"\n[miniatures]\ngev = 12\n',
}


def versions_now(service):
    """Returns the current format versions. The service must hold a game of each kind to read them from."""
    games = [service.open(listing.id) for listing in service.games()]
    states = {game.game.id: game.game.pack(service.state_at(game.id, 0)).version for game in games}
    return {"database": DATABASE_VERSION, "save": SAVE_VERSION, **states}


def contents(service, game_id, token=None):
    """Returns all that must survive of a game, in a form that later releases may only add to."""
    game, journal = service.open(game_id, token), Journal(service.database)
    record = journal.game(game_id)
    dice = SeededDice(record.seed, journal.step(game_id, record.head).seeded_dice)
    numbers = [*range(0, game.tip, STATES_APART), game.last.number, game.tip]
    found = {
        "game": game.game.id,
        "revision": game.revision,
        "head": game.last.number,
        "steps": [
            {
                "id": step.id,
                "parent": step.parent,
                "command": step.command,
                "dice": step.dice,
                "when": step.entry.status_line_before,
                **asdict(replace(step.entry, events=())),
                "lines": [asdict(event) for event in step.entry.events],
            }
            for step in journal.all_steps(record)
        ],
        "states": [game.game.public_view(service.state_at(game_id, n, game.seat)) for n in numbers],
        "roll": game.roll and {"dice": game.roll.dice, "loose": game.roll.loose},
        "ticks": game.ticks,
        "remarks": [remark.text for remark in SessionExtras.from_json(record.extras).remarks],
        "photos": sorted(journal.photo_sizes(game_id)),
        "next_dice": [dice() for _ in range(10)],
    }
    return json.loads(json.dumps(found))


def _stock_the_library(library):
    for folder, shipped in (("scenarios", SCENARIOS), ("monsters", ["godzilla"]), ("kaiju", None)):
        for thing_id in shipped or list(library.folder(folder).shipped)[:1]:
            library.save(folder, library.folder(folder).get(thing_id), f"My {thing_id}")
    for name, text in TYPED.items():
        library.import_file(io.BytesIO(text.encode()), name)
    stronger = library.folder("monsters").get("my-godzilla").model_copy(update={"body": 90})
    library.save("monsters", stronger, stronger.name, "my-godzilla")


def write_fixtures(folder):
    (folder / "saves").mkdir(parents=True)
    with closing(GameService(folder / "data", GAMES)) as service:
        _stock_the_library(service.library)
        games = {}
        for random_game in play_sample_games(service):
            token = next(iter(random_game.tokens.values()), None)
            game = service.open(random_game.id, token)
            has_secrets = game.seats and not game.game.is_over(game.state)
            save = None if has_secrets else f"{game.game.id}-{game.id}.kaiju"
            if save:
                with (folder / "saves" / save).open("wb") as file:
                    service.export_game(game.id, file)
            games[game.id] = {"name": game.name, "tokens": random_game.tokens, "save": save}
            games[game.id]["seats"] = to_jsonable_python(game.seats)
            games[game.id]["contents"] = contents(service, game.id, token)
        deleted = service.create("king-of-tokyo", "Deleted").id
        known = {"versions": versions_now(service), "games": games, "deleted": deleted}
        service.delete(deleted)
        service.backups.back_up()
        (folder / "everything.kaiju").write_bytes(b"".join(export_everything(service, with_secrets=True)))
    # The two backups are identical, and last-write.txt would not match a copy of the database.
    list_backups(folder / "data/games.sqlite3")[0].path.unlink()
    (folder / "data/last-write.txt").unlink()
    (folder / "known.json.gz").write_bytes(gzip.compress(json.dumps(known).encode(), mtime=0))


if __name__ == "__main__":
    write_fixtures(KEPT / sys.argv[1])
