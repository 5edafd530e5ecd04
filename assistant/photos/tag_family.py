"""The tags that are printed and read: AprilTag's family 36h11, as the detector's library defines it."""

from functools import cache
from typing import TYPE_CHECKING

from assistant.engine.objections import Refusal

if TYPE_CHECKING:
    from pyapriltags import Detector

TAG_COUNT = 587
# The cells along a tag's side, with its black border.
CELLS = 8
_FAMILY = "tag36h11"


def new_detector(threads: int = 1) -> "Detector":
    """Loads the library. Raises Refusal on a computer for which it is not made."""
    try:
        from pyapriltags import Detector

        return Detector(_FAMILY, nthreads=threads)
    except (ImportError, OSError) as error:
        message = "Tags cannot be printed or read on this computer, as the pyapriltags library does not load."
        raise Refusal("bad_photo", message) from error


def cells_of(number: int) -> tuple[str, ...]:
    """Gives a tag's rows from the top as printed, with its black border: 0 is black, and 1 is white."""
    if not 0 <= number < TAG_COUNT:
        raise ValueError(f"There is no tag {number}.")
    return _all_cells()[number]


@cache
def _all_cells() -> list[tuple[str, ...]]:
    detector = new_detector()  # It owns the family's memory, so it must outlive the loop.
    family = detector.tag_families[_FAMILY].contents
    tags = []
    for code in family.codes[: family.ncodes]:
        rows = [["0"] * CELLS for _ in range(CELLS)]
        for index, bit in enumerate(f"{code:0{family.nbits}b}"):
            rows[family.bit_y[index]][family.bit_x[index]] = bit
        tags.append(tuple(map("".join, rows)))
    return tags
