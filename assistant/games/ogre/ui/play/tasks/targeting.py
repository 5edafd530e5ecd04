"""The base class of the tasks that choose weapons and targets."""

from dataclasses import dataclass
from functools import cached_property

from assistant.games.ogre.rules.combat.weapons import Weapon
from assistant.games.ogre.rules.state import State, Unit, owner_of, part_of
from assistant.games.ogre.ui.play.off_the_map import next_in_tally
from assistant.games.ogre.ui.play.tasks.task import Task


@dataclass(frozen=True, slots=True)
class WeaponButton:
    """A weapon's button: its shots and strength in this attack, and any doubt about the range."""

    weapon: Weapon
    label: str
    shots: int
    strength: float
    is_picked: bool
    doubt: str = ""
    measured: float | None = None


# A button in the advice dialog: its label, whether the advice counts it in, and how a tap changes the draft.
PoolChoice = tuple[str, bool, dict[str, object] | None]


class TargetingTask(Task):
    """A task in which the player chooses a target."""

    def target_for(self, thing: str) -> str:
        """Returns the target that a tap means. On an Ogre, it is the part last chosen or else the first."""
        last = self.draft.target
        return last if last and part_of(last) and owner_of(last) == thing else self.state.targets_on(thing)[0]

    def following_target(self, after: State) -> str | None:
        """Keeps the aim on the chosen target or, once one in the tally is gone, on the next like it."""
        target = self.draft.target
        is_there = target is not None and after.has(target) and after.is_on_board(target)
        return target if is_there else next_in_tally(self.state, after, target)

    @cached_property
    def target(self) -> str | None:
        return self.draft.target

    @cached_property
    def target_ogre(self) -> Unit | None:
        return self.state.units[owner_of(self.target)] if self.target and part_of(self.target) else None
