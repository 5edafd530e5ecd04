"""Tests the library, the monster editor and the house rules page, as forms."""

import io

import pytest

from assistant.games.ogre.file_kinds import RuleSet
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, standard_rulebook
from assistant.games.ogre.ui.library.lookups import force_lists, save_force
from tests.race_setup import send
from tests.web.screen import Controls, Form


def filled(client, path, changes):
    fields = Form(client.get(path).text).fields
    assert changes.keys() <= fields.keys()
    return fields | changes


def save_set(client, service, changes):
    reply = client.post(
        "/house-rules/new", data=filled(client, "/house-rules/new", {"name": "Club", **changes})
    )
    assert reply.status_code == 303
    return service.library.get("rules", "club", RuleSet).rulebook


def test_an_untouched_page_gives_the_standard_rules(client, service):
    assert save_set(client, service, {}) == standard_rulebook()


def test_a_column_and_a_ring_can_be_added_and_a_column_renamed(client, service):
    results = {f"columns[7].results[{face}]": "D" for face in range(6)}
    column = {"columns[7].odds": "3-2", "columns[7].ratio": "1.5", **results, "columns[2].odds": "evens"}
    rules = save_set(client, service, {**column, "blast.rings[7]": "15", "blast.block[6]": "1-2"})
    assert [column.odds for column in rules.columns][2:5] == ["evens", "3-2", "2-1"]
    assert (rules.tread_odds, rules.blast.rings[-1], rules.blast.block[-2:]) == (
        "evens",
        15,
        ("evens", "1-2"),
    )


@pytest.mark.parametrize("text", ["", "nan", "1e999", "-1", "<b>"])
def test_a_bad_figure_is_named_and_the_rest_of_the_form_kept(client, service, text):
    sent = {"name": "Club", "units.gev.range": text, "house.turn_limit": "12"}
    reply = client.post("/house-rules/new", data=sent)
    assert (reply.status_code, service.library.all("rules", RuleSet)) == (422, {})
    assert "GEV: Range: " in reply.text
    assert Form(reply.text).fields.items() >= sent.items()


def test_a_game_changes_its_rules_in_one_step_that_can_be_undone(client, service):
    game = service.create("tokyo")
    path = f"/games/{game.id}/rules"
    form = filled(client, path, {"house.turn_limit": "12", "movement.terrain.woods.gev.stops": "false"})
    send(service, game.id, "note", {"text": "Play goes on meanwhile."})
    assert client.post(path, data=form).location == f"/games/{game.id}"
    rules = service.open(game.id).state.rules
    assert (rules.house.turn_limit, rules.movement.terrain["woods"]["gev"].stops) == (12, False)
    assert send(service, game.id, "undo").state == game.state


def test_a_games_rules_are_kept_as_a_set_for_another_to_adopt(client, service):
    first, second = service.create("tokyo"), service.create("tokyo")
    client.post(f"/games/{first.id}/rules", data={"keep": "", "name": "Club", "block_defence": "5"})
    client.post(f"/games/{second.id}/rules", data={"adopt": "club"})
    assert [service.open(game.id).state.rules.block_defence for game in (first, second)] == [4, 5]


def test_a_shipped_monster_is_saved_as_a_copy_which_is_then_edited_in_place(client, service):
    client.post("/monsters/karakuri", data=filled(client, "/monsters/karakuri", {"monsters.own.stomp": "5"}))
    client.post("/monsters/my-karakuri", data={"monsters.own.name": "Mantis"})
    monsters = service.library.all("monsters", MonsterKind)
    assert list(monsters) == ["godzilla", "karakuri", "umibozu", "my-karakuri"]
    assert monsters["my-karakuri"].model_dump() == monsters["karakuri"].model_dump() | {
        "name": "Mantis",
        "stomp": 5,
    }


@pytest.mark.parametrize("outline", ["", "0,0 1,1 1,0 0,1", "a,b", "1,2,3 nan,1 4"])
def test_a_monster_with_no_sound_outline_is_not_saved(client, service, outline):
    reply = client.post("/monsters/new", data={"monsters.own.outline": outline})
    assert (reply.status_code, service.library.folder("monsters").own_files()) == (422, {})
    assert "Outline: " in reply.text


def test_a_monsters_bad_figure_is_named_as_it_is_typed(client):
    sheet = client.post("/monsters/new/sheet", data={"monsters.own.stomp": "1.5"}).text
    assert "Stomp strength: 1.5 is not a whole number" in sheet


def test_the_import_page_takes_the_sound_files_and_explains_the_rest(client):
    sound = client.get("/library/monsters/umibozu/export").data
    files = [
        (sound, "blob.toml"),
        (sound.replace(b"stomp", b"stmop"), "<i>.toml"),
        (b"#" * (6 << 20), "big.toml"),
    ]
    reply = client.post("/library/import", data={"file": [(io.BytesIO(data), name) for data, name in files]})
    for words in ("as blob.toml", "&lt;i&gt;.toml: line ", "did you mean “stomp”?", "limit of 5 MB"):
        assert words in reply.text


def test_a_force_saved_again_under_its_name_can_be_got_back(app, client):
    with app.app_context():
        save_force("Line", {"gev": 1})
        save_force("Line", {"gev": 2, "truck": 0})
        assert [kept.force for kept in force_lists().values()] == [{"gev": 2}]
    assert "Force, gev 1 2" in Controls(client.get("/library/forces/line/versions").text).text


@pytest.mark.parametrize(
    "path", ["/monsters/x", "/house-rules/x", "/library/x/y/export", "/library/rules/../export"]
)
def test_what_is_not_in_the_library_is_not_found(client, path):
    assert client.get(path).status_code == 404
