"""The SQLite journal: every game and every step ever taken in it."""

from assistant.store.database import StorageFailure
from assistant.store.journal import Journal
from assistant.store.records import Entry, GameRecord, Listing, StepRecord, StoredState
from assistant.store.states import compress

__all__ = [
    "Entry",
    "GameRecord",
    "Journal",
    "Listing",
    "StepRecord",
    "StorageFailure",
    "StoredState",
    "compress",
]
