"""The SQLite journal of every game and every step ever taken in it, and its backups."""

from assistant.store.backups import Backups
from assistant.store.database import Database
from assistant.store.failures import Damaged, NotSaved, StorageFailure
from assistant.store.journal import Journal
from assistant.store.library_files import LibraryFiles
from assistant.store.records import Entry, GameRecord, Listing, StepRecord, StoredState
from assistant.store.recovery import Recovery
from assistant.store.states import compress

__all__ = [
    "Backups",
    "Damaged",
    "Database",
    "Entry",
    "GameRecord",
    "Journal",
    "LibraryFiles",
    "Listing",
    "NotSaved",
    "Recovery",
    "StepRecord",
    "StorageFailure",
    "StoredState",
    "compress",
]
