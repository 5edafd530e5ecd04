import json
import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest

from assistant.games.ogre.file_kinds import MONSTERS, RULE_SETS, RuleSet
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict, with_changes
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.ui.calculator.page import QUESTIONS
from assistant.games.ogre.ui.calculator.question_form import address
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from tests.conftest import KEY, joined_client
from tests.web.screen import Controls

ONE_SHOT = "/odds/volley?guns=4&body=4&energy=0"
EASIER = {"monsters": {"godzilla": {"odds": "2-1"}}}


def answered(client, link):
    """Polls a calculator page until its answer is ready, and returns its HTML."""
    while "Working it out" in (response := client.get(link, follow_redirects=True)).text:
        pass
    assert response.status_code == 200
    return response.text


def text_at(client, link):
    return Controls(answered(client, link)).text


def link_in(html, words):
    return unescape(re.search(rf'href="([^"]+)"[^>]*>{words}', html)[1])


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("?strength=4&target=any&defence=2", "Destroyed 50% Disabled 33% No effect 17%"),
        ("?strength=19&target=godzilla", "A hit costs him 19 body, and gives him 9 energy if he lives."),
        ("?strength=20&target=godzilla&terrain=town", "50% to hit"),
        ("?strength=6&target=heavy-tank&terrain=town", "6 strength 1–1 odds 33% to destroy"),
        ("?strength=4&target=infantry&squads=1&terrain=woods", "2–1 odds 83% to destroy 1 miss 2 kill"),
        ("?target=infantry", "1 miss 2 miss 3 −1 squad 4 −1 squad 5 kill 6 kill"),
        ("?guns=heavy-tank*3,superheavy,infantry*2,main&strength=2", "26 strength 2–1 odds 50% to hit"),
        ("?guns=gev*2&target=heavy-tank", "Add 2 more strength for odds of 2–1."),
        ("?guns=howitzer*2&target=gev", "Strength 10 is enough for these odds."),
        ("?guns=gev,ap*6&target=gev", "2 strength 1–1 odds"),
        ("?guns=gev,ap*4&target=infantry", "6 strength 2–1 odds"),
        (
            "?guns=heavy-tank*3&target=treads",
            "Roll for each attacker separately: on average it loses 4 treads.",
        ),
        ("?guns=heavy-tank&target=main&ogre=ninja", "17% to destroy"),
        ("?guns=heavy-tank&target=block", "3 damage 4 damage 5 rubble"),
        ("?guns=howitzer&target=structure", "It loses 12 structure points."),
        ("?guns=howitzer&target=structure&terrain=town", "It loses 6 structure points."),
        ("?strength=0&target=truck", "No effect 100%"),
        ("/volley?guns=4,4,3,6&body=10&energy=0&heal=never", "Chance to kill him 21%"),
        ("/plan?guns=6,6,4,4,4,3,3,2,1,1,1&body=12&energy=0", "Chance to kill him 69%"),
        ("/breath?targets=heavy-tank,howitzer,infantry:3&energy=12", "19.8"),
        (
            "/missile?body=30&energy=20&intercept=8&flown=25&friends=infantry:3@1",
            "Points you lose, on average",
        ),
        ("/overrun?movers=infantry&holders=godzilla", "Godzilla wins 100%"),
        ("/ogre?guns=4&hard_cover=yes", "Chance to destroy at least one 17%"),
    ],
)
def test_an_address_is_answered(client, link, words):
    assert words in text_at(client, f"/odds{link}")


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("?strength=lots&terrain=town", "Strength: “lots”. That is not a number."),
        ("?target=mothra", "There is no target “mothra”."),
        ("/volley?guns=4,-3&body=10", "Guns: “-3” should be at least 1."),
        ("/volley?guns=&body=10", "Guns: give at least 1."),
        ("/volley?guns=4&body=999", "Godzilla has at most"),
        ("/plan?guns=4&monster=mothra", "There is no monster “mothra”"),
        ("/plan?guns=4&rules=gone", "The library has no rule set “gone”."),
        ("/plan?guns=4&game=gone", "There is no such game."),
        ("/breath?targets=gev,infantry:9", "infantry:9"),
        ("/missile?flown=nan", "Flown: “nan”. That is not a length."),
        ("/missile?friends=gev", "should be KIND[:SQUADS]@INCHES"),
        ("/overrun?movers=&holders=gev", "at least one"),
        ("/ogre?guns=4&ogre=gev", "There is no Ogre “gev”"),
    ],
)
def test_a_bad_address_is_explained_and_kept(client, link, cause):
    text = text_at(client, f"/odds{link}")
    assert cause in text
    shared = re.search(r"http://localhost\S+", text)[0]
    assert set(parse_qsl(urlsplit(shared).query, True)) == set(parse_qsl(urlsplit(link).query, True))


def test_the_laptop_shares_a_link_that_other_devices_can_follow(service, data_dir):
    laptop = joined_client(create_app(service, AccessKey(data_dir, KEY), "192.168.1.5"))
    assert "http://192.168.1.5:80/odds?strength=9" in text_at(laptop, "/odds?strength=9")


def test_a_misspelt_field_is_named(client):
    assert "This question does not use “bdy”" in text_at(client, "/odds/volley?bdy=3")


@pytest.mark.parametrize("tab", QUESTIONS)
def test_nonsense_in_any_field_is_refused_and_stays_text(client, tab):
    for name in QUESTIONS[tab].model.model_fields:
        for nonsense in ("<b>:²/@,", "-inf"):
            html = answered(client, address(f"/odds/{tab}", {name: nonsense}))
            assert ('<p class="warning">' in html, "<b>:" in html) == (True, False), name


@pytest.mark.parametrize("tab", QUESTIONS)
def test_every_field_has_a_control(client, tab):
    opened = {
        "attack": "?target=any&squads=2&ogre=ninja",
        "missile": "?reactor=3",
        "overrun": "?holders=umibozu",
    }
    html = answered(client, f"/odds/{tab}{opened.get(tab, '')}")
    changed = [name for change in re.findall(r"data-change='(.+?)'", html) for name in json.loads(change)]
    assert set(QUESTIONS[tab].model.model_fields) - {*changed, *re.findall(r' name="(\w+)"', html)} == set()


def test_a_plan_is_followed_to_its_end(client):
    html = answered(client, "/odds/plan?guns=4,4&body=60&energy=9")
    assert "Fire a gun of 4." in html
    assert link_in(html, "It missed").endswith("?body=60&energy=9&guns=4")
    assert link_in(html, "It hit").endswith("?body=60&energy=7&guns=4")
    assert "It hit? He is dead. It missed" in text_at(client, "/odds/plan?guns=6,6&body=6&energy=0")
    assert "It missed" not in text_at(client, "/odds/plan?guns=6,4&body=7&energy=0")


def test_a_plan_is_followed_by_kind(client):
    html = answered(client, "/odds/plan?guns=superheavy*2&body=60&energy=9")
    assert "Fire a superheavy tank gun." in html
    assert link_in(html, "It missed").endswith("guns=superheavy,3")


def test_the_tabs_keep_the_monster_and_the_guns(client):
    html = answered(client, f"{ONE_SHOT}&heal=never")
    assert link_in(html, "Best fire") == "/odds/plan?guns=4&body=4&energy=0"
    assert link_in(html, "Missile") == "/odds/missile?body=4&energy=0"


def test_the_librarys_monsters_and_rule_sets_are_used(client, service):
    rules = standard_rulebook()
    newt = rules.monsters["godzilla"].model_copy(update={"name": "<Newt>", "body": 4})
    monster = service.library.save(MONSTERS, newt, newt.name)
    easier = RuleSet(name="Easier", rulebook=with_changes(rules_as_dict(rules), EASIER))
    rule_set = service.library.save(RULE_SETS, easier, easier.name)
    assert all(
        words in text_at(client, ONE_SHOT)
        for words in ("Chance to kill him 33%", "<Newt>", "Standard Easier")
    )
    assert "Chance to kill him 50%" in text_at(client, f"{ONE_SHOT}&rules={rule_set}")
    assert "on <Newt>, with 4 body" in text_at(client, f"/odds/volley?monster={monster}&rules={rule_set}")
    assert "<Newt> wins" in text_at(client, f"/odds/overrun?movers={monster}&holders=gev")
    assert "Against <Newt>" in text_at(client, f"/odds?target={monster}")


def test_a_game_lends_its_rules_and_is_a_tap_away(client, service):
    game = service.create("tokyo")
    body = {"request_id": "a", "revision": game.revision, "command": {"type": "set_rules", "changes": EASIER}}
    assert client.post(f"/api/games/{game.id}/commands", json=body).status_code == 200
    html = answered(client, f"/odds?game={game.id}")
    assert "50% to hit" in Controls(html).text
    assert link_in(html, "←") == f"/games/{game.id}"
    assert "Chance to kill him 50%" in text_at(
        client, link_in(html, "One by one") + "&guns=4&body=4&energy=0"
    )


def test_a_long_distribution_has_every_figure_as_text(client):
    html = answered(client, "/odds/volley?heal=never&guns=" + ",".join("1" * 20))
    figures = re.search(r"Show all 21 numbers.+?</details>", html, re.DOTALL)[0]
    assert re.findall(r"<dt>(\d+)", figures) == [str(body) for body in range(40, 61)]
    assert "<dd>0%" not in figures
