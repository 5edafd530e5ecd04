"""Keeps what today's code stores, for every later release to open: `python -m tests.formats.write_fixtures NAME`.

Run it when a format version is raised. A folder that has been released is never made again.
"""

import gzip
import io
import json
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from pydantic_core import to_jsonable_python

from assistant.engine.dice import SeededDice
from assistant.games import GAMES
from assistant.session import Tables
from assistant.session.extras import Extras
from assistant.session.full_export import export_everything
from assistant.storage import Journal
from assistant.storage.backups.files import backups_in
from assistant.storage.journal.schema import FORMAT_VERSION as DATABASE_VERSION
from assistant.storage.saves.save_format import FORMAT_VERSION as SAVE_VERSION
from tests.formats.sample_games import played
from tests.random_game import SCENARIOS

KEPT = Path(__file__).parent / "kept"
STATES_APART = 8
TYPED = {
    "club.toml": 'game = "ogre"\nkind = "rules"\nname = "Club"\n[house]\nmonster_eats = true\n',
    "hammer.toml": 'game = "ogre"\nkind = "force"\nname = "Hammer"\n[force]\n"Heavy Tank" = 6\n',
}


def versions_now(tables):
    """A state's version is only to be had from a state, so the table needs a game of each kind."""
    games = [tables.open(listing.id) for listing in tables.games()]
    states = {game.game.id: game.game.pack(tables.state_at(game.id, 0)).version for game in games}
    return {"database": DATABASE_VERSION, "save": SAVE_VERSION, **states}


def contents(tables, game_id, token=None):
    """What a player would miss, in terms that no later release changes but by adding to them."""
    game, journal = tables.open(game_id, token), Journal(tables.database)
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
                **asdict(step.entry),
            }
            for step in journal.all_steps(record)
        ],
        "states": [game.game.public_view(tables.state_at(game_id, n, game.seat)) for n in numbers],
        "roll": game.roll and {"dice": game.roll.dice, "loose": game.roll.loose},
        "ticks": game.ticks,
        "remarks": [remark.text for remark in Extras.read(record.extras).remarks],
        "photos": sorted(journal.photo_sizes(game_id)),
        "next_dice": [dice() for _ in range(10)],
    }
    return json.loads(json.dumps(found))


def _stock_the_library(library):
    for folder, shipped in (("scenarios", SCENARIOS), ("monsters", ["godzilla"]), ("kaiju", None)):
        for thing_id in shipped or list(library.shelf(folder).shipped)[:1]:
            library.save(folder, library.shelf(folder).get(thing_id), f"My {thing_id}")
    for name, text in TYPED.items():
        library.import_file(io.BytesIO(text.encode()), name)
    stronger = library.shelf("monsters").get("my-godzilla").model_copy(update={"body": 90})
    library.save("monsters", stronger, stronger.name, "my-godzilla")


def keep(folder):
    (folder / "saves").mkdir(parents=True)
    with closing(Tables(folder / "data", GAMES)) as tables:
        _stock_the_library(tables.library)
        games = {}
        for evening in played(tables):
            token = next(iter(evening.tokens.values()), None)
            game = tables.open(evening.id, token)
            has_secrets = game.seats and not game.game.is_over(game.state)
            save = None if has_secrets else f"{game.game.id}-{game.id}.kaiju"
            if save:
                with (folder / "saves" / save).open("wb") as file:
                    tables.export_game(game.id, file)
            games[game.id] = {"name": game.name, "tokens": evening.tokens, "save": save}
            games[game.id]["seats"] = to_jsonable_python(game.seats)
            games[game.id]["contents"] = contents(tables, game.id, token)
        deleted = tables.create("king-of-tokyo", "Deleted").id
        known = {"versions": versions_now(tables), "games": games, "deleted": deleted}
        tables.delete(deleted)
        tables.backups.back_up()
        (folder / "everything.kaiju").write_bytes(b"".join(export_everything(tables, with_secrets=True)))
    # The two backups are alike, and the note of the last write fits no copy of the file.
    backups_in(folder / "data/games.sqlite3")[0].path.unlink()
    (folder / "data/last-write.txt").unlink()
    (folder / "known.json.gz").write_bytes(gzip.compress(json.dumps(known).encode(), mtime=0))


if __name__ == "__main__":
    keep(KEPT / sys.argv[1])
