"""Tests that two games that differ only in one seat's secrets look the same to all others, by every route."""

import re
from collections import Counter
from contextlib import closing

import pytest

from assistant.engine.steps import Step
from assistant.games import GAMES
from assistant.session import GameService
from assistant.session.seat_pins import SeatPin
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from tests.conftest import KEY, every_route
from tests.web.seated_client import SeatedClient

ARMY = ["police"] * 6 + ["soldiers"] * 4 + ["tank"] * 3 + ["navy-ship"] * 3
WEAPONS = ["nuke", "nuke", "jet", "cruise-missile", "scientist", "artillery"]
HELICOPTERS = ["helicopter"] * 4 + ["hovercraft", "coast-guard"]
# The last two cards of each hand are discarded face up.
STRONG = ["megahustle", "domino-effect", "tough-hide", "stomp", "dodge", "regeneration", "swat", "swat"]
WEAK = ["tidal-wave"] * 3 + ["skyscrapers"] * 3 + ["swat", "swat"]

PROBES = [
    ("order", {"hustles": 1}),
    ("regenerate", {"domino": True}),
    ("launch", {"kind": "nuke", "at": "Z99"}),
    ("deploy", {"kind": "jet", "at": "B5"}),
    ("destroy", {"card": "stomp", "units": ["nobody"]}),
    ("correct_unit", {"unit": "jet-1", "at": "A1"}),
    ("set_rules", {"changes": {"reserve_visible": True}}),
    ("rewind", {"step": 0}),
    ("decline", {}),
]
DRAFTS = [
    *({"dialog": dialog} for dialog in ("cards", "forces", "log", "correct")),
    {"tool": "nuke", "kind": "jet", "block": "A4"},
    {"hustles": 1, "path": ["A4"], "card": "stomp", "parries": [{"card": "dodge", "attacks": ["shell-1"]}]},
]


def touch(seated, **gesture):
    game = seated.game
    body = {"request_id": "touch", "revision": game["revision"], "draft": {"seat": game["seat"]}}
    assert seated.ask(f"/games/{seated.game_id}/screen", {**body, "gesture": gesture}).status_code == 200


def probe_everything(seated, app):
    """Sends every probe to the API and the play screen, and opens every page of the game."""
    for command, fields in PROBES:
        if command != "order" or seated.game["seat"] != "monster":
            seated.send(command, **fields)
    seated.send("note", {"revision": 0}, text="Stale")
    for fields in DRAFTS:
        touch(seated, set=fields)
    for command, fields in PROBES[:5]:
        touch(seated, set={"pending": {"command": {"type": command, **fields}}})
    touch(seated, set={"pending": {"command": {"type": "reveal"}}})
    for rule in every_route(app):
        if "GET" in rule.methods and (rule.arguments == {"game_id"} or rule.rule in ("/", "/api/games")):
            seated.ask(rule.rule.replace("<game_id>", seated.game_id))
    for page in ("/odds", "/forecast"):
        seated.ask(f"{page}?game={seated.game_id}")


@pytest.fixture
def replies_in(tmp_path_factory, monkeypatch):
    """Plays up to the fourth reveal, and returns all the replies that each of the three clients received."""

    def replies_in(pile, deck, last_order):
        def stacked(step, name, items):
            top = {"pile": pile, "deck": deck}[name]
            rest = sorted((Counter(items) - Counter(top)).elements())
            return (*top, *(rest if top in (STRONG, ARMY + WEAPONS) else reversed(rest)))

        monkeypatch.setattr(Step, "shuffled", stacked)
        monkeypatch.setattr("assistant.session.game_service.game_id_for", lambda _: "twin")
        monkeypatch.setattr("assistant.session.seats.initial_pin", lambda _: SeatPin(digits="1954"))
        folder = tmp_path_factory.mktemp("twin")
        with closing(GameService(folder, GAMES)) as service:
            app = create_app(service, AccessKey(folder, KEY))
            app.testing = True
            seated_clients = play(app, last_order)
        # A form's request id is drawn at random.
        return [
            [(*head, re.sub(rb"\b[0-9a-f]{24}\b", b"", body)) for *head, body in s.replies]
            for s in seated_clients
        ]

    return replies_in


def play(app, last_order):
    monster, jdf, watcher = seated_clients = SeatedClient.at_a_new_game(app, rules={"opening_hand": 4})

    def do(seated, command, **fields):
        phase = seated.do(command, **fields)["state"]["phase"]
        for each in seated_clients:
            touch(each)
        return phase

    do(jdf, "deploy", kind="navy-ship", at="B5")
    do(jdf, "next_phase")
    do(monster, "land", at="A5")
    for turn in (1, 2, 3):
        do(monster, "order")
        assert do(jdf, "reveal") == "damage"
        assert do(monster, "defend") == "destroy"
        if turn == 1:
            assert do(monster, "next_phase") == "draw"
            do(monster, "discard", cards=["swat", "swat"])
            do(monster, "set_draws", count=0)
        else:
            assert do(monster, "next_phase") == "recruit"
            do(jdf, "next_phase")
    do(monster, "order", **last_order)
    do(monster, "undo")
    jdf.ask(f"/games/{jdf.game_id}")
    do(monster, "redo")
    assert [do(jdf, "next_phase"), do(jdf, "next_phase")] == ["artillery", "missiles"]
    for seated in (monster, jdf, watcher):
        probe_everything(seated, app)
    return seated_clients


@pytest.mark.long
def test_the_monsters_secrets_reach_nobody_else(replies_in):
    dash = {"path": ["A4", "A3", "A2", "A1"], "hustles": 1, "dominoes": 1}
    one, other = replies_in(ARMY + WEAPONS, STRONG, dash), replies_in(ARMY + WEAPONS, WEAK, {})
    assert one[0] != other[0]
    assert one[1:] == other[1:]


@pytest.mark.long
def test_the_jdfs_secrets_reach_nobody_else(replies_in):
    one, other = replies_in(ARMY + WEAPONS, STRONG, {}), replies_in(ARMY + HELICOPTERS, STRONG, {})
    assert one[1] != other[1]
    assert one[::2] == other[::2]
