"""Names that a request gives to what it makes, so that it gets the same one if its reply was lost."""

import hashlib
import secrets


def game_id_for(request_id: str | None) -> str:
    return _drawn_from(request_id, "game")[:12]


def seat_token_for(request_id: str | None) -> str:
    """As secret as the request's id, which the device drew at random and only it has seen."""
    return _drawn_from(request_id, "seat")[:48]


def _drawn_from(request_id: str | None, purpose: str) -> str:
    source = f"{purpose} {request_id or secrets.token_hex(24)}"
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()
