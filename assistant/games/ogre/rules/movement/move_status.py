"""What moving has done to a model: whether it is stopped, stuck, submerged or berserk."""

from dataclasses import dataclass, replace
from functools import cache


@dataclass(frozen=True, slots=True)
class MoveStatus:
    """The effects of movement and terrain on a model.

    `is_stopped` ends its move for this phase, `is_grounded` for this turn, and `is_stuck` for the game.
    `kept_to_road` is None until it moves in a phase. `has_waded` marks a monster's one swamp roll of the
    turn.
    """

    is_submerged: bool = False
    is_stopped: bool = False
    is_stuck: bool = False
    is_grounded: bool = False
    kept_to_road: bool | None = None
    has_waded: bool = False
    is_berserk: bool = False
    has_rolled_temper: bool = False

    @property
    def is_held(self) -> bool:
        return self.is_stopped or self.is_grounded or self.is_stuck

    def after_phase(self) -> "MoveStatus":
        is_fresh = not self.is_stopped and self.kept_to_road is None
        return self if is_fresh else replace(self, is_stopped=False, kept_to_road=None)

    def at_turn_start(self) -> "MoveStatus":
        fresh = _fresh(self.is_submerged, self.is_stuck)
        return self if self == fresh else fresh


@cache
def _fresh(is_submerged: bool, is_stuck: bool) -> MoveStatus:
    return MoveStatus(is_submerged=is_submerged, is_stuck=is_stuck)
