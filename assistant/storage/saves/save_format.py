"""Defines what a save file holds, and how large it may be."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from assistant.engine.events import Event
from assistant.engine.models import Digest, FrozenModel, Id, Name
from assistant.storage.toml_files.errors import MB

SUFFIX = ".kaiju"
FORMAT_VERSION = 2

PACKED_LIMIT = 256 * MB
UNPACKED_LIMIT = 2048 * MB
MEMBER_LIMIT = 8 * MB
STEP_LIST_LIMIT = 64 * MB
PARTS_LIMIT = 64 * MB
PHOTOS_LIMIT = 128 * MB
STEP_LIMIT = 50_000
MEMBERS_LIMIT = 75_000
ENTRIES_LIMIT = 200_000
FULL_EXPORT_LIMIT = 8192 * MB
LIBRARY_LIMIT = 512 * MB

MANIFEST = "manifest.json"
STEP_LIST = "steps.jsonl"
PUBLIC_STATE = "state.json"
PUBLIC_LOG = "log.jsonl"
PARTS = "parts/"
PHOTOS = "photos/"
LIBRARY = "library/"

Count = Annotated[int, Field(ge=0, lt=2**48, strict=True)]


class ManifestHeader(FrozenModel, extra="ignore"):
    """The keys that the manifest of every version has."""

    format: Literal["kaiju-table-save", "kaiju-table-record", "kaiju-table-everything"]
    version: Annotated[int, Field(ge=1, strict=True)]


class Manifest(ManifestHeader, extra="forbid"):
    """The manifest of one game's save. `head` is the current step's id, and `tip` the last that redo reaches.

    `extras` is JSON for data outside the undo history, such as an unfinished roll. It is left out when empty.
    """

    game: Id
    scenario: Annotated[str, StringConstraints(max_length=255)]
    name: Name
    seed: Digest
    revision: Count
    head: Count
    tip: Count
    extras: str = ""


class PublicRecordManifest(ManifestHeader, extra="forbid"):
    """The manifest of a public record, which is all that a game with secrets exports until it is over."""

    game: Id
    scenario: str
    name: Name
    revision: Count


class ExportedGame(FrozenModel):
    """What a full export records about a game, beside its save file. `played_at` is a Unix time."""

    id: Annotated[str, StringConstraints(pattern=r"^[0-9a-z]{1,64}$")]
    played_at: Annotated[float, Field(ge=0, lt=2**40)]
    is_deleted: bool = False
    seating: str = ""


class FullExportManifest(ManifestHeader, extra="forbid"):
    """The manifest of an export of all the games and the library. The game played last comes last."""

    games: tuple[ExportedGame, ...]


class SavedStep(FrozenModel):
    """One line of steps.jsonl. `when` is the game's status line before the step, and `lines` its events."""

    id: Count
    parent: Count | None
    when: str
    command: dict[str, Any]
    dice: tuple[Count, ...]
    seeded_dice: Count
    lines: tuple[Event, ...]
    state_version: Count
    parts: dict[Id, Digest]
    seat: Id | None = None
    reveals: bool = False
    turn: Count | None = None


def game_member(game_id: str) -> str:
    return f"games/{game_id}{SUFFIX}"


def state_member(step_id: int) -> str:
    return f"states/{step_id}.json"


def photo_member(digest: str) -> str:
    return f"{PHOTOS}{digest}.jpg"


def part_member(digest: str) -> str:
    return f"{PARTS}{digest}"
