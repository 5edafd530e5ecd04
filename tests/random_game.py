"""Plays any of the five games at random through a GameService, with undo, redo and a rewind at its end."""

import hashlib
import io
from contextlib import suppress
from random import Random

from PIL import Image

from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.games.rockets.rules.turn import victory_in
from assistant.session import SeatChange, Submission
from tests.games.battle_kaiju import random_player as battle_kaiju
from tests.games.king_of_tokyo import random_player as king_of_tokyo
from tests.games.megazilla import random_player as megazilla
from tests.games.ogre import random_player as ogre
from tests.games.rockets import random_player as rockets

SCENARIOS = ("tokyo", "megazilla", "rockets-and-rayguns", "king-of-tokyo", "battle-kaiju")


def _typed(kind, fields):
    return {"type": kind, **fields}


RANDOM_PLAYERS = {
    "ogre": lambda state, rng: ogre.RandomPlayer(rng, has_map=True).command(state),
    "megazilla": lambda state, rng: None if state.ending else megazilla.legal_command(rng, state),
    "rockets": lambda state, rng: None if victory_in(state) else _typed(*rockets.offered(state, rng)),
    "king_of_tokyo": lambda state, rng: (
        None if state.phase == "over" else _typed(*king_of_tokyo.legal_command(state, rng))
    ),
    "battle_kaiju": lambda state, rng: (
        None
        if state.is_over
        else battle_kaiju.any_command(state, rng).model_dump(mode="json", exclude_unset=True)
    ),
}


class RandomGame:
    def __init__(self, service, scenario, seed=0, setup=None):
        self.service, self.rng = service, Random(seed)
        game = service.create(scenario, setup=setup)
        self.id = game.id
        self.tokens = {
            seat: service.change_seats(game.id, [SeatChange(action="take", seat=seat)], None)[1]
            for seat in (game.seats.all if game.seats else ())
        }

    def play(self, changes):
        return [self.change() for _ in range(changes)]

    def change(self):
        """Applies one random command. Returns its submission, the token used, and the game after it."""
        for _ in range(1000):
            seats = self.service.open(self.id).seats
            token = seats and self.tokens[seats.awaited or next(iter(self.tokens))]
            game = self.service.open(self.id, token)
            with suppress(Refusal):
                return self.send(self._choice(game), token)
        raise AssertionError("The game is stuck.")

    def send(self, command, token=None, photo=None):
        revision = self.service.revision(self.id)
        submission = Submission(request_id=f"r{revision}", revision=revision, command=command, roll=True)
        try:
            return submission, token, self.service.submit(self.id, submission, photo, token)
        except ObjectionsRaised as objected:
            overruled = submission.model_copy(update={"anyway": tuple(o.code for o in objected.objections)})
            return overruled, token, self.service.submit(self.id, overruled, photo, token)

    def lay_plain_photo(self, colour="green"):
        """Lays a plain photo under the map, and returns its hash."""
        picture, corners = io.BytesIO(), [[300, 0], [700, 0], [999, 500], [0, 500]]
        Image.new("RGB", (48, 36), colour).save(picture, "JPEG")
        digest = hashlib.sha256(picture.getvalue()).hexdigest()
        self.send({"type": "lay_photo", "photo": digest, "corners": corners}, photo=picture.getvalue())
        return digest

    def _choice(self, game):
        if game.seats and game.seats.request:
            return {"type": "accept"}
        if self.rng.random() < (0.5 if game.can_redo else 0.08):
            return {"type": "redo" if game.can_redo else "undo"}
        return RANDOM_PLAYERS[game.game.id](game.state, self.rng) or {"type": "rewind", "step": 0}
