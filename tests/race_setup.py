"""Sets up the race, which is the game in tests/web/race, for the tests of everything that is not a game."""

from itertools import count
from pathlib import Path
from typing import Any
from unittest.mock import patch

from assistant.catalogue import GameCatalogue
from assistant.engine.seats import SeatedGame
from assistant.engine.settings import SetRules
from assistant.games import GAMES
from assistant.session import GameService, Snapshot, Submission
from assistant.web.access_key import AccessKey
from assistant.web.app import MainApp, create_app
from tests.conftest import KEY
from tests.web.race.game import RaceGame
from tests.web.race.rules.turn import Throw

SCENARIO = 'game = "race"\ntitle = "Race"\nsummary = "Roll and add."\ntrack = "round the bay"\n'
RACE_ONLY = GameCatalogue("tests.web.race")
_request_ids = count()


class SeatedRace(RaceGame, SeatedGame):
    """The race with two seats and a secret. Red is awaited while the score is even."""

    seats = {"red": "Red", "blue": "Blue"}  # noqa: RUF012

    def apply(self, state, command, step):
        after = super().apply(state, command, step)
        if isinstance(command, Throw):
            step.effect("secret", "Only the thrower reads this.", seat=step.seat)
        return after

    def seen_by(self, state, seat):
        return state

    def seat_for(self, state, command):
        return self.awaited(state) if isinstance(command, Throw) else None

    def needs_consent(self, state, command):
        return isinstance(command, SetRules)

    def awaited(self, state):
        return ("red", "blue")[state.score % 2]

    def is_over(self, state):
        return False


def six_games() -> GameCatalogue:
    """Adds the race to the real games, as one more line in assistant/games/__init__.py would."""
    return GameCatalogue(*(info.package for info in GAMES.infos.values()), "tests.web.race")


def race_app(data_dir: Path, game: RaceGame) -> tuple[MainApp, GameService]:
    """Serves the six games, with `game` as the race. The caller must close the service."""
    games = six_games()
    with patch("tests.web.race.game.GAME", game):
        assert games["race"] is game
    service = GameService(data_dir, games)
    app = create_app(service, AccessKey(data_dir, KEY))
    app.testing = True
    return app, service


def race_service(data_dir: Path) -> GameService:
    """Runs only the race, and gives the players a scenario of their own, called "race"."""
    (data_dir / "scenarios").mkdir(parents=True, exist_ok=True)
    (data_dir / "scenarios" / "race.toml").write_text(SCENARIO)
    return GameService(data_dir, RACE_ONLY)


def send(
    service: GameService, game_id: str, kind: str, command: dict | None = None, **options: Any
) -> Snapshot:
    """Submits a command with a new request id at the latest revision, unless `options` say otherwise."""
    fields = {"request_id": f"r{next(_request_ids)}", "revision": service.revision(game_id), **options}
    return service.submit(game_id, Submission(command={"type": kind, **(command or {})}, **fields))
