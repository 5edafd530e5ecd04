"""Turns the tags in some photos into places on a board, each with an honest measure of its error."""

import math
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assistant.geometry.homography import Matrix
from assistant.geometry.plane import Point
from assistant.photos.heights import TABLE_SPREAD, Height, LevelsAt, Ray, heights_of
from assistant.photos.join_photos import join, survey_alone
from assistant.photos.read_tags import PhotoTags
from assistant.photos.survey import Expected, Survey, fit, view_of

# Standard deviations: of a marker laid by hand, in inches and radians, and of the printer's scale.
_LAID, _LAID_TURN, _PRINTER = 0.05, math.radians(1.5), 0.03
# How much the models' tags differ in scale from the markers, if they are printed together.
_SAME_PRINTER = 0.0015
# These are inches. Tags whose heights differ by less than `_LEVEL` are taken to be level at first.
_WORST_LAID, _ANY_HEIGHT, _LEVEL, _WIDEST_HILL = 0.35, 2.0, 0.2, 24
_WORST_PAIR_TURN, _SLOPING = math.radians(2), math.radians(4)
_MANY = 8
# Squared deviations that chance does not reach: for a marker's place, and for one view of a tag.
_STRAY, _MISFIT = 16, 40
_MAX_ROUNDS = 12


@dataclass(frozen=True, slots=True)
class TagLayout:
    """The tags to look for, by number, and the hills that they may lie on.

    A marker has a known centre. Any other tag has an offset, right and down as printed, to the point wanted.
    """

    sizes: Mapping[int, float]
    markers: Mapping[int, Point]
    offsets: Mapping[int, Point]
    levels: list[int]
    levels_at: LevelsAt


class Place(NamedTuple):
    """A tag's point and its turn in degrees. It is out by `worst` inches at most, and `likely` at 95%."""

    at: Point
    turn: float
    likely: float
    worst: float


@dataclass(frozen=True, slots=True)
class Placed:
    """The places of the tags in the `photos` that could be laid on the board, and what was wrong with others.

    `twice` were seen in two places, and `strays` are markers that were out of place. `markers` were used.
    """

    places: dict[int, Place]
    photos: set[int]
    twice: set[int]
    strays: set[int]
    markers: set[int]


def place_tags(photos: Sequence[PhotoTags], layout: TagLayout) -> Placed:
    twice, surveys = set[int](), []
    for index, photo in enumerate(photos):
        counts = Counter(photo.numbers)
        twice |= {number for number, count in counts.items() if count > 1 and number in layout.sizes}
        tags = [tag for tag in photo.tags if tag.number in layout.sizes and counts[tag.number] == 1]
        if len(tags) > 1:
            views = [
                view_of(index, photo.size, tag, layout.sizes[tag.number], tag.number in layout.markers)
                for tag in tags
            ]
            surveys.append(survey_alone(views))
    board = Survey({}, {number: np.array([*at, 0, 0, 0, 0]) for number, at in layout.markers.items()}, [])
    survey, moved = join(board, surveys)
    unseen = survey.poses.keys() - {view.number for view in survey.views}
    fitting = _Fitting(survey.without(unseen | moved | twice - layout.markers.keys()), layout)
    places = fitting.places()
    twice |= (moved | fitting.dropped) - layout.markers.keys()
    strays = (moved | fitting.dropped) & layout.markers.keys()
    if places is None:
        return Placed({}, set(), twice, set(), set())
    return Placed(
        places, set(survey.cameras), twice, strays, fitting.survey.poses.keys() & layout.markers.keys()
    )


class _Fitting:
    """Fits all the photos at once, again and again, as it learns which tags lie flat and which to drop."""

    def __init__(self, survey: Survey, layout: TagLayout) -> None:
        self.survey, self.layout = survey, layout
        self.laid, self.models_scale = _LAID, _SAME_PRINTER
        self.dropped = set[int]()
        self.flat = set[int]()

    def places(self) -> dict[int, Place] | None:
        """Returns None if the markers do not fix the board."""
        for round_number in range(_MAX_ROUNDS):
            if len(self._markers(self.survey)) < 2 or self.laid > _WORST_LAID:
                return None
            self.survey = self._fit(self.survey)
            rays = {number: self._ray(number) for number in self.survey.poses}
            found = heights_of(list(rays.values()), self.layout.levels, self.layout.levels_at)
            heights = {number: height for number, height in zip(rays, found, strict=True) if height}
            flat = {number for number, height in heights.items() if height.is_on_table}
            if round_number == 0:
                flat = self._level_with_markers(rays)
            elif not self._drop_moved_model() and not self._check_markers():
                if apart := self._printed_apart(rays):
                    self.models_scale, flat = _PRINTER, flat | apart
                elif flat == self.flat or round_number >= _MAX_ROUNDS // 2:
                    if self._rests_on_doubtful_pair():
                        return None
                    return {
                        key: self._place(key, rays[key], heights[key])
                        for key in heights.keys() & self.layout.offsets.keys()
                    }
            self.flat = flat
        return None

    def _markers(self, survey: Survey) -> list[int]:
        return [number for number in survey.poses if number in self.layout.markers]

    def _height_spread(self, number: int) -> float:
        return TABLE_SPREAD if number in self.flat else _ANY_HEIGHT if self.flat else 0.5

    def _fit(self, survey: Survey) -> Survey:
        expected = {}
        for number, (x, y, _, turn, *_) in survey.poses.items():
            spread = self._height_spread(number)
            if at := self.layout.markers.get(number):
                expected[number] = Expected((*at, 0, 0), (self.laid, self.laid, spread, _LAID_TURN))
            else:
                expected[number] = Expected((x, y, 0, turn), (1e3, 1e3, spread, 1e3))
        return fit(survey, expected, (_PRINTER, self.models_scale))

    def _point(self, number: int) -> tuple[Matrix, Matrix]:
        """Gives the point that a tag stands for with its height, and their covariance."""
        x, y, up, turn, _, slope = self.survey.poses[number]
        right, down = self.layout.offsets.get(number, (0, 0))
        reach = complex(right, down * math.cos(slope)) * np.exp(self.survey.print_scales.sum() + 1j * turn)
        slopes = np.array([(1, 0, 0, -reach.imag), (0, 1, 0, reach.real), (0, 0, 1, 0)])
        covariance = slopes @ self.survey.covariances[number][:4, :4] @ slopes.T
        return np.array([x + reach.real, y + reach.imag, up]), covariance

    def _ray(self, number: int) -> Ray:
        """Takes what was assumed of a tag's height back out of the fit, which leaves what the photos say."""
        point, covariance = self._point(number)
        precision = max(1 / covariance[2, 2] - self._height_spread(number) ** -2, 0.04)
        lean = covariance[:2, 2] / covariance[2, 2]
        feet = np.array([self.survey.poses[number][:2], point[:2]]) - lean * point[2]
        slope = math.hypot(*self.survey.poses[number][4:])
        cameras = [self.survey.cameras[view.photo] for view in self.survey.views if view.number == number]
        spread = math.hypot(precision**-0.5, slope**2 * min(camera.slope_error for camera in cameras))
        return Ray(point[2] / covariance[2, 2] / precision, spread, feet, lean, slope > _SLOPING)

    def _off_the_hills(self, rays: Mapping[int, Ray]) -> dict[int, float]:
        return {key: ray.height for key, ray in rays.items() if not self.layout.levels_at(ray.feet).any()}

    def _level_with_markers(self, rays: Mapping[int, Ray]) -> set[int]:
        """Picks the tags that the board puts on the table, and that are about as high as its markers."""
        low = self._off_the_hills(rays) or {number: ray.height for number, ray in rays.items()}
        markers = [height for number, height in low.items() if number in self.layout.markers]
        table = statistics.median_low(markers or low.values())
        return {number for number, height in low.items() if abs(height - table) < _LEVEL}

    def _printed_apart(self, rays: Mapping[int, Ray]) -> set[int]:
        """Gives the models on the table if all seem to float or sink alike, as cards of another scale do."""
        low = {key: height for key, height in self._off_the_hills(rays).items() if key in self.layout.offsets}
        if len(low) < _MANY or self.models_scale != _SAME_PRINTER:
            return set()
        usual = statistics.median(low.values())
        alike = {key for key in low if abs(low[key] - usual) < max(abs(usual) / 2, 2 * rays[key].spread)}
        is_widespread = np.ptp([rays[number].feet[0] for number in low], axis=0).max() > _WIDEST_HILL
        is_floating = (
            usual > 1.25 * _LEVEL and np.quantile([*low.values()], 0.25) > usual / 4 and is_widespread
        )
        return alike if (is_floating or usual < -_LEVEL / 2) and len(alike) > len(low) / 2 else set()

    def _drop(self, numbers: set[int]) -> bool:
        self.dropped |= numbers
        self.survey = self.survey.without(numbers)
        return bool(numbers)

    def _drop_moved_model(self) -> bool:
        """Drops the tags that two photos most clearly show in different places."""
        views, misfits = self.survey.views, self.survey.misfits
        counts = Counter(view.number for view in views if not view.is_marker)
        shared = [
            (view.number, misfit)
            for view, misfit in zip(views, misfits, strict=True)
            if counts[view.number] > 1
        ]
        limit = max([_MISFIT, *(misfit / 3 for _, misfit in shared)])
        return self._drop({number for number, misfit in shared if misfit > limit})

    def _check_markers(self) -> bool:
        """Drops a marker that is far out, or allows for all being roughly laid. Says if it did either."""
        excess, deviations = self._marker_errors(self.survey)
        worst = max(deviations, key=deviations.__getitem__)
        if deviations[worst] > _STRAY and len(deviations) > 3:
            others, _ = self._marker_errors(self._fit(self.survey.without({worst})))
            if deviations[worst] > _STRAY * max(1, others):
                return self._drop({worst})
        if excess > 1.5:
            self.laid *= math.sqrt(excess)
        return excess > 1.5

    def _rests_on_doubtful_pair(self) -> bool:
        """With only two markers, a moved one shows as a printer's error, or as both being askew alike."""
        if len(markers := self._markers(self.survey)) > 2:
            return False
        one, other = (self.survey.poses[number] for number in markers)
        stretch = abs(self.survey.print_scales[0]) * math.dist(one[:2], other[:2])
        return bool(stretch > _WORST_LAID or abs(one[3] + other[3]) / 2 > _WORST_PAIR_TURN)

    def _marker_errors(self, survey: Survey) -> tuple[float, dict[int, float]]:
        """Gives the markers' variance over what was allowed for, and each one's squared deviation."""
        total, freedom, deviations = 0.0, 0.0, {}
        for number in self._markers(survey):
            slip = (survey.poses[number][:2] - self.layout.markers[number]) / self.laid
            checked = np.eye(2) * 1.001 - survey.covariances[number][:2, :2] / self.laid**2
            total, freedom = total + float(slip @ slip), freedom + np.trace(checked)
            deviations[number] = float(slip @ np.linalg.solve(checked, slip))
        return total / max(freedom, 0.1), deviations

    def _place(self, number: int, ray: Ray, height: Height) -> Place:
        _, covariance = self._point(number)
        across = covariance[:2, :2] - np.outer(ray.lean, ray.lean) * covariance[2, 2]
        spread, lean = math.sqrt(max(0, np.trace(across))), math.hypot(*ray.lean)
        x, y = (ray.feet[1] + ray.lean * height.best).tolist()
        likely = math.hypot(1.9 * spread, lean * math.hypot(height.likely_error, 2 * TABLE_SPREAD))
        worst = math.hypot(2.7 * spread, lean * height.worst_error)
        return Place((x, y), math.degrees(self.survey.poses[number][3]) % 360, likely, worst)
