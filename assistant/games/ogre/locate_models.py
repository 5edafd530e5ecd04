"""Finds where a game's models stand, from the tags in photos of the table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

import numpy as np
import shapely

from assistant.games.ogre.rules.board.photo_commands import models_to_find
from assistant.games.ogre.rules.board.place_by_photo import Sighting
from assistant.games.ogre.rules.board.tags import board_markers, model_tags
from assistant.games.ogre.rules.state import State
from assistant.geometry.homography import Matrix
from assistant.photos.place_tags import TagLayout, place_tags
from assistant.photos.read_tags import PhotoTags

Reason = Literal["doubtful", "twice", "off_board"]

# These are inches. A miniature does not stand exactly on its card's mark.
SEATING_ERROR = 0.06
MAX_ERROR = 0.5
EDGE_MARGIN = 0.25
FEWEST_PIXELS_AN_INCH = 22


@dataclass(frozen=True, slots=True)
class Located:
    """What some photos show. `refused` says why each of the `missing` models that were seen is not placed.

    `problems` has an entry for each photo: None if it was placed, or else what to do about it. `warnings` are
    about photos that were placed, such as that a marker had to be ignored.
    """

    models: dict[str, Sighting]
    missing: list[str]
    refused: dict[str, Reason]
    problems: list[str | None]
    warnings: list[str] = field(default_factory=list)


def locate_models(state: State, photos: Sequence[PhotoTags], wanted: Sequence[str] | None = None) -> Located:
    """Looks for the models that are `wanted`, which are otherwise those that should be on the table now."""
    if wanted is None:
        wanted = [model.id for model in models_to_find(state)]
    tags, markers = model_tags(state), board_markers(state.bounds)
    layout = TagLayout(
        {tag.number: tag.size for tag in tags.values()} | {marker.number: marker.size for marker in markers},
        {marker.number: marker.at for marker in markers},
        {tag.number: tag.offset for tag in tags.values()},
        sorted({hill.level for hill in state.ground.hills}),
        partial(_levels_at, state),
    )
    placed = place_tags(photos, layout)
    seen = {number for index in placed.photos for number in photos[index].numbers}
    models, refused = {}, dict[str, Reason]()
    for model in wanted:
        if model not in tags or (number := tags[model].number) not in seen:
            continue
        place = placed.places.get(number)
        if number in placed.twice:
            refused[model] = "twice"
        elif place is None or place.worst > MAX_ERROR:
            refused[model] = "doubtful"
        elif (beyond := math.dist(place.at, at := state.bounds.clamp(place.at))) > EDGE_MARGIN:
            refused[model] = "off_board"
        else:
            doubt = math.ceil(math.hypot(place.likely, SEATING_ERROR, beyond) * 100) / 100
            point = state.bounds.clamp((round(at[0], 2), round(at[1], 2)))
            models[model] = Sighting(at=point, facing=round(place.turn, 1) % 360, doubt=doubt)
    problems = [
        None if index in placed.photos else _problem(photo, layout) for index, photo in enumerate(photos)
    ]
    warnings = [
        f"The marker “{marker.name}” is out of place, and was ignored. Put it back where its card says."
        for marker in markers
        if marker.number in placed.strays
    ]
    if len(placed.markers) == 2:
        warnings.append(
            "With only two markers, one that was moved may not be noticed. Get a third in if you can."
        )
    missing = [model for model in wanted if model not in models]
    if missing and any(_has_tiny_tags(photos[index], layout) for index in placed.photos):
        warnings.append(
            "The furthest tags are very small. If some were missed, add a photo from nearer to them."
        )
    return Located(models, missing, refused, problems, warnings)


def _levels_at(state: State, points: Matrix) -> Matrix:
    levels = np.zeros(points.shape[:-1])
    for hill in state.ground.hills:
        levels[shapely.contains_xy(hill.shape, points[..., 0], points[..., 1])] = hill.level
    return levels


def _has_tiny_tags(photo: PhotoTags, layout: TagLayout) -> bool:
    known = [tag for tag in photo.tags if tag.number in layout.sizes]
    return any(tag.least_width / layout.sizes[tag.number] < FEWEST_PIXELS_AN_INCH for tag in known)


def _problem(photo: PhotoTags, layout: TagLayout) -> str:
    """Says what to do about a photo that could not be laid on the board."""
    if not photo.numbers:
        return "No tags can be read in this photo. Move closer, hold still, or put on more light."
    markers = [tag.number for tag in photo.tags if tag.number in layout.markers]
    if len(set(markers)) < len(markers):
        return "The same marker is in this photo twice. Take the spare one away."
    if len(markers) < 2:
        return "Get two corner markers in, or any two of the board’s markers. Stand higher or further back."
    check = "Check that each lies where its card says, with its top to the north"
    if len(markers) == 2:
        return f"Two markers are not enough here, as one may have moved. {check}, and get a third marker in."
    return f"The markers in this photo do not fit the board. {check}, and that the board is the right size."
