"""Runs games: applies commands once each, keeps undo history and seats, and imports and exports saves."""

from assistant.session.errors import NoSuchGame, NoSuchScenario, StaleRevision, refuse_if_invalid
from assistant.session.game_service import GameService
from assistant.session.seats import SeatChange, SeatingView
from assistant.session.snapshot import Snapshot
from assistant.session.submission import Submission
from assistant.storage import Damaged, GameListing, LogEntry, NotSaved, StorageFailure

__all__ = [
    "Damaged",
    "GameListing",
    "GameService",
    "LogEntry",
    "NoSuchGame",
    "NoSuchScenario",
    "NotSaved",
    "SeatChange",
    "SeatingView",
    "Snapshot",
    "StaleRevision",
    "StorageFailure",
    "Submission",
    "refuse_if_invalid",
]
