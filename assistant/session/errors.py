"""The errors that a request can meet outside a game's rules, such as an unknown game or an old revision."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from assistant.engine.models import fault_messages
from assistant.engine.objections import ErrorCode, Refusal, RefusalCode
from assistant.session.snapshot import Snapshot
from assistant.storage.toml_files.errors import summarize_faults

UNKNOWN_SCENARIO = RefusalCode("unknown_scenario", "There is no such scenario.")
UNKNOWN_GAME = ErrorCode("unknown_game", 404, "There is no such game.")
STALE = ErrorCode(
    "stale", 409, "The revision is not the current one. The reply holds the current game's fields too."
)


class NoSuchGame(LookupError):
    def __init__(self) -> None:
        super().__init__("There is no such game. If it was deleted, it can be restored from the home page.")


class NoSuchScenario(Refusal):
    def __init__(self, scenario_id: str, known: list[str]) -> None:
        message = f"There is no scenario {scenario_id[:80]!r}. The scenarios are: {', '.join(known)}."
        super().__init__(UNKNOWN_SCENARIO.code, message)


class StaleRevision(Exception):
    """Raised when the sender had not seen the latest revision of the game, which is `snapshot`."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(f"The game is now at revision {snapshot.revision}, so that was not applied.")
        self.snapshot = snapshot


@contextmanager
def refuse_if_invalid(code: str) -> Iterator[None]:
    """Turns a ValidationError into a Refusal that names each place and cause."""
    try:
        yield
    except ValidationError as error:
        raise Refusal(code, summarize_faults(fault_messages(error))) from error
