"""The scenario being edited, the editor's view of it, and the context in which an edit changes both."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from assistant.engine.models import Digest, FrozenModel, Id
from assistant.engine.objections import Refusal
from assistant.games.ogre.file_kinds import read_scenario
from assistant.games.ogre.rules.board.layout import Board, TerrainPieceKind
from assistant.games.ogre.rules.board.shapes import BoardGeometry
from assistant.games.ogre.rules.board.simplify_shapes import DrawingTool
from assistant.games.ogre.rules.name_lookup import id_for, knowing_kinds
from assistant.games.ogre.rules.rulebook.own_kinds import kind_id_for
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, standard_rulebook
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.victory.conditions import Victory
from assistant.storage.toml_files.errors import summarize_faults
from assistant.storage.toml_files.validation_messages import explain_errors

# The path to a part of the scenario, such as "sides.1.budget".
FieldPath = Annotated[str, Field(min_length=1, max_length=120)]
Tab = Literal["draw", "board", "sides", "victory", "briefing"]
Tool = (
    TerrainPieceKind
    | Literal["select", "corners", "bridge", "structure", "reactor", "zone", "start", "fixed"]
)
CornerNumber = Annotated[int, Field(ge=1, le=1_000_000)]
Data = dict[str, Any]
MAX_SEED = 999_999


class EditorView(FrozenModel):
    """The editor's open tab, tool and selection, which are no part of the scenario."""

    tab: Tab = "draw"
    tool: Tool = "select"
    pen: DrawingTool = "freehand"
    selected: FieldPath | None = None
    side: Annotated[int, Field(ge=0, le=3)] = 0
    corner: CornerNumber = 1
    kind: Id = "howitzer"
    style: Id = "tokyo"
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)] = 1
    is_tokyo: bool = False
    photo: Digest | None = None


class DraftVictory(Victory):
    """Victory conditions that need not be consistent yet, since most changes to them take several edits."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        return self


@dataclass(frozen=True)
class WorkingCopy:
    """A scenario being edited. `scenario` is always valid, and its victory conditions are in `victory`."""

    scenario: OgreScenario
    victory: DraftVictory | None

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "WorkingCopy":
        with refuse_on_invalid():
            scenario = read_scenario({**data, "game": "ogre", "victory": None})
            if not scenario.units.keys() <= scenario.kinds.keys():
                return cls.read({**data, "units": _keyed_by_kind(scenario)})
        names = {key: kind.name for key, kind in scenario.kinds.items()}
        with refuse_on_invalid(DraftVictory), knowing_kinds(names):
            return cls(
                scenario, DraftVictory.model_validate(data["victory"]) if data.get("victory") else None
            )

    def data(self) -> dict[str, Any]:
        victory = self.victory and self.victory.model_dump(mode="json")
        return self.scenario.model_dump(mode="json") | {"victory": victory}

    def finished(self) -> OgreScenario:
        """Joins the scenario and its victory conditions for saving, or raises ValidationError."""
        data = self.data()
        for side in data["sides"]:
            waiting = (force for plan in side["reinforcements"] for force in (plan["force"], *plan["rolls"]))
            for force in (
                side["force"],
                side["given"],
                *waiting,
                *(each["aboard"] for each in side["fixed"]),
            ):
                for kind in [kind for kind, number in force.items() if not number]:
                    del force[kind]
        data["units"] = {kind: changes for kind, changes in data["units"].items() if changes}
        return OgreScenario.model_validate(data)

    @cached_property
    def faults(self) -> list[str]:
        """The reasons why the scenario cannot be saved yet."""
        try:
            self.finished()
        except ValidationError as error:
            return _describe_faults(error, OgreScenario)
        return []

    @property
    def ground(self) -> BoardGeometry:
        return _ground_of(self.scenario.board)

    @property
    def monsters(self) -> dict[str, MonsterKind]:
        return standard_rulebook().monsters | self.scenario.monsters


def _keyed_by_kind(scenario: OgreScenario) -> Data:
    """Gives a scenario's `units` by id, since a file may spell a key in a way that no path could hold."""
    names, units = {key: kind.name for key, kind in scenario.kinds.items()}, {}
    for typed, changes in scenario.units.items():
        key = kind_id_for(typed) if changes.get("like") else id_for("kind of unit", typed, names)
        units[key] = {"name": names[key]} | changes if changes.get("like") else changes
    return units


@lru_cache(maxsize=4)
def _ground_of(board: Board) -> BoardGeometry:
    return BoardGeometry(board, standard_rulebook().house.town_block)


class EditContext:
    """The state of one edit, which reads `work` and changes `data`. Invalid `data` is thrown away."""

    def __init__(self, work: WorkingCopy, view: EditorView) -> None:
        self.work = work
        self.view = view
        self.data = work.data()
        self.bounds = work.scenario.board.bounds
        self.notice = ""

    def show(self, **changes: Any) -> None:
        with refuse_on_invalid(EditorView):
            self.view = EditorView.model_validate(self.view.model_dump() | changes)

    def container(self, path: str) -> tuple[Any, Any]:
        """Finds the list or dict that holds the part at a path, and the part's index or key in it."""
        container, key, part = None, None, self.data
        for name in path.split("."):
            container, key = part, int(name) if name.isdecimal() else name
            keys = range(len(part)) if isinstance(part, list) else part if isinstance(part, dict) else ()
            if key not in keys:
                raise Refusal("no_such_part", "That part of the table is no longer there.")
            part = container[key]
        return container, key

    def get(self, path: str) -> Any:
        container, key = self.container(path)
        return container[key]

    def put(self, path: str, value: Any) -> None:
        container, key = self.container(path)
        container[key] = value

    def add(self, path: str, value: Any) -> str:
        """Appends a value to the list at a path, and returns the new member's path."""
        members = self.get(path)
        members.append(value)
        return f"{path}.{len(members) - 1}"

    def new_identity(self, name: str) -> dict[str, str]:
        """Makes an id and a name that no side, structure or bridge has."""
        others = [*self.data["sides"], *self.data["board"]["structures"], *self.data["board"]["bridges"]]
        return {
            "id": unused_name(name.lower(), [other["id"] for other in others], "-"),
            "name": unused_name(name, [other["name"] for other in others]),
        }


def unused_name(name: str, taken: Collection[str], joint: str = " ") -> str:
    names = (f"{name}{joint}{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)


def path_pattern(path: str) -> str:
    """Replaces each index in a path with *, as in "sides.*.budget", and likewise a key of `units`."""
    names = ["*" if name.isdecimal() else name for name in path.split(".")]
    return ".".join(["units", "*", *names[2:]] if names[0] == "units" and names[1:] else names)


@contextmanager
def refuse_on_invalid(model: type[FrozenModel] = OgreScenario) -> Iterator[None]:
    """Turns a ValidationError into a Refusal with a message for players."""
    try:
        yield
    except ValidationError as error:
        raise Refusal("bad_table", summarize_faults(_describe_faults(error, model))) from error


_PLAYERS_WORDS = {
    "figures": "objectives",
    "ladder": "order of verdicts",
    "fixed": "fixed models",
    "given": "free units",
    "one_of": "free choices",
    "least_spend": "must buy",
    "until_turn": "last turn",
    "more_monsters": "further monsters",
}


def _describe_faults(error: ValidationError, model: type[FrozenModel]) -> list[str]:
    """Describes each validation error for players: sides[0].free_squads becomes "Side 1, free squads"."""
    faults = []
    for place, cause in explain_errors(error, model):
        words: list[str] = []
        for step in place:
            if isinstance(step, int):
                words[-1] = f"{words[-1].removesuffix('s')} {step + 1}"
            elif step != "of":
                words.append(_PLAYERS_WORDS.get(step, step.replace("_", " ")))
        faults.append(", ".join(words).capitalize() + ": " + cause if words else cause)
    return faults
