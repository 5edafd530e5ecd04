"""Caches answers about the latest state, which is safe because a state never changes."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar, TypeVarTuple

StateT = TypeVar("StateT")
Answer = TypeVar("Answer")
Question = TypeVarTuple("Question")

MAX_CACHED = 2000


def cache_per_state(work_out: Callable[[StateT, *Question], Answer]) -> Callable[[StateT, *Question], Answer]:
    """Caches a function's results until it is called with another state. It is safe between threads."""
    latest: tuple[StateT | None, dict[Hashable, Answer]] = (None, {})

    @wraps(work_out)
    def answer(state: StateT, /, *question: *Question) -> Answer:
        nonlocal latest
        known, answers = latest
        if known is not state or len(answers) >= MAX_CACHED:
            answers = {}
            latest = (state, answers)
        elif question in answers:
            return answers[question]
        answers[question] = found = work_out(state, *question)
        return found

    return answer
