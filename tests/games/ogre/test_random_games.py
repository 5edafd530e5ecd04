"""Tests, with seeded random stored games, that undo and a save file each restore the exact state."""

import io
from random import Random

import pytest

from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.session import Submission
from tests.games.ogre.random_player import RandomPlayer


def submit(service, game, command, anyway=()):
    sent = {
        "request_id": f"r{game.revision}",
        "revision": game.revision,
        "command": command,
        "anyway": anyway,
    }
    return service.submit(game.id, Submission(**sent, roll=command["type"] not in ("undo", "redo")))


@pytest.mark.parametrize(("seed", "scenario"), [*enumerate(["tokyo-ogre", "party-crasher", "duel-redux"])])
def test_undo_and_export_lose_nothing(service, seed, scenario, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", Random(seed).randbytes)
    player = RandomPlayer(Random(seed), has_map=True)
    game = service.create(scenario)
    states = [game.state]
    while len(states) < 60:
        command = player.command(game.state)
        try:
            try:
                game = submit(service, game, command)
            except ObjectionsRaised as objected:
                game = submit(service, game, command, [objection.code for objection in objected.objections])
        except Refusal:
            assert service.open(game.id).state == states[-1]
        else:
            states.append(game.state)
    file = io.BytesIO()
    service.export_game(game.id, file)
    file.seek(0)
    copy = service.import_game(file, "copy.kaiju")
    assert service.history(copy.id, 100) == service.history(game.id, 100)
    for each in (game, copy):
        assert each.state == states[-1]
        for state in reversed(states[:-1]):
            each = submit(service, each, {"type": "undo"})
            assert each.state == state
