"""Lays out a game's table with its tagged cards, and takes rendered photos of it."""

import math

import numpy as np
import shapely

from assistant.games.ogre.rules.board.photo_commands import models_to_find
from assistant.games.ogre.rules.board.tags import board_markers, model_tags
from assistant.games.ogre.rules.board.terrain import point_terrain
from tests.photos.camera import file_of
from tests.photos.render import Card, Lens, Solid, Table, render

# Enough to show every tag of a 48-inch board from overhead.
SMALL = (1800, 1800)


def poses_of(state):
    """Gives the point and the facing of each model that the game has on its map."""
    models = [model for model in models_to_find(state) if model.at is not None]
    return {model.id: (model.at, getattr(model, "facing", None) or 0) for model in models}


def tag_centre(tag, at, facing, scale=1):
    (right, down), angle = np.multiply(tag.offset, scale), math.radians(facing)
    cos, sin = math.cos(angle), math.sin(angle)
    return at[0] - right * cos + down * sin, at[1] - right * sin - down * cos


def table_of(state, poses=None, level_height=1.0, scale=1):
    """Lays out the markers, the hills and a card for each of `poses`, which is {id: (point, facing)}."""

    def card(tag, centre, facing, rests_at):
        height = point_terrain(state, state.bounds.clamp(rests_at)).level * level_height
        return Card(tag.number, tag.size, (*centre, height + 0.01), facing, scale=scale)

    tags = model_tags(state)
    cards = [card(marker, marker.at, 0, marker.at) for marker in board_markers(state.bounds)]
    for model, (at, facing) in (poses_of(state) if poses is None else poses).items():
        if model in tags:
            cards.append(card(tags[model], tag_centre(tags[model], at, facing, scale), facing, at))
    hills = [
        Solid(part.exterior.coords[:-1], 0, hill.level * level_height, (130, 140, 80))
        for hill in (state.ground.hills if level_height else ())
        for part in shapely.get_parts(hill.shape)
    ]
    return Table(state.bounds.width, state.bounds.height, cards, hills)


def overhead(west, north, east, south, size=SMALL):
    """Returns a camera above the middle of a rectangle of the table, which shows little else."""
    x, y, span = (west + east) / 2, (north + south) / 2, max(east - west, south - north)
    return Lens((x, y + span / 30, span * 1.1), (x, y), size).framing(west, north, east, south)


def photo_of(state, poses=None, part=None, size=SMALL):
    """Returns a JPEG from overhead of the whole table, or of the `part` (west, north, east, south).

    Cards that overlap hide each other's tags, so keep the models about three inches apart.
    """
    lens = overhead(*(part or (0, 0, state.bounds.width, state.bounds.height)), size)
    return file_of(render(table_of(state, poses), lens)[0], quality=90)
