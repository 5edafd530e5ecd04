"""Savings that immutable values allow: a quick copy with changes, and answers kept for the latest state."""

import dataclasses
from collections.abc import Callable, Hashable
from functools import cache, wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

StateT = TypeVar("StateT")
Answer = TypeVar("Answer")
Question = TypeVarTuple("Question")

MAX_CACHED = 2000


@cache
def _mould(kind: type) -> tuple[type, Callable[[Any], tuple[Any, ...]]] | None:
    """An unfrozen class with the same slots, and what reads them. None unless fields are all there is."""
    names = tuple(field.name for field in dataclasses.fields(kind))
    is_plain = kind.__bases__ == (object,) and not hasattr(kind, "__post_init__")
    if not is_plain or len(names) < 2 or getattr(kind, "__slots__", None) != names:
        return None
    return dataclasses.make_dataclass(kind.__name__, names, slots=True), attrgetter(*names)


if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(value, /, **changes):
        """As dataclasses.replace. A frozen class is slow to fill, so the copy is frozen once it is full."""
        if (mould := _mould(type(value))) is None:
            return dataclasses.replace(value, **changes)
        unfrozen, fields_of = mould
        copy = unfrozen(*fields_of(value))
        for name, new in changes.items():
            setattr(copy, name, new)
        copy.__class__ = type(value)
        return copy


def cache_per_state(work_out: Callable[[StateT, *Question], Answer]) -> Callable[[StateT, *Question], Answer]:
    """Keeps answers until another state is asked about. Threads that take turns only work them out again."""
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
