import math
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from assistant.geometry.plane import EDGES, Bounds
from assistant.geometry.tape_intersection import NoCrossing, TapeReading, cross_tapes

BOARD = Bounds(72, 48)
points = st.tuples(st.integers(0, 720), st.integers(0, 480)).map(lambda point: (point[0] / 10, point[1] / 10))
anchors = points | st.sampled_from(EDGES)


def reading(anchor, at):
    return BOARD.depth(anchor, at) if isinstance(anchor, str) else math.dist(anchor, at)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(points, anchors, anchors)
def test_true_readings_find_the_model_and_every_spot_fits_them(at, one, other):
    assume(one != other and {one, other} not in ({"north", "south"}, {"east", "west"}))
    tapes = [TapeReading(anchor, reading(anchor, at)) for anchor in (one, other)]
    spots = cross_tapes(BOARD, *tapes).spots
    assert min(math.dist(spot, at) for spot in spots) < 0.02
    assert all(map(BOARD.holds, spots))
    assert all(abs(reading(tape.anchor, spot) - tape.length) <= 0.25 for spot in spots for tape in tapes)


def test_a_mirror_spot_is_dropped_only_if_it_is_off_the_board():
    assert set(cross_tapes(BOARD, TapeReading((10, 20), 5), TapeReading((16, 20), 5)).spots) == {
        (13, 16),
        (13, 24),
    }
    assert cross_tapes(BOARD, TapeReading((10, 2), 5), TapeReading((16, 2), 5)).spots == ((13, 6),)


@pytest.mark.parametrize(
    ("one", "other", "cause", "gap"),
    [
        (TapeReading("north", 5), TapeReading("south", 43), "parallel", 0),
        (TapeReading((5, 5), 3), TapeReading((5, 5), 3), "same_anchor", 0),
        (TapeReading((5, 5), 3), TapeReading((15, 5), 4), "short", 3),
        (TapeReading((5, 5), 20), TapeReading((15, 5), 4), "long", 6),
        (TapeReading("west", 2), TapeReading((15, 5), 4), "short", 9),
        (TapeReading((15, 5), 4), TapeReading("west", 20), "long", 1),
        (TapeReading("north", 50), TapeReading("west", 5), "off_board", 0),
    ],
)
def test_tapes_that_cannot_meet_say_why(one, other, cause, gap):
    with pytest.raises(NoCrossing) as miss:
        cross_tapes(BOARD, one, other)
    assert (miss.value.cause, miss.value.gap) == (cause, gap)


@pytest.mark.parametrize(("at", "is_shallow"), [((30, 30), False), ((30, 24), False), ((30, 21.5), True)])
def test_the_doubt_is_the_scatter_that_noisy_readings_give(at, is_shallow):
    rng, ends, noise = random.Random(1), ((20, 20), (40, 20)), 0.01

    def found(error):
        return cross_tapes(
            BOARD, *(TapeReading(end, math.dist(end, at) + rng.gauss(0, error), noise) for end in ends)
        )

    misses = [min(math.dist(spot, at) for spot in found(noise).spots) for _ in range(1000)]
    assert found(0).doubt == pytest.approx(math.hypot(*misses) / math.sqrt(1000), rel=0.1)
    assert found(0).is_shallow == is_shallow
