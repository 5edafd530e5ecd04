"""Who sits where in a game with secrets. None of it is a step, so no undo changes it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints

from assistant.engine.models import FrozenModel, Id, suggest_or_list
from assistant.engine.objections import Refusal
from assistant.session.seat_pins import SeatPin, initial_pin, read_pin


class SeatChange(FrozenModel):
    """`code` names the claim that is admitted or refused. `pin` takes a seat back, or is the one to set."""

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
    """`claim` is the code of a device that asks for the seat while another holds it."""

    id: str
    name: str
    is_taken: bool
    is_yours: bool
    times_taken: int
    claim: str | None
    is_your_claim: bool


@dataclass(frozen=True, slots=True)
class SeatingView:
    """The seating as one device sees it. `is_covered` is a shared tablet on its way to the other player.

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


def _code(digest: str) -> str:
    return digest[:4].upper()


class Seating(FrozenModel):
    """`holders` and `claims` have the hash of a token, by seat. A shared tablet sees the seat `shown`.

    The two seats of a shared tablet have one PIN. A seat that is missing from `pins` still has its first.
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
        """The one seat for which the token sees and acts just now."""
        held = self.seats_held_by(token)
        return self.shown if len(held) > 1 else next(iter(held), None)

    def pin_of(self, seat: str) -> SeatPin | None:
        """The first PIN depends on all of the holder's seats, so one that both players knew does not last."""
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
                claim=_code(self.claims[seat]) if seat in self.claims else None,
                is_your_claim=seat in self.claims and self.claims[seat] == _digest(token),
            )
            for seat, name in names.items()
        }
        is_shared = len(held) > 1
        pin = self.pin_of(held[0]) if held else None
        return SeatingView(seats, awaited, is_shared, is_shared and self.shown is None, self.request, pin)

    def with_request(self, seat: str | None, request: ConsentRequest | None = None) -> Self:
        """A shared tablet is covered as soon as the other player is wanted."""
        return self._with(request=request, shown=self.shown if seat in (None, self.shown) else None)

    def after(self, change: SeatChange, token: str, names: Mapping[str, str], *, may_oust: bool) -> Self:
        """With `may_oust`, a seat that is held is taken at once, and not claimed."""
        seat, held = change.seat or "", self.seats_held_by(token)
        if change.action == "cover":
            self._require_shared(held)
            return self._with(shown=None)
        if change.action == "set_pin":
            if not held:
                raise Refusal("no_seat", "This device has no seat.")
            return self._with_pin(held, SeatPin(digits=read_pin(change.pin or ""), is_noted=True))
        if seat not in names:
            raise Refusal("unknown_seat", f"There is no seat “{seat}”{suggest_or_list(seat, names)}")
        if change.action == "take" and change.pin is not None and not may_oust:
            return self._taking_back(seat, _digest(token) or "", change.pin)
        if change.action == "take":
            return self._taking(seat, _digest(token) or "", may_oust)
        if change.action == "show":
            self._require_shared(held)
            if self.shown not in (None, seat):
                raise Refusal("wrong_seat", "Cover the tablet before it is passed on.")
            return self._with(shown=seat)
        if change.action == "leave":
            if seat not in held:
                raise Refusal("wrong_seat", f"This device does not hold the seat of {names[seat]}.")
            holders, claims = _without(self.holders, seat), _without(self.claims, seat)
            return self._with(holders=holders, claims=claims, shown=None)._without_old_pins(self)
        return self._answering(change, seat, token)

    def _taking(self, seat: str, digest: str, may_oust: bool) -> Self:
        if self.holders.get(seat) == digest:
            return self
        if seat in self.holders and not may_oust:
            return self._with(claims=self.claims | {seat: digest})
        return self._with(
            holders=self.holders | {seat: digest},
            claims=_without(self.claims, seat),
            times_taken=self.times_taken | {seat: self.times_taken.get(seat, 0) + 1},
            shown=None,
        )._without_old_pins(self)

    def _taking_back(self, seat: str, digest: str, typed: str) -> Self:
        """The right PIN takes all the seats that it is for. A wrong one is only counted."""
        pin = self.pin_of(seat)
        if pin is None or self.holders[seat] == digest:
            return self._taking(seat, digest, may_oust=False)
        seats, seating = self._held_together(seat), self
        if not pin.matches(typed):
            return self._with_pin(seats, pin.model_copy(update={"wrong_tries": pin.wrong_tries + 1}))
        for each in seats:
            seating = seating._taking(each, digest, may_oust=True)
        is_same_group = seating._held_together(seat) == seats
        return (
            seating._with_pin(seats, SeatPin(digits=pin.digits, is_noted=True)) if is_same_group else seating
        )

    def _held_together(self, seat: str) -> list[str]:
        """The seats of the device that holds this one."""
        return sorted(other for other, holder in self.holders.items() if holder == self.holders.get(seat))

    def _with_pin(self, seats: list[str], pin: SeatPin) -> Self:
        return self._with(pins=self.pins | dict.fromkeys(seats, pin))

    def _without_old_pins(self, before: Self) -> Self:
        """A PIN lasts only while the same device holds the same seats."""
        return self._with(
            pins={
                seat: pin
                for seat, pin in self.pins.items()
                if self.holders.get(seat) == before.holders.get(seat)
                and self._held_together(seat) == before._held_together(seat)
            }
        )

    def _answering(self, change: SeatChange, seat: str, token: str) -> Self:
        """The other seat has no say, as the claim may come from that player's own second device."""
        claim = self.claims.get(seat)
        if claim is None or _code(claim) != change.code:
            raise Refusal("no_claim", "No device with that code is asking for the seat.")
        is_holder = seat in self.seats_held_by(token)
        if change.action == "refuse" and (is_holder or claim == _digest(token)):
            return self._with(claims=_without(self.claims, seat))
        if not is_holder:
            message = "Only the device that has the seat can answer that. If it is lost, use its PIN."
            raise Refusal("wrong_seat", message)
        return self._taking(seat, claim, may_oust=True)

    def _require_shared(self, held: list[str]) -> None:
        if len(held) < 2:
            raise Refusal("wrong_seat", "This device does not hold both seats.")

    def _with(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def _without(tokens: Mapping[str, str], seat: str) -> dict[str, str]:
    return {key: digest for key, digest in tokens.items() if key != seat}
