"""Tests that data outside the undo history, such as an unfinished roll, is stored and exported."""

import io
import json
from dataclasses import replace
from zipfile import ZipFile

from assistant.storage import Journal

EXTRAS = '{"ticks":["gev-1"]}'


def set_extras(service, game_id):
    journal = Journal(service.database)
    record = journal.game(game_id)
    journal.move_head(replace(record, revision=record.revision + 1, extras=EXTRAS), None)


def manifest_of(service, game_id):
    service.export_game(game_id, file := io.BytesIO())
    return json.loads(ZipFile(file).read("manifest.json"))


def test_it_survives_a_restore(service):
    game = service.create("tokyo")
    service.backups.back_up()
    set_extras(service, game.id)
    with service.database.writing() as db:
        db.execute("UPDATE parts SET data = x'00'")
    service.close()
    service.database.damage = "spoilt"
    assert service.recover().whole == {game.id}
    assert Journal(service.database).game(game.id).extras == EXTRAS


def test_a_save_file_has_it_only_when_there_is_some_and_a_public_record_never(service):
    game, secret = service.create("tokyo"), service.create("megazilla")
    assert "extras" not in manifest_of(service, game.id)
    set_extras(service, game.id)
    set_extras(service, secret.id)
    assert manifest_of(service, game.id)["extras"] == EXTRAS
    assert "extras" not in manifest_of(service, secret.id)
