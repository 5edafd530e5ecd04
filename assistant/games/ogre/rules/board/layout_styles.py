"""Generates a random board in one of several styles. The same seed, size and style give the same board."""

from collections.abc import Callable
from dataclasses import dataclass

import shapely

from assistant.games.ogre.rules.board import tokyo_checks
from assistant.games.ogre.rules.board.layout import Board
from assistant.games.ogre.rules.board.random_layout import LandscapeBuilder
from assistant.geometry.outlines import rectangle, smoothed
from assistant.geometry.plane import Bounds, Point


@dataclass(frozen=True, slots=True)
class LandscapeStyle:
    name: str
    lay: Callable[[LandscapeBuilder], None]
    min_side: float = 12


def generate_board(seed: int, width: float, height: float, style: str) -> Board:
    """Generates a board, which is made larger if it is too small for the style."""
    chosen = STYLES[style]
    land = LandscapeBuilder(seed, Bounds(max(width, chosen.min_side), max(height, chosen.min_side)))
    chosen.lay(land)
    return land.board()


def _tokyo(land: LandscapeBuilder) -> None:
    """Generates a Tokyo board (GZ-30): a town in the north, and equal shares of woods, hills and streams."""
    width, height = land.bounds.width, land.bounds.height
    reactor = 2 * round(land.between(0.25, 0.75) * width / 2)
    districts = [shapely.box(0, 0, width, tokyo_checks.TOWN_DEPTH)]
    for _ in range(round(width / 12)):
        west = 2 * round(land.between(0, width - 4) / 2)
        east = west + 2 * int(land.between(2, 6))
        districts.append(shapely.box(west, 0, east, 2 * int(land.between(4, 6))))
    yard = shapely.box(reactor - 4, tokyo_checks.TOWN_DEPTH, reactor + 4, height)
    land.add_area("town", shapely.union_all(districts).difference(yard), smooth=False)
    _add_reactor(land, (reactor, 8))

    country = land.sheet.difference(land.union_of("town"))
    lowland = shapely.box(0, tokyo_checks.BUILDING_DEPTH + 4, width, height)
    count = round(height / 48)
    for row in range(count):
        source, mouth = (
            lowland.bounds[1] + (height - 16) * (row + land.between(0.2, 0.6)) / count for _ in "we"
        )
        land.add_line("stream", land.winding_line((0, source), (width, mouth), 2.6))
    while (
        banks := land.union_of("stream").buffer(tokyo_checks.BANK).intersection(country).area
    ) < 0.14 * country.area:
        land.add_tributary(lowland)
    share = min(max(banks / country.area, 0.17), 0.2)
    land.add_hills(share * country.area, 5.2, levels=2)
    land.scatter("woods", share * country.area, 4.2)


def _add_reactor(land: LandscapeBuilder, at: Point) -> None:
    land.add_structure("Reactor", rectangle(4, 2.4), at, tokyo_checks.REACTOR_POINTS, is_reactor=True)


def _crossroads(land: LandscapeBuilder, at: Point) -> None:
    land.add_line("road", land.winding_line(land.spot((0.3, 0.7), (0, 0)), at, 1.2))
    land.add_line("road", land.winding_line(at, land.spot((0.3, 0.7), (1, 1)), 1.2))
    for side in (0, 1):
        end = (side * land.bounds.width, at[1] * land.between(0.6, 1.1))
        land.add_line("road", land.winding_line(at, end, 1))


def _farmland(land: LandscapeBuilder) -> None:
    source, mouth = land.spot((0, 0), (0.55, 0.75)), land.spot((1, 1), (0.55, 0.75))
    land.add_line("stream", land.winding_line(source, mouth, 2.6))
    village = land.spot((0.3, 0.7), (0.22, 0.36))
    _crossroads(land, village)
    land.add_town(village, 4.5)
    land.add_town(land.open_spot(), 2.6)
    land.add_bridges()
    land.add_hills(0.11 * land.sheet.area, 5, levels=2)
    land.scatter("woods", 0.15 * land.sheet.area, 3.4)
    land.scatter("swamp", 0.025 * land.sheet.area, 2.8)


def _highlands(land: LandscapeBuilder) -> None:
    source, mouth = land.spot((0, 0), (0.25, 0.75)), land.spot((1, 1), (0.25, 0.75))
    land.add_line("stream", land.winding_line(source, mouth, 3))
    land.add_tributary(land.sheet)
    land.add_hills(0.3 * land.sheet.area, 7.5, levels=3, cliffs=0.6)
    land.add_ridges(round(3 * land.scale))
    land.scatter("woods", 0.24 * land.sheet.area, 4.6)


def _river(land: LandscapeBuilder) -> None:
    width, height = land.bounds.width, land.bounds.height
    course = land.winding_line(
        (-4, land.between(0.42, 0.58) * height), (width + 4, land.between(0.42, 0.58) * height), 2
    )
    middle = shapely.LineString(smoothed([(x, y) for x, y in course.coords], closed=False))
    land.add_area("water", middle.buffer(min(1.9 * land.scale, height / 12)).simplify(0.03), smooth=False)
    for across, bank in (((0.15, 0.35), (0.16, 0.26)), ((0.65, 0.85), (0.74, 0.84))):
        town = land.spot(across, bank)
        land.add_line("road", land.winding_line(land.spot(across, (0, 0)), town, 0.8))
        land.add_line("road", land.winding_line(town, land.spot(across, (1, 1)), 0.8))
        land.add_town(town, 4.2)
    land.add_bridges()
    land.add_hills(0.1 * land.sheet.area, 4.8, levels=2)
    land.scatter("woods", 0.14 * land.sheet.area, 3.6)
    land.scatter("swamp", 0.04 * land.sheet.area, 3)


def _city(land: LandscapeBuilder) -> None:
    width, height = land.bounds.width, land.bounds.height
    shore = land.winding_line(
        (width * land.between(0.8, 0.92), -2), (width * land.between(0.7, 0.88), height + 2), 2.2
    )
    coast = smoothed([(x, y) for x, y in shore.coords], closed=False)
    sea = shapely.Polygon([*coast, (2 * width, height + 2), (2 * width, -2)])
    land.add_area("water", sea.simplify(0.03), smooth=False)
    centre = land.spot((0.42, 0.52), (0.3, 0.45))
    land.add_town(centre, 11)
    for end in (land.spot((0.3, 0.5), (0, 0)), land.spot((0.2, 0.5), (1, 1)), land.spot((0, 0), (0.2, 0.7))):
        land.add_line("road", land.winding_line(centre, end, 1))
    _add_reactor(land, land.open_spot(shapely.box(3, 3, width * 0.6, height - 3)))
    land.add_hills(0.08 * land.sheet.area, 4.6, levels=2)
    land.scatter("woods", 0.1 * land.sheet.area, 3.2)


def _wasteland(land: LandscapeBuilder) -> None:
    land.add_structure("Bunker", rectangle(2, 2), land.spot((0.35, 0.65), (0.06, 0.1)), 10)
    land.add_hills(0.07 * land.sheet.area, 4.4, levels=2, cliffs=0.5)
    land.scatter("rubble", 0.05 * land.sheet.area, 2.8)
    land.add_ridges(round(14 * land.scale**2))
    land.add_craters(round(18 * land.scale**2))


STYLES = {
    "tokyo": LandscapeStyle("Tokyo", _tokyo, tokyo_checks.MIN_SIDE),
    "farmland": LandscapeStyle("Farmland", _farmland),
    "highlands": LandscapeStyle("Forest and mountains", _highlands),
    "river": LandscapeStyle("River crossing", _river),
    "city": LandscapeStyle("Harbour city", _city),
    "wasteland": LandscapeStyle("Cratered waste", _wasteland),
}
