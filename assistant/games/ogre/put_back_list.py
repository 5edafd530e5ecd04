"""Lists the changes that make the physical table match a stored game, for the Put back page."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

from assistant.engine.formatting import counted
from assistant.engine.text import inches, say
from assistant.games.ogre.rules.state import Model, Monster, State
from assistant.geometry.plane import Bounds, Edge, Point

_RUIN_INSTRUCTIONS = {"rubble": "Mark as rubble", "damaged": "Mark as damaged", None: "Rebuild"}

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


@dataclass(frozen=True, slots=True)
class Miniature:
    """A miniature as it should be on the table. `at` is None where the tablet has no position."""

    model: Model
    name: str
    at: Point | None
    remarks: tuple[str, ...]

    @property
    def looks(self) -> tuple[Point | None, tuple[str, ...]]:
        """The position and the remarks. If neither has changed, the miniature need not be touched."""
        return self.at, self.remarks


def tapes_to(bounds: Bounds, at: Point) -> list[tuple[float, Edge]]:
    """Measures a point from the nearer of the west and east edges, and the nearer of the north and south."""
    pairs: list[tuple[Edge, Edge]] = [("west", "east"), ("north", "south")]
    return [min(((bounds.depth(edge, at), edge) for edge in pair), key=itemgetter(0)) for pair in pairs]


def describe_position(bounds: Bounds, at: Point) -> str:
    (across, side), (down, end) = tapes_to(bounds, at)
    return say("{} from the {} edge and {} from the {}", inches(across), side, inches(down), end)


def compass_direction(facing: float) -> str:
    return _COMPASS[round(facing / 45) % 8]


def miniatures_on_table(state: State) -> dict[str, Miniature]:
    """Lists the miniatures by id. Dead monsters and hulks are included, since they stay where they fell."""
    return {
        model.id: Miniature(model, state.name(model.id), model.at, tuple(_remarks(state, model)))
        for model in state.models.values()
        if state.is_present(model) or (model.is_dead if isinstance(model, Monster) else model.is_hulk)
    }


def _remarks(state: State, model: Model) -> Iterator[str]:
    if model.at and state.is_giant(model):
        yield f"facing {compass_direction(model.facing)}"
    if isinstance(model, Monster):
        marks = {"dead": model.is_dead, "lying down": model.is_down and not model.is_dead}
    else:
        marks = {
            counted(model.squads, "squad"): state.kind(model).is_infantry,
            f"riding {state.name(model.rides) if model.rides else ''}": bool(model.rides),
            "a hulk": model.is_hulk,
            "disabled": model.is_disabled,
            "in hard cover": model.has_hard_cover,
        }
    marks |= {"submerged": model.travel.is_submerged, "stuck": model.travel.is_stuck}
    yield from (mark for mark, holds in marks.items() if holds)


def ruins_of(state: State) -> dict[str, str]:
    fallen = [structure for structure, points in state.structure_points.items() if not points]
    return dict.fromkeys(fallen, "rubble") | {
        block: state.ruins[block] for block in state.ground.blocks if block in state.ruins
    }


@dataclass(frozen=True, slots=True)
class TableChanges:
    """What the players must do to make the physical table match a state.

    `scenery` maps each instruction to the names of the pieces that need it. `craters` are instructions too.
    """

    put: list[Miniature]
    take_off: list[str]
    scenery: dict[str, list[str]]
    craters: list[str]

    @property
    def is_empty(self) -> bool:
        return not (self.put or self.take_off or self.scenery or self.craters)


def table_changes(state: State, table: State | None = None) -> TableChanges:
    """Compares `state` with `table`, which is the state that the table shows now, or None if it is bare."""
    wanted, shown = miniatures_on_table(state), miniatures_on_table(table) if table else {}
    ruins, ruined = ruins_of(state), ruins_of(table) if table else {}
    scenery: dict[str, list[str]] = {}
    for entity in ruins | ruined:
        if (ruin := ruins.get(entity)) != ruined.get(entity):
            name = (state if ruin or not table else table).name(entity)
            scenery.setdefault(_RUIN_INSTRUCTIONS[ruin], []).append(name)
    craters = table.craters if table else ()
    return TableChanges(
        put=[each for key, each in wanted.items() if key not in shown or shown[key].looks != each.looks],
        take_off=[each.name for key, each in shown.items() if key not in wanted],
        scenery=scenery,
        craters=[
            f"{instruction} "
            + (describe_position(state.bounds, crater.at) if crater.at else f"from turn {crater.turn}")
            for instruction, these, those in (
                ("Place a crater", state.craters, craters),
                ("Take away the crater", craters, state.craters),
            )
            for index, crater in enumerate(these)
            if those[index : index + 1] != (crater,)
        ],
    )
