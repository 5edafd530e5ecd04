"""How a position was got, and how far it can be trusted."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

How = Literal["given", "eye", "tape", "photo"]
Doubt = Annotated[float, Field(ge=0, le=240)]


@dataclass(frozen=True, slots=True)
class Fix:
    """`doubt` is in inches. A position is `given` by the tablet, for the players to match."""

    how: How = "given"
    doubt: Doubt = 0
