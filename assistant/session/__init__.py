"""Running games: request ids, revisions, undo and save files."""

from assistant.session.errors import NoSuchGame, NoSuchScenario, Stale, refusing_faults
from assistant.session.game_service import Tables
from assistant.session.seats import SeatChange, Seats
from assistant.session.snapshot import Snapshot
from assistant.session.submission import Submission
from assistant.storage import Damaged, Entry, Listing, NotSaved, StorageFailure

__all__ = [
    "Damaged",
    "Entry",
    "Listing",
    "NoSuchGame",
    "NoSuchScenario",
    "NotSaved",
    "SeatChange",
    "Seats",
    "Snapshot",
    "Stale",
    "StorageFailure",
    "Submission",
    "Tables",
    "refusing_faults",
]
