import dataclasses
from dataclasses import FrozenInstanceError, dataclass, field

import pytest

from assistant.engine.cache import MAX_CACHED, cache_per_state, replace


@dataclass(frozen=True, slots=True)
class Tank:
    name: str
    at: tuple = (0, 0)
    parts: dict = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Crewed(Tank):
    crew: int = 3


@dataclass(frozen=True)
class Loose:
    name: str
    at: tuple = (0, 0)


@dataclass(frozen=True, slots=True)
class Checked:
    name: str
    at: tuple = (0, 0)

    def __post_init__(self):
        if min(self.at) < 0:
            raise ValueError("off the board")


@pytest.mark.parametrize("kind", [Tank, Crewed, Loose, Checked])
def test_a_copy_is_what_the_standard_library_makes(kind):
    value = kind("H1")
    copy = replace(value, at=(1, 2))
    assert (type(copy), copy, value.at) == (kind, dataclasses.replace(value, at=(1, 2)), (0, 0))
    with pytest.raises(FrozenInstanceError):
        copy.name = "H2"


def test_a_copy_keeps_its_checks_and_takes_no_unknown_field():
    with pytest.raises(ValueError, match="off the board"):
        replace(Checked("H1"), at=(-1, 0))
    with pytest.raises(AttributeError, match="speed"):
        replace(Tank("H1"), speed=3)


def counting():
    asked = []

    @cache_per_state
    def total(state, extra):
        asked.append(extra)
        return sum(state) + extra

    return total, asked


def test_answers_are_kept_until_another_state_is_asked_about():
    (total, asked), one, other = counting(), [1, 2], [10]
    assert [total(one, 1), total(one, 2), total(one, 1), total(other, 1), total(one, 1)] == [4, 5, 4, 11, 4]
    assert asked == [1, 2, 1, 1]


def test_only_so_many_answers_are_kept():
    (total, asked), state = counting(), [1]
    for extra in (*range(MAX_CACHED + 1), 0):
        total(state, extra)
    assert asked.count(0) == 2
