"""Models of the API's replies, for the OpenAPI document. Tests check real replies against them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from assistant.engine.events import EventKind


class ApiReply(BaseModel):
    """The base of every reply. It allows unknown fields, since a later release may add some."""

    model_config = ConfigDict(defer_build=True)


class Listed(ApiReply):
    id: str
    name: str
    game: str


class Games(ApiReply):
    """The latest played first."""

    games: list[Listed]


class LogLine(ApiReply):
    """A `chore` says what to do on the table."""

    text: str
    rule: str | None
    kind: EventKind
    step: int


class Seat(ApiReply):
    """`claim` is the code of a device that asks for the seat while another holds it."""

    id: str
    name: str
    is_taken: bool
    is_yours: bool
    times_taken: int
    claim: str | None
    is_your_claim: bool


class Request(ApiReply):
    """A command that waits for the other seat to agree."""

    by: str
    text: str


class Game(Listed):
    """`state` is that of its `game`. The fields from `seat` on are only in a game with secrets."""

    revision: int
    can_undo: bool
    can_redo: bool
    state: dict[str, Any]
    log: list[LogLine]

    seat: str | None = None
    awaited: str | None = None
    is_covered: bool = False
    request: Request | None = None
    seats: tuple[Seat, ...] = ()


class SeatedGame(Game):
    """Send `token` as the header Kaiju-Seat. It is null for one who holds and claims no seat."""

    token: str | None


class StaleGame(Game):
    code: Literal["stale"]
    message: str


class Roll(ApiReply):
    """`count` dice, added up."""

    label: str
    count: int


class Objection(ApiReply):
    """A broken rule. To override it, send the request again with its code in `anyway`."""

    code: str
    rule: str
    message: str


class Error(ApiReply):
    """`rolls` comes with the code `needs_dice`, and `objections` with `objection`."""

    code: str
    message: str
    rolls: tuple[Roll, ...] = ()
    objections: tuple[Objection, ...] = ()
