"""Takes a player through the photo pages."""

import time
from functools import cache

import numpy as np

from tests.browser.ogre_steps import turn
from tests.games.ogre.table import scenario_data, start_state
from tests.games.ogre.tagged_table import photo_of
from tests.photos.camera import CORNERS, Camera, file_of

FROM_THE_WEST = Camera(eye=(-24, 24, 30), aim=(18, 24), size=(1200, 900))
SPOTS = {"godzilla": (30, 20), "heavy-tank-1": (18, 15)}
# These are the board's corners as that camera shows them, clockwise from the top left.
MARKS = FROM_THE_WEST.pixels(np.roll(CORNERS, -1, axis=0))


@cache
def photo():
    return file_of(FROM_THE_WEST.photo(np.array(list(SPOTS.values()))))


def upload(player, content=None):
    file = {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": content or photo()}
    player.page.locator("[type=file]").set_input_files(file)
    player.settle()


def take_photo(player, content, words="Photo"):
    """Taps a button that opens the camera, and answers with this picture."""
    with player.page.expect_file_chooser() as camera:
        player.tap(words)
    camera.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": content})


def photograph(player, content, words="Photo"):
    """Takes a photo of tagged models, and gives the seconds until the game has placed them."""
    revision = player.game["revision"]
    take_photo(player, content, words)
    start, is_shown = (
        time.monotonic(),
        "(revision) => document.getElementById('turn').dataset.revision > revision",
    )
    player.page.wait_for_function(is_shown, arg=revision, timeout=60_000)
    seconds = time.monotonic() - start
    player.settle()
    return seconds


# A heavy tank goes 8″, a GEV goes into the woods, and the howitzer's card is out of sight.
BEFORE = {
    "godzilla": (26, 30),
    "heavy-tank-1": (24, 12),
    "gev-1": (14, 13),
    "howitzer-1": (38, 7),
    "infantry-1": (8, 9),
}
AFTER = {"godzilla": (26, 30), "heavy-tank-1": (24, 20), "gev-1": (17, 15.7), "infantry-1": (8, 9)}
TAGGED_FORCE = {"heavy-tank": 1, "gev": 1, "howitzer": 1, "infantry": 3}


@cache
def tagged_photo(part=None):
    state = start_state(scenario_data(), force=TAGGED_FORCE)
    return photo_of(state, {model: (at, 180) for model, at in AFTER.items()}, part)


def before_tagged_photo(player):
    player.open_new_game("tokyo", force=TAGGED_FORCE)
    player.arrange({"type": "place", "to": BEFORE, "how": "tape"}, turn(2, "godzilla", "fire"))


def tagged_photos(player):
    """Shows what follows a photo of tagged models, for the tour in tour.py."""
    before_tagged_photo(player)
    photograph(player, tagged_photo())
    yield "after-a-photo"
    player.tap("Place Howitzer 1")
    yield "not-in-the-photo"


def mark(player, marks=MARKS):
    for pixel in marks:
        player.page.touchscreen.tap(*player.on_screen(pixel))


def leave_by(player, words, address):
    player.tap(words)
    player.page.wait_for_url(address)
    player.settle()


def photo_pages(player):
    """Visits the photo pages for the tour in tour.py."""
    player.page.goto("/")
    player.tap("Play: Oh, No, There Goes Tokyo")
    game = player.page.url
    player.page.goto(f"{game}/photo")
    player.settle()
    yield "photo"
    upload(player)
    player.tap("West")
    mark(player)
    yield "photo-corners"
    player.tap("Straighten")
    yield "photo-check"
    leave_by(player, "Use it", "**/who")
    player.tap_map(SPOTS["godzilla"])
    yield "who-is-where"
    leave_by(player, "Finish", game)
    yield "photo-under-the-map"
