"""What the players are doing just now. It says what a tap means, and what the map shows."""

from collections.abc import Collection
from functools import cached_property

from assistant.engine.models import FrozenModel
from assistant.games.rockets.rules import targets
from assistant.games.rockets.rules.corrections import Correct
from assistant.games.rockets.rules.state import State, Unit
from assistant.games.rockets.ui.draft import Draft
from assistant.web.play.draft import toggled


class Task:
    """By itself it is the end of the game, when units can only be looked at."""

    panel = "ended"

    def __init__(self, state: State, draft: Draft) -> None:
        self.state, self.draft = state, draft
        self.picked = [state.units[unit] for unit in draft.picked]

    @cached_property
    def hexes(self) -> list[str]:
        """Those of the picked units."""
        return list(dict.fromkeys(unit.at for unit in self.picked if unit.at))

    @property
    def company(self) -> list[Unit]:
        """The picked units, with the rest of their stack if they are all in one."""
        return self.state.stack(self.hexes[0]) if len(self.hexes) == 1 else self.picked

    @property
    def is_own(self) -> bool:
        return bool(self.picked) and all(unit.side == self.state.side for unit in self.picked)

    @property
    def command(self) -> FrozenModel | None:
        return None

    @property
    def reach(self) -> Collection[str]:
        return ()

    @property
    def targets(self) -> Collection[str]:
        """The units that any of those picked can hit."""
        return {foe for unit in self.picked for foe in targets.targets_of(self.state, unit)}

    @property
    def focus(self) -> Collection[str]:
        return ()

    def is_spent(self, unit: Unit) -> bool:
        return False

    def picking(self, units: Collection[Unit], is_whole: bool = False) -> Draft:
        return self.draft.cleared().with_changes(picked=tuple(unit.id for unit in units), is_whole=is_whole)

    def tap_hex(self, block: str) -> Draft | FrozenModel:
        return self.picking(() if [block] == self.hexes else self.state.stack(block), is_whole=True)

    def tap_unit(self, unit: Unit) -> Draft | FrozenModel:
        """It singles one out of a pick that the tablet made, and after that adds or drops it."""
        is_alone = self.draft.picked == (unit.id,)
        if (self.draft.is_whole and not is_alone) or any(other.side != unit.side for other in self.picked):
            return self.picking([unit])
        return self.draft.with_changes(
            picked=toggled(self.draft.picked, unit.id), is_whole=False, toward=None
        )


class Putting(Task):
    """Correcting where units are."""

    panel = "put"

    def tap_hex(self, block: str) -> FrozenModel:
        return Correct(units=self.draft.subjects, at=block)
