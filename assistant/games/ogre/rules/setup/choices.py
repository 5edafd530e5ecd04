"""What the players can choose when they start a game."""

from typing import Annotated

from pydantic import Field

from assistant.engine.models import FrozenModel, Id
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook
from assistant.games.ogre.rules.setup import forces
from assistant.games.ogre.rules.setup.deployment import Deployment
from assistant.games.ogre.rules.setup.fit_to_table import OwnTable
from assistant.games.ogre.rules.setup.reinforcement_plans import Counts
from assistant.games.ogre.rules.setup.scenario import ArmourUnits, Budget, UnitChanges
from assistant.games.ogre.rules.state import BotKind, Tracking

MAX_HOURS = 10_000
MAX_MORE_MONSTERS = 20


class Carried(FrozenModel):
    """GZ-13: what a monster had when his last battle ended, and how long he has rested since."""

    body: Annotated[int, Field(ge=1, le=1000)]
    energy: Annotated[int, Field(ge=0, le=10**8)]
    hours: Annotated[int, Field(ge=0, le=MAX_HOURS)] = 0


class Choice(FrozenModel):
    """One side's choices. What is left out is as the scenario has it.

    The force is bought with a `budget` of points or with `armour_units`. `one_of` is the side's pick from the
    scenario's list of that name.
    """

    force: Counts | None = None
    budget: Budget | None = None
    armour_units: ArmourUnits | None = None
    one_of: Id | None = None
    minefields: forces.Minefields | None = None
    monster: Id | None = None
    more_monsters: Annotated[tuple[Id, ...], Field(max_length=MAX_MORE_MONSTERS)] | None = None
    carried: Carried | None = None


class Setup(FrozenModel):
    """With no choices, the ready-made forces are deployed and the first turn begins.

    `force`, `budget` and `armour_units` are short for those of the first side that has an army. `monsters`
    join the rules, and so do `units`, which are laid out as in a rule set. The scenario is fitted to `table`.
    With `tracking` as `tally` or `sheets`, the first turn begins at once, with the positions set aside.
    `models` lists kinds of monster or unit, and one of each is added as part of the first step.
    `trusts_map` is for a game with no miniatures, in which no range is ever in doubt.
    """

    force: Counts | None = None
    budget: Budget | None = None
    armour_units: ArmourUnits | None = None
    sides: dict[Id, Choice] = Field(default_factory=dict, max_length=4)
    monsters: dict[Id, MonsterKind] = Field(default_factory=dict, max_length=20)
    units: UnitChanges = Field(default_factory=dict)
    table: OwnTable | None = None
    bots: dict[Id, BotKind] = Field(default_factory=dict, max_length=4)
    rules: Rulebook | None = None
    deployment: Deployment | None = None
    tracking: Tracking | None = None
    trusts_map: bool = False
    models: tuple[Id, ...] = Field(default=(), max_length=20)
    anyway: bool = False
