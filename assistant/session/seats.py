"""Tracks which device holds which seat in a game with secrets. Undo does not change the seating."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints

from assistant.engine.models import FrozenModel, Id, suggest_or_list
from assistant.engine.objections import RefusalCode
from assistant.session.seat_pins import SeatPin, initial_pin, read_pin

NO_CLAIM = RefusalCode("no_claim", "There is no such claim to answer.")
NO_SEAT = RefusalCode("no_seat", "You need a seat to do that.")
UNKNOWN_SEAT = RefusalCode("unknown_seat", "The game has no such seat.")
WRONG_SEAT = RefusalCode("wrong_seat", "Only the other seat can do that.")


class SeatChange(FrozenModel):
    """A request to change who has a seat. `code` names a claim to answer, and `pin` is one to try or set."""

    action: Literal["take", "leave", "admit", "refuse", "show", "cover", "set_pin"]
    seat: Id | None = None
    code: Id | None = None
    pin: Annotated[str, StringConstraints(max_length=40)] | None = None


class ConsentRequest(FrozenModel):
    """A command that waits for the other seat to agree. `text` says what it would do."""

    by: str
    text: str
    command: dict[str, Any]
    anyway: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SeatView:
    """One seat as a device sees it. `claim` is the code of another device that is asking for it."""

    id: str
    name: str
    is_taken: bool
    is_yours: bool
    times_taken: int
    claim: str | None
    is_your_claim: bool


@dataclass(frozen=True, slots=True)
class SeatingView:
    """The seating as one device sees it. `is_covered` means that a shared tablet is being passed on.

    `pin` is the one that gets this device's seats back.
    """

    all: Mapping[str, SeatView]
    awaited: str | None
    is_shared: bool
    is_covered: bool
    request: ConsentRequest | None
    pin: SeatPin | None


def _digest(token: str | None) -> str | None:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest() if token else None


def _claim_code(digest: str) -> str:
    return digest[:4].upper()


class Seating(FrozenModel):
    """Records which device holds or claims each seat, by the hash of the device's token.

    A device that holds both seats is a shared tablet. It sees only the seat `shown`, and has one PIN for
    both. A seat that is not in `pins` still has its initial PIN.
    """

    holders: dict[str, str] = Field(default_factory=dict)
    claims: dict[str, str] = Field(default_factory=dict)
    times_taken: dict[str, int] = Field(default_factory=dict)
    pins: dict[str, SeatPin] = Field(default_factory=dict)
    shown: str | None = None
    request: ConsentRequest | None = None

    def seats_held_by(self, token: str | None) -> list[str]:
        digest = _digest(token)
        return [seat for seat, holder in self.holders.items() if holder == digest]

    def knows_token(self, token: str | None) -> bool:
        return _digest(token) in {*self.holders.values(), *self.claims.values()}

    def seat_of(self, token: str | None) -> str | None:
        """Returns the one seat for which the device with this token sees and acts just now."""
        held = self.seats_held_by(token)
        return self.shown if len(held) > 1 else next(iter(held), None)

    def pin_of(self, seat: str) -> SeatPin | None:
        """Returns a seat's PIN. The initial PIN changes when a shared tablet gives up one of its seats."""
        if seat not in self.holders:
            return None
        return self.pins.get(seat) or initial_pin(f"{self.holders[seat]} {self._held_together(seat)}")

    def view_for(self, token: str | None, names: Mapping[str, str], awaited: str | None) -> SeatingView:
        held = self.seats_held_by(token)
        seats = {
            seat: SeatView(
                id=seat,
                name=name,
                is_taken=seat in self.holders,
                is_yours=seat in held,
                times_taken=self.times_taken.get(seat, 0),
                claim=_claim_code(self.claims[seat]) if seat in self.claims else None,
                is_your_claim=seat in self.claims and self.claims[seat] == _digest(token),
            )
            for seat, name in names.items()
        }
        is_shared = len(held) > 1
        pin = self.pin_of(held[0]) if held else None
        return SeatingView(seats, awaited, is_shared, is_shared and self.shown is None, self.request, pin)

    def with_request(self, seat: str | None, request: ConsentRequest | None = None) -> Self:
        """Sets the request for consent, and covers a shared tablet if the awaited `seat` is not shown."""
        return self._changed(request=request, shown=self.shown if seat in (None, self.shown) else None)

    def after(self, change: SeatChange, token: str, names: Mapping[str, str], *, may_take_over: bool) -> Self:
        """Applies a change. With `may_take_over`, a seat that is held is taken at once instead of claimed."""
        seat, held = change.seat or "", self.seats_held_by(token)
        if change.action == "cover":
            self._require_shared(held)
            return self._changed(shown=None)
        if change.action == "set_pin":
            if not held:
                raise NO_SEAT("This device has no seat.")
            return self._with_pin(held, SeatPin(digits=read_pin(change.pin or ""), is_noted=True))
        if seat not in names:
            raise UNKNOWN_SEAT(f"There is no seat “{seat}”{suggest_or_list(seat, names)}")
        if change.action == "take" and change.pin is not None and not may_take_over:
            return self._take_with_pin(seat, _digest(token) or "", change.pin)
        if change.action == "take":
            return self._take(seat, _digest(token) or "", may_take_over)
        if change.action == "show":
            self._require_shared(held)
            if self.shown not in (None, seat):
                raise WRONG_SEAT("Cover the tablet before it is passed on.")
            return self._changed(shown=seat)
        if change.action == "leave":
            if seat not in held:
                raise WRONG_SEAT(f"This device does not hold the seat of {names[seat]}.")
            holders, claims = _without(self.holders, seat), _without(self.claims, seat)
            return self._changed(holders=holders, claims=claims, shown=None)._without_old_pins(self)
        return self._answer_claim(change, seat, token)

    def _take(self, seat: str, digest: str, may_take_over: bool) -> Self:
        if self.holders.get(seat) == digest:
            return self
        if seat in self.holders and not may_take_over:
            return self._changed(claims=self.claims | {seat: digest})
        return self._changed(
            holders=self.holders | {seat: digest},
            claims=_without(self.claims, seat),
            times_taken=self.times_taken | {seat: self.times_taken.get(seat, 0) + 1},
            shown=None,
        )._without_old_pins(self)

    def _take_with_pin(self, seat: str, digest: str, typed: str) -> Self:
        """Takes all the seats that a PIN is for, if it is right. A wrong PIN is only counted."""
        pin = self.pin_of(seat)
        if pin is None or self.holders[seat] == digest:
            return self._take(seat, digest, may_take_over=False)
        seats, seating = self._held_together(seat), self
        if not pin.matches(typed):
            return self._with_pin(seats, pin.model_copy(update={"wrong_tries": pin.wrong_tries + 1}))
        for each in seats:
            seating = seating._take(each, digest, may_take_over=True)
        is_same_group = seating._held_together(seat) == seats
        noted = SeatPin(digits=pin.digits, is_noted=True)
        return seating._with_pin(seats, noted) if is_same_group else seating

    def _held_together(self, seat: str) -> list[str]:
        """Lists all the seats of the device that holds this one."""
        return sorted(other for other, holder in self.holders.items() if holder == self.holders.get(seat))

    def _with_pin(self, seats: list[str], pin: SeatPin) -> Self:
        return self._changed(pins=self.pins | dict.fromkeys(seats, pin))

    def _without_old_pins(self, before: Self) -> Self:
        """Drops the PIN of each seat whose holder, or whose holder's other seats, have changed."""
        pins = {
            seat: pin
            for seat, pin in self.pins.items()
            if self.holders.get(seat) == before.holders.get(seat)
            and self._held_together(seat) == before._held_together(seat)
        }
        return self._changed(pins=pins)

    def _answer_claim(self, change: SeatChange, seat: str, token: str) -> Self:
        """Answers a device's claim to a seat. Only the holder may admit it, as the opponent may be asking."""
        claim = self.claims.get(seat)
        if claim is None or _claim_code(claim) != change.code:
            raise NO_CLAIM("No device with that code is asking for the seat.")
        is_holder = seat in self.seats_held_by(token)
        if change.action == "refuse" and (is_holder or claim == _digest(token)):
            return self._changed(claims=_without(self.claims, seat))
        if not is_holder:
            raise WRONG_SEAT("Only the device that has the seat can answer that. If it is lost, use its PIN.")
        return self._take(seat, claim, may_take_over=True)

    def _require_shared(self, held: list[str]) -> None:
        if len(held) < 2:
            raise WRONG_SEAT("This device does not hold both seats.")

    def _changed(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def _without(tokens: Mapping[str, str], seat: str) -> dict[str, str]:
    return {key: digest for key, digest in tokens.items() if key != seat}
