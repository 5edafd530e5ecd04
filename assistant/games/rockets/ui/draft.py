"""Holds the Rockets & Rayguns choices that a player has made on one device, but not yet sent."""

from typing import Annotated, Literal, Self

from pydantic import Field

from assistant.engine.models import Id
from assistant.games.rockets.rules import movement, stats
from assistant.games.rockets.rules.state import MAX_UNITS, State
from assistant.web.play.draft import BaseDraft

Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_UNITS)]


class Draft(BaseDraft):
    """A player's unsent choices. `is_auto_picked` means that the app selected a stack, or every attacker.

    `toward` is a hex out of reach, `subjects` are being corrected, and `goal` is the wanted chance to kill.
    """

    view_fields = BaseDraft.view_fields | {"view", "goal"}
    dialogs = (*BaseDraft.dialogs, "correct", "correct_turn", "concede", "map_key")

    view: Literal["map", "roster"] = "map"
    goal: Annotated[int, Field(ge=1, le=99)] = 50

    picked: Ids = ()
    is_auto_picked: bool = False
    toward: Id | None = None
    path: Annotated[tuple[stats.Ground, ...], Field(max_length=movement.LONGEST_PATH)] = ()

    target: Id | None = None
    terrain: stats.Ground | None = None
    leaders: dict[Id, Annotated[int, Field(ge=0, le=5)]] = Field(default={}, max_length=MAX_UNITS)
    is_screened: bool | None = None

    subjects: Ids = ()
    is_relocating: bool = False

    def valid_for(self, state: State) -> Self:
        draft = self.reset_if_moved_on(state.turn, state.side, state.phase)
        alive = {unit.id for unit in state.units.values() if unit.is_active}
        picked = tuple(dict.fromkeys(unit for unit in draft.picked if unit in alive))
        subjects = tuple(dict.fromkeys(unit for unit in draft.subjects if unit in state.units))
        return draft.with_changes(
            picked=picked,
            toward=draft.toward if picked and state.has_map and draft.toward in state.board else None,
            target=draft.target if draft.target in alive else None,
            leaders={unit: count for unit, count in draft.leaders.items() if unit in picked},
            subjects=subjects,
            is_relocating=draft.is_relocating and state.has_map and bool(subjects),
            dialog=None if draft.dialog == "correct" and not subjects else draft.dialog,
        )
