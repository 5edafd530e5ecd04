"""Takes a player through the photo pages."""

from functools import cache

import numpy as np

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
