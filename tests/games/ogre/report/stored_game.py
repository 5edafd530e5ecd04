"""Plays a stored game one command at a time, and builds its report."""

from assistant.engine.objections import ObjectionsRaised
from assistant.games.ogre.report.history import load_record
from assistant.games.ogre.report.summary import build_report
from assistant.session import Submission


class StoredGame:
    """A stored game that overrules every objection, and rolls any dice that a test does not give."""

    def __init__(self, service, scenario="tokyo", name=None, **setup):
        self.service = service
        self.id = service.create(scenario, name, setup).id

    @property
    def state(self):
        return self.service.open(self.id).state

    @property
    def record(self):
        return load_record(self.service, self.id)

    @property
    def report(self):
        return build_report(self.record)

    def do(self, type, roll=(), **fields):
        revision = self.service.revision(self.id)
        sent = {"request_id": f"r{revision}", "revision": revision, "command": {"type": type, **fields}}
        try:
            self.service.submit(self.id, Submission(**sent, dice=roll, roll=True))
        except ObjectionsRaised as objected:
            anyway = [objection.code for objection in objected.objections]
            self.service.submit(self.id, Submission(**sent, dice=roll, roll=True, anyway=anyway))
        return self

    def play_to(self, turn):
        while self.state.turn < turn:
            self.do("next_phase")
        return self


def skirmish(service, name=None):
    """Godzilla walks north, and is shot at twice in turn 1. In turn 2 he burns a tank and a town block."""
    game = StoredGame(service, name=name).do("place", to={"godzilla": [24, 42]})
    game.do("fire", [5], firers=["heavy-tank-1"], target="godzilla")
    game.do("fire", [1], firers=["heavy-tank-2"], target="godzilla").play_to(2)
    game.do("place", to={"godzilla": [24, 36]})
    game.do("breathe", [6], monster="godzilla", target="heavy-tank-1", strength=3, ranges={"heavy-tank-1": 2})
    return game.do("correct_blocks", blocks=[next(iter(game.state.ground.town))], condition="rubble")
