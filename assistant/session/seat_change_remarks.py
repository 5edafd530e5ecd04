"""Writes the log's remarks about changes of seats that could give a secret away."""

from collections.abc import Iterator, Mapping

from assistant.session.seats import Seating


def seat_change_remarks(
    before: Seating, after: Seating, token: str, names: Mapping[str, str], in_turn: str | None
) -> Iterator[tuple[str, str]]:
    """Yields each remark about a change of seating, with the seat that it concerns.

    `token` is that of the device that made the change, and `in_turn` is the seat whose turn it is.
    """
    for seat, name in names.items():
        if after.times_taken.get(seat, 0) > before.times_taken.get(seat, 0) > 0:
            yield seat, f"The seat of {name} was taken again, with its secrets."
        old, new = before.pin_of(seat), after.pin_of(seat)
        if old and new and new.wrong_tries > old.wrong_tries:
            yield seat, f"A wrong PIN was tried for the seat of {name}."
    was_shared, shown = len(before.seats_held_by(token)) > 1, after.seat_of(token)
    if was_shared and shown and in_turn and shown not in (in_turn, before.seat_of(token)):
        why = ", to answer a request" if after.request and after.request.by != shown else ""
        yield shown, f"The shared tablet showed the secrets of {names[shown]} out of turn{why}."
