"""Surveys each photo alone, and joins the surveys to the board and to each other by the tags they share."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from assistant.photos.camera import first_guess
from assistant.photos.survey import Expected, Survey, View, fit

# By chance alone, the middle view's misfit and the worst one's come to about this much.
_USUAL_MISFIT, _MOST_MISFIT = 2, 8
# How far two rough surveys may differ: in inches, in radians, and as the logarithm of a scale.
_SAME_PLACE, _SAME_TURN, _SAME_SCALE = 1.2, math.radians(12), 0.13
_LEAST_BASELINE = 3


class Match(NamedTuple):
    """How to lay one survey on another, as `factor * point + shift` with points as complex numbers."""

    factor: complex
    shift: complex
    agreeing: set[int]
    differing: set[int]


def survey_alone(views: list[View]) -> Survey:
    """Lays out one photo's tags by their shapes and sizes alone, and trusts the ill-fitting ones less."""
    camera, flat = first_guess(
        np.array([view.corners for view in views]), np.array([view.size for view in views])
    )
    poses, expected = {}, {}
    for view, corners in zip(views, flat, strict=True):
        (x, y), (east, south) = corners.mean(axis=0), (1, -1, -1, 1) @ -corners
        pose = x, y, 0, math.atan2(south, east)
        poses[view.number], expected[view.number] = np.array([*pose, 0, 0]), Expected(pose, (30, 30, 0.7, 3))
    survey = fit(Survey({views[0].photo: camera}, poses, views), expected, (1e-4, 1e-3))
    excess = np.maximum(
        np.divide(survey.misfits, _MOST_MISFIT), max(1, np.median(survey.misfits) / _USUAL_MISFIT)
    )
    views = [
        view._replace(weight=view.weight / math.sqrt(by)) for view, by in zip(views, excess, strict=True)
    ]
    cameras = {key: each.with_focal_known() for key, each in survey.cameras.items()}
    return replace(survey, cameras=cameras, views=views)


def join(board: Survey, photos: list[Survey]) -> tuple[Survey, set[int]]:
    """Lays all the photos that it can on a board of markers. Also gives the tags that were out of place."""
    surveys, markers, out_of_place = [board, *photos], set(board.poses), set[int]()
    while matches := list(_matches(surveys, markers)):
        first, second, match = max(matches, key=lambda each: len(each[2].agreeing))
        out_of_place |= match.differing
        surveys[first] = _merge(surveys[first], surveys.pop(second), match)
    return surveys[0], out_of_place


def _matches(surveys: list[Survey], markers: set[int]) -> Iterator[tuple[int, int, Match]]:
    for first, second in combinations(range(len(surveys)), 2):
        match = _best_match(surveys[first], surveys[second])
        if match and _is_convincing(match, markers):
            yield first, second, match


def _is_convincing(match: Match, markers: set[int]) -> bool:
    """Two tags agree too easily to outvote another of their sort. More can outvote fewer markers."""
    strays = match.differing & markers
    if len(match.agreeing) > 2:
        return len(match.agreeing) > len(strays)
    return not match.differing or (match.agreeing <= markers and not strays)


def _best_match(fixed: Survey, loose: Survey) -> Match | None:
    """Tries laying each pair of shared tags on itself, and takes the way in which most tags agree."""
    shared = np.array(sorted(fixed.poses.keys() & loose.poses.keys()))
    if len(shared) < 2:
        return None
    there, here = (np.array([each.poses[number] for number in shared]) for each in (fixed, loose))
    to, start = there[:, :2] @ (1, 1j), here[:, :2] @ (1, 1j)
    one, other = (ends[:: 1 + len(shared) ** 2 // 2000] for ends in np.triu_indices(len(shared), 1))
    with np.errstate(all="ignore"):
        factors = ((to[one] - to[other]) / (start[one] - start[other]))[:, None]
        agree = np.abs(factors * (start - start[one, None]) + to[one, None] - to) < _SAME_PLACE
        is_straight = np.abs(np.angle(factors * np.exp(1j * (here[:, 3] - there[:, 3])))) < _SAME_TURN
        is_possible = np.abs(np.log(np.abs(factors[:, 0]))) < _SAME_SCALE
    is_possible &= ((agree & is_straight).sum(axis=1) >= 2) & (np.abs(to[one] - to[other]) > _LEAST_BASELINE)
    if not is_possible.any():
        return None
    best = agree[(agree.sum(axis=1) * is_possible).argmax()]
    factor, shift = np.linalg.lstsq(np.vander(start[best], 2), to[best])[0]
    return Match(complex(factor), complex(shift), set(shared[best].tolist()), set(shared[~best].tolist()))


def _merge(fixed: Survey, loose: Survey, match: Match) -> Survey:
    (scale, angle), poses = cmath.polar(match.factor), {}
    for number, (x, y, up, turn, *slopes) in loose.poses.items():
        at = match.factor * complex(x, y) + match.shift
        poses[number] = np.array(
            [at.real, at.imag, up * scale, math.remainder(turn + angle, math.tau), *slopes]
        )
    shift = np.array([match.shift.real, match.shift.imag])
    cameras = {photo: camera.moved(angle, scale, shift) for photo, camera in loose.cameras.items()}
    # A marker keeps its place on the board, but takes the turn and the height that it was seen to have.
    poses |= {key: np.append(pose[:2], poses.get(key, pose)[2:]) for key, pose in fixed.poses.items()}
    scales = fixed.print_scales if fixed.views else np.array([math.log(scale), 0])
    return Survey(fixed.cameras | cameras, poses, fixed.views + loose.views, scales)
