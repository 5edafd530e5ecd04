"""Renders photos of a table with tagged cards on it. It shares no geometry with the code that reads them."""

import math
from dataclasses import dataclass, field, replace

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from assistant.photos.measure_tag import SeenTag
from assistant.photos.read_tags import PhotoTags
from assistant.photos.tag_family import cells_of

TWELVE_MEGAPIXELS = (4032, 3024)


@dataclass(frozen=True)
class Lens:
    """A camera at `eye` (inches east, south and up) that faces `aim` and sees `view` degrees the long way.

    A positive `barrel` is the share by which the picture's corners are drawn in. `off_centre` is in pixels.
    """

    eye: tuple
    aim: tuple
    size: tuple = TWELVE_MEGAPIXELS
    view: float = 70
    roll: float = 0
    barrel: float = 0
    off_centre: tuple = (0, 0)

    @property
    def _axes(self):
        forward = np.array([*self.aim, 0.0]) - self.eye
        forward /= np.linalg.norm(forward)
        right = np.cross([0, 1e-6, 1], forward)
        right /= np.linalg.norm(right)
        down, (cos, sin) = np.cross(right, forward), _cos_sin(self.roll)
        focus = max(self.size) / 2 / math.tan(math.radians(self.view / 2))
        return np.array([(right * cos + down * sin) / focus, (down * cos - right * sin) / focus, forward])

    def _stretch(self, x, y):
        return 1 + self.barrel * np.minimum((x * x + y * y) / (math.hypot(*self.size) / 2) ** 2, 1.5)

    def pixels(self, points):
        """Returns the pixels at which points in space are seen. Those behind the camera fall far outside."""
        seen = (np.asarray(points, float) - self.eye) @ np.linalg.inv(self._axes)
        bent = straight = seen[:, :2] / np.maximum(seen[:, 2:], 0.5)
        for _ in range(8):
            bent = straight / self._stretch(*bent.T)[:, None]
        return bent + np.divide(self.size, 2) + self.off_centre

    def on_plane(self, x, y, origin, axes):
        """Returns where the rays through pixels meet a plane, along the first two of its three axes."""
        x, y = x - self.size[0] / 2 - self.off_centre[0], y - self.size[1] / 2 - self.off_centre[1]
        stretch, eye = self._stretch(x, y), (axes @ np.subtract(self.eye, origin)).tolist()
        one, other, up = ((x * a + y * b) * stretch + c for a, b, c in (axes @ self._axes.T).tolist())
        reach = eye[2] / np.maximum(-up, 1e-6)
        return eye[0] + one * reach, eye[1] + other * reach

    def framing(self, west, north, east, south):
        """Returns this camera, zoomed in as far as still shows the whole of a rectangle of the table."""
        rim = [(x, y, 0) for x in np.linspace(west, east, 3) for y in np.linspace(north, south, 3)]
        for view in range(20, 130):
            pixels = (lens := replace(self, view=view)).pixels(rim)
            if (pixels > 0).all() and (pixels < self.size).all():
                break
        return lens


@dataclass(frozen=True)
class Face:
    """What is printed on a card, from 0 for black to 1 for white, and the pixel at its tag's centre."""

    picture: np.ndarray
    per_inch: float
    centre: tuple


def plain_face(number, size):
    """Returns a tag with the least white margin that it can have, which is one cell."""
    cells = np.pad([[float(cell) for cell in row] for row in cells_of(number)], 1, constant_values=1)
    return Face(cells, 8 / size, (5, 5))


@dataclass(frozen=True)
class Card:
    """A card whose tag's centre is `at` (east, south, up). `tilt` raises its right and bottom, in degrees."""

    number: int
    size: float
    at: tuple
    facing: float = 0
    face: Face | None = None
    scale: float = 1
    tilt: tuple = (0, 0)

    @property
    def axes(self):
        (cos, sin), (across, along) = _cos_sin(self.facing), np.radians(self.tilt)
        right = np.array([cos, sin, across]) / math.hypot(1, across)
        up = np.cross(right, [-sin, cos, along])
        up /= np.linalg.norm(up)
        return np.array([right, np.cross(up, right), up])

    def points(self, printed):
        return self.at + np.asarray(printed) * self.scale @ self.axes[:2]


@dataclass(frozen=True)
class Solid:
    """A hill, a building or a miniature: an outline that stands from one height to another."""

    outline: list
    bottom: float
    top: float
    colour: tuple


@dataclass(frozen=True)
class Table:
    width: float
    height: float
    cards: list
    hills: list = field(default_factory=list)
    miniatures: list = field(default_factory=list)
    colour: tuple = (95, 135, 75)


@dataclass(frozen=True)
class Light:
    """How a photo is spoilt. Blur is in pixels, noise and the mat's `grain` in levels, the rest shares."""

    blur: float = 0.6
    noise: float = 0
    brightness: float = 1
    glare: float = 0
    grain: float = 0
    gamma: float = 1
    rays: int = 4  # Each way for a pixel of a card. With one, its edges are jagged.
    seed: int = 0


def render(table, lens, light=Light()):
    """Returns the picture, and the numbers of the tags in it that have nothing over them or their margin."""
    chance = np.random.default_rng(light.seed)
    image = Image.new("RGB", lens.size, (60, 50, 45))
    corners = [(0, 0), (table.width, 0), (table.width, table.height), (0, table.height)]
    _draw_solid(image, lens, Solid(corners, 0, 0, table.colour))
    if light.grain:
        image = _with_noise(image, chance, light.grain, 3)
    painted = []
    # Seen from above, nothing hides what is higher than itself.
    for thing in sorted(
        [*table.hills, *table.cards], key=lambda each: getattr(each, "top", None) or each.at[2]
    ):
        if isinstance(thing, Solid):
            _draw_solid(image, lens, thing)
        else:
            painted.append((thing.number, _draw_card(image, lens, thing, light.rays)))
    for solid in sorted(table.miniatures, key=lambda each: each.top):
        _draw_solid(image, lens, solid)
    in_view = {number for number, is_unhidden in painted if is_unhidden()}
    return _spoil(image, light, chance), in_view


def _cos_sin(degrees):
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def _draw_solid(image, lens, solid):
    ring = np.array([*solid.outline, solid.outline[0]], float)
    steps = np.arange(0, len(ring) - 0.99, 1 / 16 if len(ring) < 6 else 1)  # The lens bends long sides.
    ring = np.column_stack([np.interp(steps, range(len(ring)), axis) for axis in ring.T])
    low, high = (lens.pixels(np.insert(ring, 2, z, axis=1)).tolist() for z in (solid.bottom, solid.top))
    pen = ImageDraw.Draw(image)
    for index in range(1, len(ring)):
        shade = 0.6 + 0.2 * math.sin(7 * index / len(ring))
        wall = [low[index - 1], low[index], high[index], high[index - 1]]
        pen.polygon(wall, tuple(int(level * shade) for level in solid.colour))
    pen.polygon(high, solid.colour)


def _draw_card(image, lens, card, fine):
    """Draws a card with `fine` rays each way for a pixel. Returns a test of whether its tag is in view."""
    face = card.face or plain_face(card.number, card.size)
    (rows, columns), unit = face.picture.shape, np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    outline = lens.pixels(card.points((unit * (columns, rows) - face.centre) / face.per_inch))
    box = (
        np.clip([outline.min(axis=0) - 2, outline.max(axis=0) + 2], 0, lens.size).astype(int).ravel().tolist()
    )
    if box[0] == box[2] or box[1] == box[3]:
        return lambda: False
    x, y = (box[i] + (np.arange((box[i + 2] - box[i]) * fine, dtype=np.float32) + 0.5) / fine for i in (0, 1))
    right, down = (inches / card.scale for inches in lens.on_plane(x, y[:, None], card.at, card.axes))
    column, row = right * face.per_inch + face.centre[0], down * face.per_inch + face.centre[1]
    is_card = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
    ink = face.picture[row.clip(0, rows - 1).astype(int), column.clip(0, columns - 1).astype(int)]
    layer = np.dstack([(28 + 205 * ink).astype(np.uint8), is_card * np.uint8(255)])
    layer = Image.fromarray(layer).reduce(fine).convert("RGBA")
    image.paste(layer, box, layer)
    drawn, reach = np.asarray(image.crop(box)), card.size * 10 / 16
    is_tag = np.maximum(abs(right), abs(down))[fine // 2 :: fine, fine // 2 :: fine] < reach
    rim = lens.pixels(card.points((unit * 2 - 1) * reach))
    is_framed = (rim > 0).all() and (rim < lens.size).all()
    return lambda: is_framed and (np.asarray(image.crop(box)) != drawn).any(axis=2)[is_tag].mean() < 0.005


def _with_noise(image, chance, spread, coarseness):
    tile = Image.fromarray(chance.normal(128, spread, (509, 509)).clip(0, 255).astype(np.uint8))
    tile = tile.resize((509 * coarseness,) * 2, Image.Resampling.BILINEAR).convert("RGB")
    noise = Image.new("RGB", image.size)
    for x in range(0, image.width, tile.width):
        for y in range(0, image.height, tile.height):
            noise.paste(tile, (x, y))
    return ImageChops.add(image, noise, offset=-128)


def _spoil(image, light, chance):
    def spread_over(shares):
        small = Image.fromarray((shares.clip(0, 1) * 255).astype(np.uint8))
        return small.resize(image.size, Image.Resampling.BILINEAR).convert("RGB")

    x, y = np.meshgrid(*[np.linspace(-1, 1, 96)] * 2)
    if light.blur:
        image = image.filter(ImageFilter.GaussianBlur(light.blur))
    if light.brightness < 1:  # Dim light is uneven too, and darkest in the corners.
        slope = chance.uniform(-0.25, 0.25, 2)
        shade = 1 + slope[0] * x + slope[1] * y - 0.15 * (x * x + y * y)
        image = ImageChops.multiply(image, spread_over(light.brightness * shade))
    if light.glare:
        spots = [np.exp(-((x - a) ** 2 + (y - b) ** 2) / 0.06) for a, b in chance.uniform(-0.5, 0.5, (2, 2))]
        image = ImageChops.screen(image, spread_over(light.glare * np.maximum(*spots)))
    if light.gamma != 1:  # After blur, this makes the white or the black spread.
        image = image.point([round(255 * (level / 255) ** light.gamma) for level in range(256)] * 3)
    return _with_noise(image, chance, light.noise, 1) if light.noise else image


def tags_seen(table, lens, seed=0, noise=0.04):
    """Returns what reading a photo would give, but quickly, with no picture. `noise` is in pixels."""
    chance, tags = np.random.default_rng(seed), []
    for card in table.cards:
        corners = lens.pixels(card.points(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * card.size / 2))
        if (corners > 0).all() and (corners < lens.size).all():
            tags.append(SeenTag(card.number, corners + chance.normal(0, noise, (4, 2)), np.eye(8) * noise**2))
    return PhotoTags(lens.size, tuple(tags))
