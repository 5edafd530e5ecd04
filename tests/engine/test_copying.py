"""Tests the quick copy of a frozen dataclass against the standard one."""

import dataclasses
import pickle

import pytest

from assistant.engine.copying import replace


@dataclasses.dataclass(frozen=True, slots=True)
class Slotted:
    name: str
    size: int | None = 1


@dataclasses.dataclass(frozen=True)
class Plain:
    name: str
    size: int | None = 1


@pytest.mark.parametrize("kind", [Slotted, Plain])
@pytest.mark.parametrize("changes", [{}, {"size": None}, {"name": "b", "size": 0}])
def test_a_copy_is_the_same_as_the_standard_one(kind, changes):
    old = kind("a", 2)
    new, usual = replace(old, **changes), dataclasses.replace(old, **changes)
    assert (new, hash(new), type(new), pickle.loads(pickle.dumps(new))) == (usual, hash(usual), kind, usual)
    assert old == kind("a", 2)
    with pytest.raises(dataclasses.FrozenInstanceError):
        new.size = 3


def test_an_unknown_field_is_refused():
    with pytest.raises(TypeError):
        replace(Slotted("a"), colour="red")
