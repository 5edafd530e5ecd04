"""Commands that lay a photo of the table under the map, and helpers that read positions from it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

import numpy as np

from assistant.engine.commands import NO_PHOTO, rule_for
from assistant.engine.models import Digest, FrozenModel
from assistant.engine.steps import Step
from assistant.games.ogre.rules.board.table_photo import TablePhoto, ValidCorners
from assistant.games.ogre.rules.setup.deployment import Place
from assistant.games.ogre.rules.state import Model, State, Unit
from assistant.geometry.homography import inches_per_pixel
from assistant.geometry.plane import Point

TAP_ERROR = 2  # The standard deviation each way, in pixels: of the photo, and again of the screen.
_RMS_TO_95 = 2


def table_photo_of(state: State) -> TablePhoto:
    if state.underlay is None:
        raise NO_PHOTO("There is no photo under the map.")
    return state.underlay


class LayPhoto(FrozenModel):
    """Lays one of the game's photos under the map, by its SHA-256. `corners` are the board's four in the
    picture before it was straightened, in pixels, clockwise from the north-west. New photos are added from
    the Photo page.
    """

    type: Literal["lay_photo"] = "lay_photo"
    photo: Digest
    corners: ValidCorners


@rule_for(LayPhoto)
def lay_photo(state: State, command: LayPhoto, step: Step) -> State:
    step.log("photo", "A photo of the table is laid under the map.")
    return replace(state, underlay=TablePhoto(command.photo, command.corners))


class RemovePhoto(FrozenModel):
    """Removes the photo from under the map."""

    type: Literal["remove_photo"] = "remove_photo"


@rule_for(RemovePhoto)
def remove_photo(state: State, command: RemovePhoto, step: Step) -> State:
    table_photo_of(state)
    step.log("photo", "The photo is taken from under the map.")
    return replace(state, underlay=None)


def models_to_find(state: State) -> list[Model]:
    """Lists the models to find in a photo, the side in play first. Riders go with their vehicle."""
    models = filter(state.is_present, state.models.values())
    standing = [model for model in models if not (isinstance(model, Unit) and model.rides)]
    return sorted(standing, key=lambda model: model.side != state.side)


def is_measured(model: Model) -> bool:
    """Tells whether a model's position comes from a tape or a photo, with no move since."""
    return model.at is not None and model.fix.how in ("tape", "photo")


def place_from_taps(state: State, taps: Mapping[str, tuple[Point, float]]) -> Place:
    """Builds a Place command from taps on the photo. A tap is a point and the inches per screen pixel."""
    spots = {model: state.bounds.clamp(at) for model, (at, _) in taps.items()}
    of_photo = inches_per_pixel(table_photo_of(state).corners, state.bounds, list(spots.values()))
    of_screen = np.sqrt(2) * np.array([pixel for _, pixel in taps.values()])
    doubt = _RMS_TO_95 * TAP_ERROR * float(np.hypot(of_photo, of_screen).max())
    return Place(to=dict(spots), how="photo", doubt=round(min(doubt, state.bounds.width), 2))
