"""Slow work, done in other processes: one busy thread in the server would slow every command."""

from assistant.host.workers import PENDING, Pending, WorkerPool, shared_workers

__all__ = ["PENDING", "Pending", "WorkerPool", "shared_workers"]
