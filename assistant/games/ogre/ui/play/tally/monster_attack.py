"""A monster's attack in the Tally view: he breathes at the target, overruns it or stomps it."""

from functools import cached_property

from assistant.games.ogre.rules.combat.overrun import StartOverrun
from assistant.games.ogre.rules.combat.stomp import Stomp, stomps_left
from assistant.games.ogre.rules.state import Monster, State, owner_of
from assistant.games.ogre.rules.tally.words import target_words
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tally.choices import TallyChoices
from assistant.games.ogre.ui.play.tally.conditions import scenery_sets
from assistant.games.ogre.ui.play.tally.look_ahead import LookAhead
from assistant.games.ogre.ui.play.tally.tablet_orders import after_ordered_attack
from assistant.games.ogre.ui.play.tally.task import TallyTask
from assistant.games.ogre.ui.play.tasks.breath import BreathTask

MAX_BLOCKS_OFFERED = 7


class MonsterAttack(TallyTask):
    panel = "monster_attack"

    def __init__(self, state: State, draft: Draft, monster: Monster) -> None:
        super().__init__(state, draft)
        self.monster, self.side = monster, monster.side
        self.ahead = self.look_ahead(self.side, "fire")
        self._taken = self.take_target(self.ahead)

    @property
    def target_words(self) -> str:
        """Names the target, and says so if it is disabled, since a D would then destroy it."""
        state, target = self.ahead.state, self.inner.target or ""
        unit = state.units.get(target)
        return self.words_for([target]) if unit and unit.squads > 1 else target_words(state, target)

    @cached_property
    def inner(self) -> BreathTask:
        target = self.target_in(self._taken)
        fields = {"target": target, "breath": self.draft.breath, "monster": self.monster.id}
        return BreathTask(self.ahead.state, self.inner_draft(pool=(), **fields, **self.stated_for(target)))

    @cached_property
    def move_phase(self) -> LookAhead:
        return self.look_ahead(self.side, "move")

    @cached_property
    def overrun(self) -> dict[str, object] | None:
        """The command that has him walk into the target, if it is a model."""
        if owner_of(self.target or "") not in self.state.models:
            return None
        target = self.target_in(self.take_target(self.move_phase)) or ""
        stated = self.stated_for(owner_of(target))
        start = StartOverrun(movers=(self.monster.id,), holders=(owner_of(target),), **stated)
        return self.move_phase.json_for(start)

    @cached_property
    def stomps(self) -> list[tuple[int, dict[str, object]]]:
        """Each number of stomps that he could make, with its command. A structure takes all that he has."""
        state, target = self.move_phase.state, self.target or ""
        monster = state.monsters[self.monster.id]
        if target not in state.ground.outlines:
            return []
        if target in state.structure_points:
            choices = [(target,) * max(1, stomps_left(state, monster, target))]
        else:
            kin = next(ids for ids in scenery_sets(state, target).values() if target in ids)
            fresh = [block for block in kin if stomps_left(state, monster, block)] or [target]
            choices = [tuple(fresh[:number]) for number in range(1, min(len(fresh), MAX_BLOCKS_OFFERED) + 1)]
        return [
            (len(ids), self.move_phase.json_for(Stomp(monster=monster.id, targets=ids))) for ids in choices
        ]

    def after(self, command_type: str, state: State) -> Draft:
        if command_type not in ("breathe", "stomp"):
            return super().after(command_type, state)
        draft = self.draft_after_attack(self.inner.target, state, TallyChoices())
        return after_ordered_attack(self.draft, draft, state)
