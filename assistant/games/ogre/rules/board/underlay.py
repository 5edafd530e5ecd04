"""A straightened photo of the table, as the state holds it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field

from assistant.engine.models import Digest
from assistant.geometry.homography import Corners, corner_fault


def _sound(corners: Corners) -> Corners:
    if fault := corner_fault(corners):
        raise ValueError(fault)
    return corners


_Pixels = Annotated[float, Field(ge=-100_000, le=100_000)]
Pixel = tuple[_Pixels, _Pixels]
SoundCorners = Annotated[tuple[Pixel, Pixel, Pixel, Pixel], AfterValidator(_sound)]


@dataclass(frozen=True, slots=True)
class Underlay:
    """`corners` are where the board's were before straightening, which tells how sharp each part is."""

    digest: Digest
    corners: SoundCorners
