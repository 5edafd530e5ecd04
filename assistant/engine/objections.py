"""The two ways in which a rule says no."""

from collections.abc import Sequence
from dataclasses import dataclass


class Refusal(Exception):
    """Nonsense, which no player can override."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


@dataclass(frozen=True, slots=True)
class Objection:
    """A broken rule, which the players may override by its code."""

    code: str
    rule: str
    message: str


class ObjectionsRaised(Refusal):
    """A command drew objections that it did not override."""

    def __init__(self, objections: Sequence[Objection]) -> None:
        super().__init__("objection", " ".join(objection.message for objection in objections))
        self.objections = tuple(objections)
