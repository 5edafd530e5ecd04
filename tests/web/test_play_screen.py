"""The shared play screen and pages, with a game that gives them as little as it can."""

import re
import runpy
from contextlib import closing
from pathlib import Path

import pytest

from assistant.engine.settings import list_settings
from assistant.web.play.gestures import STALE
from tests.conftest import every_route, joined_client
from tests.race_setup import SeatedRace, race_app
from tests.web.race.game import RaceGame
from tests.web.race.rules.state import HouseRules
from tests.web.screen import Controls, Device

seated = pytest.mark.parametrize("kind", [SeatedRace])


@pytest.fixture
def kind():
    return RaceGame


@pytest.fixture
def app(data_dir, kind):
    app, service = race_app(data_dir, kind())
    with closing(service):
        yield app


@pytest.fixture
def service(app):
    return app.extensions["kaiju_table"].service


@pytest.fixture
def game(service):
    return service.create("sprint").id


def sitting(app, game, *seats):
    client = joined_client(app)
    if seats:
        client.post(f"/games/{game}/seats", data={"action": "take", "seat": list(seats)})
    return Device(client, game)


def throw(device, *dice):
    for _ in dice:
        device.send(tap="die")
    return [device.roll(die, index) for index, die in enumerate(dice)][-1]


def test_taps_build_a_command_whose_dice_are_entered_one_by_one(client, game):
    assert "Score 0" in client.get(f"/games/{game}").text
    device = Device(client, game)
    assert "That is no die." in device.send(tap="cup")
    device.send(tap="die")
    device.send(tap="die")
    assert "Roll the rest for me" in device.roll(6)
    assert "Dice are entered but not yet applied: 6." in device.send(tap="die")
    assert "Roll for me" in device.do("undo")
    device.roll(3)
    assert re.search("Score 7.*0 in hand.*A go.*Gains 7", device.roll(4, 1))
    assert re.search("Score 0.*Undone: A go", device.do("undo"))
    assert "Score 7" in device.do("redo")


def test_an_objection_names_its_rule_and_can_be_overruled(client, game):
    device = Device(client, game)
    assert "Against the rules Cancel That is too many dice. T-1 published" in device.do("throw", dice=3)
    assert "Six pips" in device.send(set={"dialog": "rule", "rule": "T-1"})
    device.send(**next(gesture for gesture in device.controls.gestures if "anyway" in gesture))
    device.send(do={"type": "throw", "dice": 3}, roll=True)
    assert "Done anyway: That is too many dice. T-1" in device.send(set={"dialog": "log"})


def test_a_stale_command_is_not_applied_and_the_draft_is_kept(client, game):
    device, other = Device(client, game), Device(client, game)
    device.send(tap="die")
    other.do("note", text="Tea")
    assert re.search(f"Score 0.*1 in hand.*{STALE}", device.roll(6))


@pytest.mark.parametrize("gesture", [{"set": {"dialog": "../page"}}, {"set": {"wings": 2}}, {"tape": "x"}])
def test_nonsense_is_refused(client, game, gesture):
    assert Device(client, game).post(gesture).status_code == 422


def test_every_link_of_the_menu_leads_somewhere(client, game):
    html = Device(client, game).html
    links = re.findall('href="(.*?)"', html)
    assert {"/rules/race", f"/games/{game}/rules", f"/games/{game}/export"} < set(links)
    for link in links:
        with client.get(link) as response:
            assert response.status_code == 200


def test_the_rules_page_has_one_games_rules(client):
    page = client.get("/rules/race").text
    assert "Six pips" in page
    assert "OG-1" not in page
    assert "hex game" not in page
    assert client.get("/rules/chess").status_code == 404


def test_house_rules_are_chosen_at_the_start_and_changed_in_play(client, service):
    assert "Most dice in a throw" in client.get("/new/sprint").text
    address = client.post("/new/sprint", data={"name": "Cup", "rules.track": "long"}).location
    game = address.rpartition("/")[2]
    assert "Fixed for this game" in client.get(f"{address}/rules").text
    client.post(f"{address}/rules", data={"request_id": "a", "rules.doubles": "True"})
    opened_earlier = {"was.doubles": "False", "rules.doubles": "False", "rules.most_dice": "5"}
    client.post(f"{address}/rules", data={"request_id": "b", **opened_earlier})
    assert service.open(game).name == "Cup"
    assert service.open(game).state.rules == HouseRules(track="long", doubles=True, most_dice=5)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("10", "Type a whole number from 1 to 9."),
        ("", "Type a number first."),
        ("7,5", "7,5 is not a whole number."),
        ("9" * 5000, "A number has at most 24 characters."),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_setting_is_named_and_the_form_is_kept(client, game, typed, cause):
    for address in ("/new/sprint", f"/games/{game}/rules"):
        page = client.post(address, data={"rules.most_dice": typed, "rules.doubles": "True"})
        assert page.status_code == 422
        assert f"Most dice in a throw: {cause}" in page.text
        assert 'value="True" checked' in page.text


def test_ogres_own_routes_do_not_find_another_games_game(app, client, game):
    routes = [rule for rule in every_route(app) if rule.endpoint.startswith("ogre_")]
    routes = [rule for rule in routes if rule.arguments & {"game_id", "scenario_id", "table_id"}]
    assert len(routes) > 15
    for rule in routes:
        address = re.sub("<(scenario|table)_id>", "sprint", rule.rule).replace("<game_id>", game)
        address = re.sub("<.*?>", "1", re.sub("<any.*?>", "start", address))
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            assert client.open(address, method=method).status_code == 404, address
    for address in (
        f"/forecast?game={game}",
        "/forecast?scenario=sprint",
        "/print/sheets.pdf?scenario=sprint",
    ):
        assert client.get(address).status_code == 404
    assert "These odds are not for The Race." in client.get(f"/odds?game={game}").text
    for address in ("/solo", "/print", "/forecast"):
        assert "Sprint" not in client.get(address).text


def test_the_home_page_offers_each_game_and_says_which_a_saved_one_is(client, game):
    page = client.get("/").text
    assert page.index("Play Tokyo, even fight") < page.index("<h3>The Race</h3>")
    assert 'value="sprint" aria-label="Play: The Race"' in page
    assert "The Race · Score 0" in page
    assert f"/games/{game}/print" not in page


def test_the_library_links_each_scenario_to_its_games_editor(client):
    links = set(re.findall('href="(.*?)"', client.get("/library").text))
    assert {"/tracks/new", "/tracks/sprint", "/new/sprint", "/tables/tokyo"} < links
    assert "/tables/sprint" not in links


def test_a_games_rules_and_settings_are_written_for_the_manual(app):
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "reference"))
    rules, settings = app.games.pages("race").rule_texts().values(), list_settings(app.games["race"])
    page = script["page"]("Race", *script["rule_blocks"](rules), *script["setting_blocks"](settings, {}))
    assert "| `most_dice` | T-R1 | house rule | Most dice in a throw | 1 to 9 | 2 |" in page
    assert "| Track (only at the start) | `short` / `long` | `short` |" in page
    assert "- **published** Add the dice to the score." in page
    assert "| Six pips |" in page


@seated
def test_a_seat_reads_its_own_lines_and_an_undo_of_the_others_step_needs_both(app, game):
    red, blue, watcher = sitting(app, game, "red"), sitting(app, game, "blue"), sitting(app, game)
    red.send()
    assert "Only the thrower" in throw(red, 3)
    assert "Only the thrower" in red.send(set={"dialog": "log"})
    for other in (blue, watcher):
        assert "Only the thrower" not in other.send(set={"dialog": "log"})
        assert "Only the thrower" not in other.client.get(f"/games/{game}").text
    assert "Take a seat" in watcher.send()
    assert "Waiting for the other player to agree. Undo: A go." in blue.do("undo")
    assert "Both players must agree. Asked by Blue." in red.send()
    assert {"do": {"type": "accept"}} in red.controls.gestures
    assert {"do": {"type": "accept"}} not in blue.controls.gestures
    assert "Score 0" in red.do("accept")


@seated
def test_a_change_of_house_rules_waits_for_the_other_seat(app, game):
    red = sitting(app, game, "red")
    form = {"request_id": "a", "rules.doubles": "True"}
    page = red.client.post(f"/games/{game}/rules", data=form, follow_redirects=True)
    assert "Waiting for the other player to agree. House rule changed." in Controls(page.text).text


@seated
def test_no_draft_passes_from_one_seat_to_the_other_on_a_shared_tablet(app, game):
    tablet = sitting(app, game, "red", "blue")

    def change(action, *seat):
        tablet.client.post(f"/games/{game}/seats", data={"action": action, "seat": list(seat)})

    assert "Pass the tablet to Red" in tablet.send()
    change("show", "red")
    tablet.send()
    assert "1 in hand" in tablet.send(tap="die")
    change("cover")
    change("show", "blue")
    assert "0 in hand" in tablet.send(tap="die")


def test_a_page_is_sent_only_the_parts_that_it_lacks(client, game):
    def reply(gesture, shown):
        body = {"request_id": f"parts-{len(shown)}", "revision": 0, "draft": {}, "gesture": gesture}
        return client.post(f"/games/{game}/screen", json=body | {"shown": shown}).json

    whole = reply({}, [])
    assert reply({}, whole["shown"])["html"] == ""
    opened = reply({"set": {"dialog": "log"}}, whole["shown"])["html"]
    assert ('id="dialog"' in opened, 'id="turn"' in opened) == (True, False)
