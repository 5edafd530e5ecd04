"""Tests exporting all the games and the library as one file, and importing it on another computer."""

import io
import json
import shutil
from contextlib import closing
from zipfile import ZipFile

import pytest

from assistant.games import GAMES
from assistant.games.ogre.file_kinds import MONSTERS
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.session import GameService, Submission
from assistant.storage import Journal
from assistant.storage.backups.find_backups import list_backups
from assistant.storage.backups.recovery import recover
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from tests.conftest import KEY, joined_client
from tests.games.ogre.ui.test_table_editor import Editor
from tests.random_game import SCENARIOS, RandomGame
from tests.storage.damage_trial import steps_of
from tests.storage.test_backups import FORCE, note, put


@pytest.fixture
def other(tmp_path, compiled_templates):
    """Starts the service of a second computer, with a test client as its `client`."""
    with closing(GameService(tmp_path / "other", GAMES)) as service:
        app = create_app(service, AccessKey(service.data_dir, KEY))
        app.jinja_env.bytecode_cache = compiled_templates
        service.client = joined_client(app)
        yield service


def download(client, **options):
    with client.get("/backups/everything", **options) as reply:
        return reply.data


def bring_in(service, content):
    reply = service.client.post("/import", data={"file": (io.BytesIO(content), "all.kaiju")})
    return reply.location.partition("?")[2] if reply.location else reply.json["message"]


def changed(content, members):
    with ZipFile(io.BytesIO(content)) as old, ZipFile(target := io.BytesIO(), "w") as new:
        for name, data in ({name: old.read(name) for name in old.namelist()} | members).items():
            new.writestr(name, data)
    return target.getvalue()


def library_of(service):
    return {name: service.backups.library.read(name).decode() for name in service.backups.library.hashes()}


def test_everything_arrives_whole_and_playable_and_only_once(service, client, other):
    playthroughs = [RandomGame(service, scenario) for scenario in SCENARIOS]
    photo = playthroughs[0].lay_plain_photo()
    for playthrough in reversed(playthroughs):
        playthrough.play(6)
    service.delete(service.create("tokyo").id)
    for name in (
        "forces/hammer.toml",
        "forces/deleted/old.toml",
        "forces/versions/hammer/1.toml",
        "rules/unsaved/1.jsonl",
    ):
        put(service, name, name)
    content = download(client)
    assert bring_in(other, content) == "games=6&files=4&already_here=0"
    assert bring_in(other, content) == "games=0&files=0&already_here=6"
    assert (other.games(), other.deleted_games()) == (service.games(), service.deleted_games())
    assert (steps_of(other), library_of(other)) == (steps_of(service), library_of(service))
    assert other.photo(playthroughs[0].id, photo) == service.photo(playthroughs[0].id, photo)
    for playthrough in playthroughs:
        for token in playthrough.tokens.values():
            assert other.open(playthrough.id, token) == service.open(playthrough.id, token)
        note(other, playthrough.id)
    assert bring_in(other, content) == "games=0&files=0&already_here=6"
    for playthrough in playthroughs:
        playthrough.service = other
        playthrough.play(2)


def test_a_game_played_further_comes_as_a_copy_and_one_imported_before_does_not(service, client, other):
    game, single = service.create("tokyo", "Friday").id, service.create("king-of-tokyo").id
    service.export_game(single, save := io.BytesIO())
    other.import_game(save, "single.kaiju")
    assert bring_in(other, download(client)) == "games=1&files=0&already_here=1"
    note(service, game, "There")
    here = note(other, game, "Here")
    content = download(client)
    assert [bring_in(other, content)[:7] for _ in range(2)] == ["games=1", "games=0"]
    assert (other.games()[0].name, other.open(game)) == ("Friday (2)", here)


def test_play_that_redo_can_no_longer_reach_comes_in_as_a_copy(service, client, other):
    game_id = service.create("tokyo").id
    note(service, game_id, "First try.")
    bring_in(other, content := download(client))
    other.submit(game_id, Submission(request_id="back", revision=1, command={"type": "undo"}))
    note(other, game_id, "Second try.")
    assert [bring_in(other, content).partition("&")[0] for _ in range(2)] == ["games=1", "games=0"]


def test_a_restore_keeps_a_game_that_was_deleted_for_good_and_brought_in_again(client, service, other):
    game_id = service.create("tokyo").id
    bring_in(other, content := download(client))
    other.delete(game_id)
    other.delete_for_good({game_id})
    other.backups.back_up()
    bring_in(other, content)
    other.database.close()
    recover(other.database.path, list_backups(other.database.path), other.host)
    with closing(GameService(other.data_dir, GAMES)) as restored:
        assert [game.id for game in restored.games()] == [game_id]


def test_a_table_does_not_take_the_figures_of_another_monster_with_its_monsters_id(service, client, other):
    rex = standard_rulebook().monsters["godzilla"].model_copy(update={"name": "Rex", "body": 90})
    service.library.save(MONSTERS, rex, "rex")
    other.library.save(MONSTERS, rex.model_copy(update={"body": 30}), "rex")
    editor = Editor(client, "tokyo")
    editor.edit("set", path="sides.0.monster", value="rex")
    table_id = editor.save()["id"]
    bring_in(other, download(client))
    game_id = other.client.post("/games", data={"scenario": table_id}).location.rpartition("/")[2]
    assert other.open(game_id).state.monsters["godzilla"].body == 90


def test_a_save_zipped_twice_comes_in_and_another_zip_says_what_it_lacks(service, other):
    def zipped(name, content):
        with ZipFile(target := io.BytesIO(), "w") as archive:
            archive.writestr(name, content)
        return target.getvalue()

    service.export_game(service.create("tokyo").id, save := io.BytesIO())
    assert "imported=" in bring_in(other, zipped("a/b.zip", zipped("c/tokyo.kaiju", save.getvalue())))
    assert "is not a Kaiju Table save" in bring_in(other, zipped("games.sqlite3", b"SQLite"))


def test_a_library_file_of_the_same_name_replaces_nothing_and_keeps_its_versions(service, client, other):
    put(service, "forces/hammer.toml", FORCE.format(1))
    put(service, "forces/versions/hammer/0001-20260101-1200.toml", FORCE.format(2))
    put(service, "forces/unsaved/closed.json", "theirs")
    put(other, "forces/Hammer.toml", FORCE.format(3))
    put(other, "forces/unsaved/closed.json", "ours")
    content = download(client)
    assert "files=2" in bring_in(other, content)
    assert library_of(other) == {
        "forces/Hammer.toml": FORCE.format(3),
        "forces/hammer-2.toml": FORCE.format(1),
        "forces/versions/hammer-2/0001-20260101-1200.toml": FORCE.format(2),
        "forces/unsaved/closed.json": "ours",
    }
    other.library.save("forces", other.library.folder("forces").get("Hammer"), "Hammer", "hammer-2")
    assert "files=0" in bring_in(other, content)
    other.library.delete("forces", "hammer-2")
    assert "files=0" in bring_in(other, content)


@pytest.mark.parametrize(("address", "host"), [("192.168.1.20", "localhost"), ("127.0.0.1", "table.example")])
def test_another_device_gets_no_secret_and_is_told_so(service, client, other, address, host):
    playing, deleted, tokyo = (
        RandomGame(service, "megazilla"),
        RandomGame(service, "megazilla"),
        service.create("tokyo").id,
    )
    service.delete(deleted.id)
    device = {
        "environ_overrides": {"REMOTE_ADDR": address},
        "base_url": f"http://{host}",
        "headers": {"Authorization": f"Bearer {KEY}"},
    }
    assert "On this device the file leaves out" in client.get("/backups", **device).text
    assert "holds both players’ secrets" in client.get("/backups").text
    content = download(client, **device)
    assert ZipFile(io.BytesIO(content)).namelist() == [f"games/{tokyo}.kaiju", "manifest.json"]
    assert playing.id.encode() not in ZipFile(io.BytesIO(content)).read("manifest.json")
    assert bring_in(other, content).startswith("games=1")


def test_a_faulty_part_is_named_and_the_rest_comes_in(service, client, other, tmp_path):
    sound, spoilt = service.create("tokyo").id, service.create("tokyo").id
    strays = ["library/../outside.txt", "library/forces/../../outside.txt", "library/table-key.txt"]
    content = changed(download(client), {f"games/{spoilt}.kaiju": b"no", **dict.fromkeys(strays, b"no")})
    message = bring_in(other, content)
    assert all(words in message for words in ("all but 4 parts", spoilt, *strays))
    assert ([game.id for game in other.games()], library_of(other), [*tmp_path.rglob("outside*")]) == (
        [sound],
        {},
        [],
    )


def test_a_large_file_comes_in_pieces_and_a_repeated_piece_counts_once(service, client, other):
    game, content = service.create("tokyo").id, download(client)
    for at, end, received in ((0, 100, 100), (0, 100, 100), (200, 300, 100), (100, None, len(content))):
        reply = other.client.post(f"/import/pieces?upload=u&at={at}", data=content[at:end])
        assert reply.json == {"received": received}
    reply = other.client.post("/import", data={"upload": "u", "name": "all.kaiju"}, follow_redirects=True)
    assert "1 game and 0 library files have been brought in" in reply.text
    assert other.revision(game) == 0


@pytest.mark.parametrize("folder", ["Friday/", "Games/Friday.kaiju/", "./", "Friday\\", "the save itself"])
@pytest.mark.parametrize("address", ["export", "everything"])
def test_a_file_that_was_unpacked_and_zipped_again_is_the_same(service, client, other, folder, address):
    playthrough = RandomGame(service, "tokyo")
    playthrough.lay_plain_photo()
    with client.get(
        f"/games/{playthrough.id}/export" if address == "export" else "/backups/everything"
    ) as reply:
        old, members = ZipFile(io.BytesIO(reply.data)), {"Saves/Friday.kaiju": reply.data}
    if folder != "the save itself":
        members = {folder + name.replace("/", folder[-1]): old.read(name) for name in old.namelist()}
    litter = [folder, f"{folder}states/", f"{folder}.DS_Store", f"{folder}library/.DS_Store", "__MACOSX/"]
    litter += [f"__MACOSX/{folder}._manifest.json", "__MACOSX/manifest.json", "__MACOSX/._Friday.kaiju"]
    with ZipFile(target := io.BytesIO(), "w") as new:
        for name, content in (dict.fromkeys(litter, b"") | members).items():
            new.writestr(name, content)
    bring_in(other, target.getvalue())
    assert [*steps_of(other).values()] == [*steps_of(service).values()]


def test_a_zip_of_several_saves_says_so(service, other, tmp_path):
    for name in ("one", "two"):
        service.export_game(service.create("tokyo").id, save := io.BytesIO())
        ZipFile(save).extractall(tmp_path / "saves" / name)
    shutil.make_archive(tmp_path / "both", "zip", tmp_path / "saves")
    assert "holds 2 saves. Unpack it" in bring_in(other, (tmp_path / "both.zip").read_bytes())


def test_work_under_way_comes_with_a_save_and_is_checked(service, other):
    game = service.create("tokyo").id
    service.tick(game, "gev-1", True, "tick", None)
    service.export_game(game, save := io.BytesIO())
    manifest = json.loads(ZipFile(save).read("manifest.json")) | {"extras": '{"ticks": 3}'}
    assert "manifest.json: extras" in bring_in(
        other, changed(save.getvalue(), {"manifest.json": json.dumps(manifest)})
    )
    bring_in(other, save.getvalue())
    assert [Journal(other.database).game(each.id).extras for each in other.games()] == ['{"ticks":["gev-1"]}']
