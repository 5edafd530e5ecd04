"""Makes random tables and random cameras, and compares what is found in their photos with the truth."""

import math
from dataclasses import replace

import numpy as np
import shapely

from assistant.games.ogre.rules.board.photo_commands import models_to_find
from assistant.games.ogre.rules.board.tags import board_markers, model_tags
from assistant.games.ogre.rules.board.terrain import point_terrain
from assistant.games.ogre.rules.state import Monster
from tests.games.ogre.tagged_table import table_of, tag_centre
from tests.photos.render import TWELVE_MEGAPIXELS, Lens, Light, Solid

GROUNDS = [(95, 135, 75), (190, 170, 120), (50, 55, 50), (225, 225, 230), (120, 120, 125)]


def scatter(state, chance):
    """Gives each model a random point and facing, with its card on one level and on no other card."""
    tags, poses = model_tags(state), {}
    taken = [shapely.Point(marker.at).buffer(1.9) for marker in board_markers(state.bounds)]
    for model in sorted(models_to_find(state), key=lambda each: tags[each.id].offset[1]):
        while model.id not in poses:
            at = tuple(chance.uniform(0.3, (state.bounds.width - 0.3, state.bounds.height - 0.3)).tolist())
            facing = float(chance.uniform(0, 360))
            centre = tag_centre(tags[model.id], at, facing)
            card = shapely.LineString([at, centre]).buffer(0.85 * tags[model.id].size)
            slopes = [hill.shape.boundary for hill in state.ground.hills]
            if state.bounds.holds(centre) and not shapely.intersects(card, taken + slopes).any():
                poses[model.id] = at, facing
                taken.append(card)
    return poses


def random_table(state, poses, chance, level_height=None):
    """Lays out a table with miniatures, as people do: with markers a little out, and cards not flat."""
    level_height = chance.uniform(0.4, 1.6) if level_height is None else level_height
    table = table_of(state, poses, level_height, scale=chance.choice([1, 1, 0.96, 1.02]))
    markers, cards = {marker.number for marker in board_markers(state.bounds)}, []
    for card in table.cards:
        if card.number in markers:
            slip = *chance.normal(0, 0.03, 2), 0
            card = replace(card, at=tuple(np.add(card.at, slip)), facing=chance.normal(0, 1))
        cards.append(replace(card, tilt=tuple(chance.normal(0, 0.5, 2))))
    miniatures = []
    for model, (at, facing) in poses.items():
        floor = point_terrain(state, at).level * level_height
        is_monster = isinstance(state.models[model], Monster)
        tall = chance.uniform(3, 5) if is_monster else chance.uniform(0.25, 0.7)
        colour = tuple(chance.integers(20, 230, 3).tolist())
        for share, top in ((1, tall * 0.6), (0.5, tall)):  # A hull and a turret, or a body and a head.
            angles = np.linspace(0, math.tau, 10, endpoint=False)
            outline = (np.cos(angles) * 0.7 + 1j * np.sin(angles)) * share * (1.2 if is_monster else 0.5)
            outline = outline * np.exp(1j * math.radians(facing)) + complex(*at)
            miniatures.append(Solid([(z.real, z.imag) for z in outline], floor, floor + top, colour))
            colour = tuple(255 - level for level in colour)
    return replace(table, cards=cards, miniatures=miniatures, colour=GROUNDS[chance.integers(len(GROUNDS))])


def random_lens(chance, part, is_overhead, size=TWELVE_MEGAPIXELS):
    """Returns a camera that shows a rectangle of the table, from above or from a raised arm at one side."""
    west, north, east, south = part
    middle, half = np.array([west + east, north + south]) / 2, np.array([east - west, south - north]) / 2
    if is_overhead:
        eye = *(middle + chance.normal(0, 3, 2)), chance.uniform(1, 1.35) * 2 * half.min()
        aim, roll = middle + chance.normal(0, 0.7, 2), chance.uniform(0, 360)
        if chance.random() < 0.8:  # Most people hold the camera square to the table.
            roll = math.degrees(math.atan2(*(eye[:2] - aim))) + chance.normal(0, 3)
    else:
        sides = [(0, 1), (0, -1), *[(1, 0), (-1, 0)] * (east - west <= south - north)]
        side = np.array(sides[chance.integers(len(sides))])
        eye = (
            *(middle + side * (half + chance.uniform(0, 12)) + side[::-1] * chance.normal(0, 4)),
            chance.uniform(36, 50),
        )
        aim, roll = middle + side * half * 0.25, chance.normal(0, 3)
    if chance.random() < 0.3:
        size, roll = size[::-1], roll + 90
    off_centre = tuple(chance.normal(0, 0.004 * max(size), 2))
    lens = Lens(
        eye,
        tuple(aim),
        size,
        70,
        roll + chance.choice([0, 0, 0, 180]),
        chance.uniform(-0.04, 0.09),
        off_centre,
    )
    return lens.framing(west - 1, north - 1, east + 1, south + 1)


def random_light(chance, kind):
    """Returns light that is "good", or that has "blur" or "glare", or is "dim"."""
    light = Light(
        chance.uniform(0.6, 1),
        chance.uniform(1.5, 4),
        0.95,
        0,
        chance.uniform(2, 22),
        chance.uniform(0.7, 1.2),
    )
    spoilt = {
        "good": {},
        "blur": {"blur": chance.uniform(1.3, 1.8)},
        "glare": {"glare": chance.uniform(0.5, 0.8)},
        "dim": {"brightness": chance.uniform(0.22, 0.4), "noise": chance.uniform(4, 7)},
    }
    return replace(light, seed=int(chance.integers(1 << 30)), **spoilt[kind])


def errors_of(located, poses):
    return {model: math.dist(seen.at, poses[model][0]) for model, seen in located.models.items()}
