"""The reference turn on the map, with a 12-megapixel photo for each of the army's two moves."""

import math
from functools import cache

from assistant.games.ogre.rules.board.tags import model_tags
from assistant.games.ogre.rules.board.terrain import point_terrain
from tests.browser import map_steps
from tests.browser.map_steps import AFTER_THE_GEVS, AT_THE_START, GODZILLA_GOAL
from tests.browser.photo_steps import photograph
from tests.browser.tally_steps import REFERENCE_FORCE
from tests.games.ogre.table import scenario_data, start_state
from tests.games.ogre.tagged_table import photo_of, tag_centre

KILLED = ("heavy-tank-1", "missile-tank-1", "light-tank-1", "light-tank-2")
# Cards need more room than counters, so here the rear group moves away from the GEVs.
AFTER_THE_MOVE = map_steps.AFTER_THE_MOVE | map_steps.shifted(map_steps.REAR, 3, -1.2)


def is_level(state, centre, level):
    corners = [(centre[0] + east, centre[1] + south) for east in (-0.7, 0.7) for south in (-0.7, 0.7)]
    return all(point_terrain(state, state.bounds.clamp(corner)).level <= level for corner in corners)


def turned_apart(state, spots):
    """Turns each unit's card so that its tag is as far as it can be from the other models and their tags."""
    tags, poses, taken = model_tags(state), {}, list(spots.values())
    for model, at in spots.items():
        facings = [0] if model in state.monsters else range(0, 360, 15)
        centres = {facing: tag_centre(tags[model], at, facing) for facing in facings}
        level = point_terrain(state, at).level
        centres = {key: spot for key, spot in centres.items() if is_level(state, spot, level)} or centres
        room = {
            key: min(math.dist(spot, other) for other in taken if other != at)
            for key, spot in centres.items()
        }
        poses[model] = (at, max(room, key=room.get))
        taken.append(centres[poses[model][1]])
    return poses


@cache
def photos():
    state = start_state(scenario_data(), force=REFERENCE_FORCE)
    first = {key: at for key, at in AT_THE_START.items() if key not in KILLED}
    first |= {"godzilla": GODZILLA_GOAL, **AFTER_THE_MOVE}
    return [
        photo_of(state, turned_apart(state, each), size=(4000, 3000))
        for each in (first, first | AFTER_THE_GEVS)
    ]


def before_reference_turn(player):
    photos()
    map_steps.before_reference_turn(player, how="photo")


def reference_turn(player):
    """Plays the turn, checks where the models end up, and gives the seconds that each photo took."""
    map_steps.godzilla_attacks(player)
    seconds = [photograph(player, photos()[0])]
    map_steps.assert_standing_at(player, AFTER_THE_MOVE)
    map_steps.defenders_fire(player)
    seconds.append(photograph(player, photos()[1]))
    map_steps.assert_standing_at(player, AFTER_THE_GEVS)
    assert player.reads("#turn h1") == "Turn 4 · Defenders GEV move"
    return seconds
