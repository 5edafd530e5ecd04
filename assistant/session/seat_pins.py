"""The PIN with which players get their seats back on a device that the game no longer knows."""

import hashlib
import hmac
import re
import unicodedata

from assistant.engine.models import FrozenModel
from assistant.engine.objections import RefusalCode

WRONG_PIN = RefusalCode("wrong_pin", "That is not the seat's PIN, or is not a PIN at all.")


class SeatPin(FrozenModel):
    """A seat's PIN. `is_noted` is set once the player has said that they will remember it."""

    digits: str
    is_noted: bool = False
    wrong_tries: int = 0

    def matches(self, typed: str) -> bool:
        return hmac.compare_digest(read_pin(typed), self.digits)


def initial_pin(secret: str) -> SeatPin:
    """Makes a PIN of six digits that only someone who knows `secret` can work out."""
    number = int.from_bytes(hashlib.sha256(f"pin {secret}".encode()).digest())
    return SeatPin(digits=f"{number % 10**6:06}")


def read_pin(typed: str) -> str:
    digits = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", typed))
    if not re.fullmatch(r"[0-9]{4,12}", digits):
        raise WRONG_PIN("A PIN has 4 to 12 digits.")
    return digits
