"""The SQLite journal of every game and every step ever taken in it, and its backups."""

from assistant.storage.backups.library_files import LibraryFiles
from assistant.storage.backups.recovery import Recovery
from assistant.storage.backups.writer import Backups
from assistant.storage.journal.compression import compress
from assistant.storage.journal.database import Database
from assistant.storage.journal.errors import Damaged, NotSaved, StorageFailure
from assistant.storage.journal.journal import Journal
from assistant.storage.journal.records import Entry, GameRecord, Listing, StepRecord, StoredState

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
