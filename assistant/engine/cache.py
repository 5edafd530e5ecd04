"""Caches function results for the latest game state, which is safe because a state never changes."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar, TypeVarTuple

StateT = TypeVar("StateT")
ResultT = TypeVar("ResultT")
Args = TypeVarTuple("Args")

MAX_CACHED = 2000


def cache_per_state(function: Callable[[StateT, *Args], ResultT]) -> Callable[[StateT, *Args], ResultT]:
    """Caches a function's results until it is called with another state. It is safe between threads."""
    latest: tuple[StateT | None, dict[Hashable, ResultT]] = (None, {})

    @wraps(function)
    def cached(state: StateT, /, *args: *Args) -> ResultT:
        nonlocal latest
        cached_state, results = latest
        if cached_state is not state or len(results) >= MAX_CACHED:
            results = {}
            latest = (state, results)
        elif args in results:
            return results[args]
        results[args] = found = function(state, *args)
        return found

    return cached
