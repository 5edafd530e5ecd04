"""The record of the photo of the table that is shown under the map."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field

from assistant.engine.models import Digest
from assistant.geometry.homography import Corners, corners_problem


def _check_corners(corners: Corners) -> Corners:
    if fault := corners_problem(corners):
        raise ValueError(fault)
    return corners


_Pixels = Annotated[float, Field(ge=-100_000, le=100_000)]
Pixel = tuple[_Pixels, _Pixels]
ValidCorners = Annotated[tuple[Pixel, Pixel, Pixel, Pixel], AfterValidator(_check_corners)]


@dataclass(frozen=True, slots=True)
class TablePhoto:
    """The photo under the map. `corners` are the board's corners in the original picture, in pixels."""

    digest: Digest
    corners: ValidCorners
