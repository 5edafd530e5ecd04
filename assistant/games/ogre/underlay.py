"""A straightened photo of the table, as the state holds it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Underlay:
    digest: str
