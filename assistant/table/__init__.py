"""Running games: request ids, revisions, undo and save files."""

from assistant.store import Damaged, Entry, Listing, NotSaved, StorageFailure
from assistant.table.errors import NoSuchGame, NoSuchScenario, Stale, refusing_faults
from assistant.table.seating import SeatChange, Seats
from assistant.table.snapshot import Snapshot
from assistant.table.submission import Submission
from assistant.table.tables import Tables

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
