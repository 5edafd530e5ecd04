"""Fits cameras and tags to what the photos show, by least squares, and says how well each tag is known.

A tag's pose is its centre (east, south, up), its turn clockwise from north, and the slope of its card to
the right and towards the bottom.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from assistant.geometry.homography import Matrix
from assistant.photos import camera
from assistant.photos.camera import FOCAL, SETTINGS, Camera
from assistant.photos.measure_tag import UNIT_SQUARE, SeenTag

POSE = 6
# Standard deviations. The first two allow for a real lens, which no formula fits exactly.
_PLACE_ERROR = 0.0005  # In half diagonals.
_SIZE_ERROR = 0.0008
_CORNER_ERROR = 0.015  # In pixels.
_SLOPE = 0.012
_MAX_STEPS = 30
_NUDGE = 1e-6


class View(NamedTuple):
    """A tag in one photo: its corners in half diagonals, and the matrix that scales their errors to one."""

    photo: int
    number: int
    size: float
    is_marker: bool
    corners: Matrix
    weight: Matrix


class Expected(NamedTuple):
    """A tag's likely centre and turn before the photos are looked at, with standard deviations."""

    pose: tuple[float, float, float, float]
    spread: tuple[float, float, float, float]


@dataclass(frozen=True, slots=True, eq=False)
class Survey:
    """Cameras by photo, and poses by tag, on one table. A fit adds the covariances and each view's misfit.

    `print_scales` are logarithms: of how much the printer enlarged everything, and the models' tags besides.
    """

    cameras: dict[int, Camera]
    poses: dict[int, Matrix]
    views: list[View]
    print_scales: Matrix = field(default_factory=lambda: np.zeros(2))
    covariances: dict[int, Matrix] = field(default_factory=dict)
    misfits: list[float] = field(default_factory=list)

    def without(self, numbers: set[int]) -> Self:
        poses = {number: pose for number, pose in self.poses.items() if number not in numbers}
        return replace(self, poses=poses, views=[view for view in self.views if view.number in poses])


def view_of(photo: int, pixels: tuple[int, int], tag: SeenTag, size: float, is_marker: bool) -> View:
    half_diagonal = float(np.hypot(*pixels)) / 2
    corners = (tag.corners - np.divide(pixels, 2)) / half_diagonal
    outward = (corners - corners.mean(axis=0)).ravel()
    covariance = (tag.covariance + np.eye(8) * _CORNER_ERROR**2) / half_diagonal**2
    covariance += np.tile(np.eye(2), (4, 4)) * _PLACE_ERROR**2 + np.outer(outward, outward) * _SIZE_ERROR**2
    return View(photo, tag.number, size, is_marker, corners, np.linalg.inv(np.linalg.cholesky(covariance)))


def fit(survey: Survey, expected: Mapping[int, Expected], scale_spreads: tuple[float, float]) -> Survey:
    """Improves a survey by Levenberg and Marquardt's method."""
    problem = _Problem(survey, expected, scale_spreads)
    shared = np.concatenate([*(each.settings for each in survey.cameras.values()), survey.print_scales])
    poses, damping = np.array(list(survey.poses.values())), 1e-3
    for _ in range(_MAX_STEPS):
        problem.linearize(shared, poses)
        before = problem.cost(shared, poses)
        while damping < 1e8:
            shared_step, pose_steps = problem.solve(damping)[:2]
            if (after := problem.cost(shared + shared_step, poses + pose_steps)) <= before:
                shared, poses, damping = shared + shared_step, poses + pose_steps, damping / 10
                break
            damping = max(damping * 30, 10)
        if not before - after > 0.05:
            break
    settings = shared[:-2].reshape(-1, SETTINGS)
    return Survey(
        {
            key: replace(old, settings=new)
            for (key, old), new in zip(survey.cameras.items(), settings, strict=True)
        },
        dict(zip(survey.poses, poses, strict=True)),
        survey.views,
        shared[-2:],
        dict(zip(survey.poses, problem.solve(0)[2], strict=True)),
        np.square(problem.errors(problem.for_views(shared, poses))).sum(axis=1).tolist(),
    )


class _Problem:
    """The sum of squares. The figures that are `shared` are each camera's settings and the print scales."""

    def __init__(self, survey: Survey, expected: Mapping[int, Expected], scales: tuple[float, float]) -> None:
        views, photos = survey.views, list(survey.cameras)
        rows = {number: row for row, number in enumerate(survey.poses)}
        self.tag_of = np.array([rows[view.number] for view in views])
        firsts = [photos.index(view.photo) * SETTINGS for view in views]
        last = len(photos) * SETTINGS
        self.shared_of = np.array([[*range(first, first + SETTINGS), last, last + 1] for first in firsts])
        self.axes = np.array([survey.cameras[view.photo].axes for view in views])
        self.printed = np.array([UNIT_SQUARE * view.size for view in views])
        self.is_model = np.array([not view.is_marker for view in views])
        self.corners = np.array([view.corners for view in views])
        self.weights = np.array([view.weight for view in views])
        self.is_first_fit = np.array([survey.cameras[view.photo].known_focal is None for view in views])
        self.usual, spreads = np.hstack(
            [*(each.expected() for each in survey.cameras.values()), ((0, 0), scales)]
        )
        self.shared_weights = spreads**-2.0
        self.likely = np.array([(*expected[number].pose, 0, 0) for number in rows], float)
        self.spreads = np.array([(*expected[number].spread, _SLOPE, _SLOPE) for number in rows])

    def for_views(self, shared: Matrix, poses: Matrix) -> Matrix:
        return np.hstack([shared[self.shared_of], poses[self.tag_of]])

    def errors(self, figures: Matrix) -> Matrix:
        """Gives eight weighted errors for each view, from its camera's settings, the scales and its pose."""
        scale, extra, x, y, up, turn, across, along = np.moveaxis(figures[..., SETTINGS:, None], -2, 0)
        # From straight above, a shorter lens with lower hills and slopes gives the same photo. The fit would
        # run that way for the sake of flatness, so it gains nothing by it until the focal length is known.
        relief = np.exp((figures[..., FOCAL] - camera.USUAL[FOCAL]) * self.is_first_fit)[..., None]
        up, across, along = up * relief, across * relief, along * relief
        right, down = np.moveaxis(self.printed, -1, 0)
        grown = np.exp(scale + extra * self.is_model[:, None])
        right, down = right * grown, down * grown
        up = up + right * np.sin(across) + down * np.sin(along)
        right, down = right * np.cos(across) - down * np.sin(across) * np.sin(along), down * np.cos(along)
        cos, sin = np.cos(turn), np.sin(turn)
        points = np.stack([x + right * cos - down * sin, y + right * sin + down * cos, -up], axis=-1)
        slips = camera.seen_at(self.axes, figures[..., :SETTINGS], points) - self.corners
        weighted: Matrix = (self.weights @ slips.reshape(*slips.shape[:-2], 8, 1))[..., 0]
        return weighted

    def cost(self, shared: Matrix, poses: Matrix) -> float:
        seen = np.square(self.errors(self.for_views(shared, poses))).sum()
        assumed = (self.pose_weights * np.square(poses - self.likely)).sum()
        return float(seen + assumed + self.shared_weights @ np.square(shared - self.usual))

    def linearize(self, shared: Matrix, poses: Matrix) -> None:
        """Builds the normal equations. A card that is well askew or aslope is hardly held straight."""
        self.pose_weights = self.spreads**-2.0
        self.pose_weights[:, 3:] /= 1 + np.square((poses - self.likely) / self.spreads / 2.5)[:, 3:]
        figures = self.for_views(shared, poses)
        errors = self.errors(figures)
        nudged = self.errors(figures + _NUDGE * np.eye(figures.shape[1])[:, None])
        slopes = ((nudged - errors) / _NUDGE).swapaxes(0, 1)
        squares, pulls = slopes @ slopes.swapaxes(1, 2), -(slopes @ errors[..., None])[..., 0]
        columns, tags = self.shared_of, self.tag_of
        self.shared_square, self.shared_pull = (
            np.diag(self.shared_weights),
            self.shared_weights * (self.usual - shared),
        )
        self.pose_square = self.pose_weights[..., None] * np.eye(POSE)
        self.pose_pull = self.pose_weights * (self.likely - poses)
        self.links = np.zeros((len(poses), len(shared), POSE))
        np.add.at(self.shared_square, (columns[:, :, None], columns[:, None]), squares[:, :-POSE, :-POSE])
        np.add.at(self.shared_pull, columns, pulls[:, :-POSE])
        np.add.at(self.pose_square, tags, squares[:, -POSE:, -POSE:])
        np.add.at(self.pose_pull, tags, pulls[:, -POSE:])
        np.add.at(self.links, (tags[:, None], columns), squares[:, :-POSE, -POSE:])

    def solve(self, damping: float) -> tuple[Matrix, Matrix, Matrix]:
        """Gives the steps, and each pose's covariance. Poses are eliminated first, as no two are linked."""
        own = np.linalg.inv(self.pose_square + damping * np.eye(POSE))
        through = self.links @ own
        reduced = self.shared_square - (through @ self.links.swapaxes(1, 2)).sum(axis=0)
        shared = np.linalg.inv(reduced + damping * np.eye(len(reduced)))
        shared_step = shared @ (self.shared_pull - np.einsum("tsp,tp->s", through, self.pose_pull))
        pose_steps = np.einsum("tpq,tq->tp", own, self.pose_pull) - shared_step @ through
        return shared_step, pose_steps, own + through.swapaxes(1, 2) @ shared @ through
