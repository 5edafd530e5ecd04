"""Works out how high each tag lies, from its size in the photos and the hills that the board should have.

The board gives each hill a level, but not a height, and the real table may not match it. So each tag may be
on the table, on one of the levels, or at any height at all, and each of these has its chance.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from assistant.geometry.homography import Matrix

# Gives the board's level at each of an array of points.
LevelsAt = Callable[[Matrix], Matrix]

# Inches for one level. The first stands for hills that are only marked out on a flat table.
_RISES = np.arange(0, 3, 0.025)
_RISE_CHANCES = np.append(0, np.exp(-np.square(np.log(_RISES[1:] / 0.9) / 0.6) / 2) / _RISES[1:])
_RISE_CHANCES = np.append(0.15, 0.85 * _RISE_CHANCES[1:] / _RISE_CHANCES.sum())
# The chance that a tag is on another level than the board says, and the least that it is on none of them.
_OTHER_LEVEL, _NO_LEVEL = 0.005, 0.005
# Standard deviations in inches, of the top of a card on the table and of one on a hill.
TABLE_SPREAD, _HILL_SPREAD = 0.015, 0.03
_USUAL_HEIGHT, _HIGHEST = 1.5, 8
_DEVIATIONS = np.linspace(-8, 8, 65)
# One measurement in thirty is three times as rough as it seems.
_ROUGH_SHARE, _ROUGHNESS = 0.03, 3


class Ray(NamedTuple):
    """What the photos alone say of a tag: its `height`, give or take `spread`.

    `feet` are its centre and its model's point if it is on the table. They move by `lean` for each inch up.
    """

    height: float
    spread: float
    feet: Matrix
    lean: Matrix
    is_sloping: bool


class Height(NamedTuple):
    """A tag's likeliest height, how far out it is at most with 95% and 99.5% certainty, and if it is flat."""

    best: float
    likely_error: float
    worst_error: float
    is_on_table: bool


def heights_of(rays: list[Ray], levels: list[int], levels_at: LevelsAt) -> list[Height | None]:
    """Gives None for a tag that no height explains, such as one that seems to lie under the table."""
    heights, spreads, feet, leans, are_sloping = (np.array(column) for column in zip(*rays, strict=True))
    # Nothing lies under the table, so tags that seem to do so show how rough the measurements really are.
    if len(under := (heights / spreads)[heights < 0]) > 4:
        spreads = spreads * np.clip(-np.median(under) / 0.7, 1, _ROUGHNESS)
    floors = np.array([0, *levels])[:, None]
    tops = floors * _RISES  # The arrays below are by tag, level and rise.
    tried = feet[:, None, None] + tops[None, :, ::4, None, None] * leans[:, None, None, None]
    is_there = (levels_at(tried) == floors[..., None]).any(axis=-1).repeat(4, axis=-1)
    is_there &= ~are_sloping[:, None, None]
    gaps = heights[:, None, None] - tops
    own = np.where(floors, _HILL_SPREAD, TABLE_SPREAD) ** 2
    variances = own + spreads[:, None, None] ** 2
    on_level = np.where(is_there, 1, _OTHER_LEVEL) * _density(gaps / np.sqrt(variances)) / np.sqrt(variances)
    anywhere = heights[:, None] + spreads[:, None] * _DEVIATIONS
    usual = np.exp(-anywhere.clip(0) / _USUAL_HEIGHT) / _USUAL_HEIGHT
    off_level = (
        usual * (anywhere > 0) * (anywhere < _HIGHEST) * _density(_DEVIATIONS) / _density(_DEVIATIONS).sum()
    )
    unexplained = _NO_LEVEL
    for _ in range(3):  # The more tags are on no level, the likelier it is that the next one is too.
        free = unexplained * off_level.sum(axis=1, keepdims=True)
        evidence = np.log(on_level.sum(axis=1) + free + 1e-9)
        from_others = np.log(_RISE_CHANCES) + evidence.sum(axis=0) - evidence
        rises = np.exp(from_others - from_others.max(axis=1, keepdims=True))
        chances = on_level * (rises / rises.sum(axis=1, keepdims=True))[:, None]
        totals = chances.sum(axis=(1, 2)) + free[:, 0]
        unexplained = max(_NO_LEVEL, float((free[:, 0] / (totals + 1e-9)).mean()))
    places = tops + gaps * own / variances
    return [
        _summary(np.append(places[row], anywhere[row]), np.append(chances[row], unexplained * off_level[row]))
        if totals[row] > 3e-5
        else None
        for row in range(len(rays))
    ]


def _density(deviations: Matrix) -> Matrix:
    fine, rough = (np.exp(-np.square(deviations / spread) / 2) / spread for spread in (1, _ROUGHNESS))
    density: Matrix = ((1 - _ROUGH_SHARE) * fine + _ROUGH_SHARE * rough) / np.sqrt(2 * np.pi)
    return density


def _summary(heights: Matrix, chances: Matrix) -> Height:
    best = float(np.quantile(heights, 0.5, weights=chances, method="inverted_cdf"))
    likely, worst = np.quantile(np.abs(heights - best), (0.95, 0.995), weights=chances, method="inverted_cdf")
    return Height(best, float(likely), float(worst), abs(best) < 3 * TABLE_SPREAD)
