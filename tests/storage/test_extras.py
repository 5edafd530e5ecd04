"""Work that is under way is stored with its game, and goes wherever the game goes."""

import io
import json
from dataclasses import replace
from zipfile import ZipFile

from assistant.storage import Journal

EXTRAS = '{"ticks":["gev-1"]}'


def set_extras(tables, game_id):
    journal = Journal(tables.database)
    record = journal.game(game_id)
    journal.move_head(replace(record, revision=record.revision + 1, extras=EXTRAS), None)


def manifest_of(tables, game_id):
    tables.export_game(game_id, file := io.BytesIO())
    return json.loads(ZipFile(file).read("manifest.json"))


def test_it_survives_a_restore(tables):
    game = tables.create("tokyo")
    tables.backups.back_up()
    set_extras(tables, game.id)
    with tables.database.writing() as db:
        db.execute("UPDATE parts SET data = x'00'")
    tables.close()
    tables.database.damage = "spoilt"
    assert tables.recover().whole == {game.id}
    assert Journal(tables.database).game(game.id).extras == EXTRAS


def test_a_save_file_has_it_only_when_there_is_some_and_a_public_record_never(tables):
    game, secret = tables.create("tokyo"), tables.create("megazilla")
    assert "extras" not in manifest_of(tables, game.id)
    set_extras(tables, game.id)
    set_extras(tables, secret.id)
    assert manifest_of(tables, game.id)["extras"] == EXTRAS
    assert "extras" not in manifest_of(tables, secret.id)
