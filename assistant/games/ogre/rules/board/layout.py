"""A scenario's board: its size, terrain, bridges and structures."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from assistant.engine.models import FrozenModel, Id, KeyPath, Name, raise_if_faults
from assistant.games.ogre.rules.rulebook.stats import BoundedPoint, Count, Outline, Size, require_polygon
from assistant.geometry.plane import Bounds

TerrainPieceKind = Literal[
    "woods", "swamp", "hill", "town", "rubble", "water", "crater", "clear", "stream", "road", "ridge", "rail"
]


class TerrainPiece(FrozenModel):
    """An area of terrain, or the line of a stream, road, ridge or rail. `level` and `cliff` are a hill's."""

    kind: TerrainPieceKind
    points: tuple[BoundedPoint, ...] = Field(min_length=2, max_length=10_000)
    smooth: bool = False
    level: Annotated[int, Field(ge=1, le=20)] = 1
    cliff: bool = False

    @property
    def is_line(self) -> bool:
        return self.kind in ("stream", "road", "ridge", "rail")

    @model_validator(mode="after")
    def _check_outline(self) -> Self:
        if not self.is_line:
            require_polygon(self.points)
        return self


class Bridge(FrozenModel):
    id: Id
    name: Name
    points: tuple[BoundedPoint, BoundedPoint]
    over: Literal["stream", "river"] = "stream"
    max_size: Count = 9


class Structure(FrozenModel):
    id: Id
    name: Name
    outline: Outline
    structure_points: Annotated[int, Field(ge=1, le=1000)]
    is_reactor: bool = False


class Board(FrozenModel):
    width: Size
    height: Size
    terrain: tuple[TerrainPiece, ...] = ()
    bridges: tuple[Bridge, ...] = ()
    structures: tuple[Structure, ...] = ()

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(self.width, self.height)

    @model_validator(mode="after")
    def _check_all_on_board(self) -> Self:
        for index, piece in enumerate(self.terrain):
            self._require_on_board(piece.points, ("terrain", index))
        for structure in self.structures:
            self._require_on_board(structure.outline, name=structure.name)
        for bridge in self.bridges:
            self._require_on_board(bridge.points, name=bridge.name)
        return self

    def _require_on_board(
        self, points: tuple[BoundedPoint, ...], place: KeyPath = (), name: str = ""
    ) -> None:
        for point in points:
            if not self.bounds.holds(point):
                cause = f"has the point [{point[0]:g}, {point[1]:g}], off the board"
                raise_if_faults([(place, f"{name} {cause}" if name else cause)])
