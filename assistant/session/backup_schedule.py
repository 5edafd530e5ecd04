"""The automatic backups: every so often while a server runs, and as it stops."""

import logging
import threading

from assistant.storage import BackupWriter, StorageFailure

BACKUP_INTERVAL_SECONDS = 120


class BackupScheduler:
    """`problem` says why the latest try failed, if it did."""

    def __init__(self, backups: BackupWriter) -> None:
        self.problem: str | None = None
        self._backups = backups
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self._thread:
            self._stopping.set()
            self._thread.join()

    def now(self) -> None:
        try:
            self._backups.verify_next_game()
            self._backups.back_up()
        except StorageFailure as failure:
            if failure.message != self.problem:
                logging.getLogger(__name__).warning(failure.message)
            self.problem = failure.message
        except Exception:  # Such as a want of memory, which must not be the end of all backups.
            self.problem = "No backup could be made. The terminal has the details."
            logging.getLogger(__name__).exception("No backup could be made.")
        else:
            self.problem = None

    def _run(self) -> None:
        while not self._stopping.wait(BACKUP_INTERVAL_SECONDS):
            self.now()
        self.now()
