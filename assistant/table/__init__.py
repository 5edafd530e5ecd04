"""Running games: request ids, revisions, undo and save files."""

from assistant.store import Entry, Listing, StorageFailure
from assistant.table.errors import NoSuchGame, NoSuchScenario, Stale, refusing_faults
from assistant.table.seating import SeatChange, Seats
from assistant.table.snapshot import Snapshot
from assistant.table.submission import Submission
from assistant.table.tables import Tables

__all__ = [
    "Entry",
    "Listing",
    "NoSuchGame",
    "NoSuchScenario",
    "SeatChange",
    "Seats",
    "Snapshot",
    "Stale",
    "StorageFailure",
    "Submission",
    "Tables",
    "refusing_faults",
]
