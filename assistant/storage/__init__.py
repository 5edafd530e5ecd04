"""Keeps everything on disk: the SQLite journal of games, its backups, save files and the library."""

from assistant.storage.backups.read_library import LibraryFiles
from assistant.storage.backups.recovery import Recovery
from assistant.storage.backups.writer import BackupWriter
from assistant.storage.journal.database import Database
from assistant.storage.journal.errors import Damaged, NotSaved, StorageFailure, refuse_if_not_saved
from assistant.storage.journal.journal import Journal
from assistant.storage.journal.records import GameListing, GameRecord, LogEntry, StepRecord, compress_state

__all__ = [
    "BackupWriter",
    "Damaged",
    "Database",
    "GameListing",
    "GameRecord",
    "Journal",
    "LibraryFiles",
    "LogEntry",
    "NotSaved",
    "Recovery",
    "StepRecord",
    "StorageFailure",
    "compress_state",
    "refuse_if_not_saved",
]
