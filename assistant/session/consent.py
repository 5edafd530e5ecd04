"""Decides, in a game with secrets, who may give a command and what both players must agree to."""

from collections.abc import Sequence
from typing import Any

from assistant.engine.commands import BAD_COMMAND
from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.engine.preview import preview
from assistant.engine.seats import SeatedGame
from assistant.session.seats import NO_SEAT, WRONG_SEAT
from assistant.storage import LogEntry


def require_seat(seat: str | None) -> str:
    if seat is None:
        raise NO_SEAT("Only a player can do that. Take a seat, or uncover the shared tablet.")
    return seat


def require_own_command(game: SeatedGame[Any], seen: Any, command: FrozenModel, seat: str) -> None:
    if (owner := game.seat_for(seen, command)) not in (None, seat):
        raise WRONG_SEAT(f"That is for {game.seats[owner or '']} to do.")


def can_undo_alone(entries: Sequence[LogEntry], seat: str | None) -> bool:
    """Tells whether a player may undo or redo these steps without the other's consent."""
    return all(entry.seat in (None, seat) and not entry.reveals for entry in entries)


def describe_undo(entries: Sequence[LogEntry], *, is_back: bool, is_over: bool) -> str:
    """Writes the question that asks the other player to allow an undo or a redo."""
    first = next((event.message for event in entries[0].seen_by(None).events), entries[0].status_line_before)
    steps = "" if len(entries) == 1 else f" {counted(len(entries), 'step')}, from"
    warning = " Every secret has been open to both players since the game ended." if is_over else ""
    return f"{'Undo' if is_back else 'Redo'}{steps}: {first}{warning}"


def describe_command(game: SeatedGame[Any], public: Any, command: FrozenModel, anyway: Sequence[str]) -> str:
    """Returns the public text that a command would log. Raises now if it would be refused."""
    result = preview(game, public, command, anyway=anyway)
    if result.objections:
        raise ObjectionsRaised(result.objections)
    if result.refusal:
        raise Refusal(result.refusal_code or BAD_COMMAND.code, result.refusal)
    return " ".join(event.message for event in result.events if event.seat is None)
