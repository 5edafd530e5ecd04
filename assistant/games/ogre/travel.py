"""What moving has done to one model."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Travel:
    """`is_stopped` ends its move for this phase, and `is_stuck` for the game."""

    is_submerged: bool = False
    is_stopped: bool = False
    is_stuck: bool = False

    def after_phase(self) -> "Travel":
        return replace(self, is_stopped=False) if self.is_stopped else self

    def at_turn_start(self) -> "Travel":
        return self
