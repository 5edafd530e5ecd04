"""The steps that the rules put before a choice in the Tally view. The choice is kept for afterwards."""

from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules import solo
from assistant.games.ogre.rules.automa.upkeep import plays_by_kind
from assistant.games.ogre.rules.monster import Heal, healable_points
from assistant.games.ogre.rules.opening_steps import opening_command
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tally.look_ahead import LookAhead
from assistant.games.ogre.ui.play.tally.monster_attack import MonsterAttack
from assistant.games.ogre.ui.play.tally.movement import TallyMove
from assistant.games.ogre.ui.play.tally.task import TallyTask


class FirstStep(TallyTask):
    panel = "first_step"

    def __init__(self, task: TallyTask, ahead: LookAhead, action: FrozenModel) -> None:
        super().__init__(task.state, task.draft)
        self.ahead, self.action = ahead, action

    def after(self, command_type: str, state: State) -> Draft:
        if command_type in ("recover", "reinforce", "temper"):
            return self.draft.in_moment_of(state)
        return super().after(command_type, state)


def first_step(task: TallyTask) -> FirstStep | None:
    """Finds any step that opens a turn, or a dumb monster's healing or berserk roll, before a task."""
    state = task.state
    if task.draft.chosen_task:
        return None
    if owed := task.ahead.recovery_owed or (state if state.phase == "recovery" else None):
        return FirstStep(task, LookAhead(state, owed.side, "recovery"), opening_command(owed))
    return _dumb_step(task) if state.scenario.has_dumb_monster else None


def _dumb_step(task: TallyTask) -> FirstStep | None:
    """GZ-29: he starts his turn by healing all he can, and then rolls to go berserk if he was badly hurt."""
    walker = task.walker if isinstance(task, TallyMove) else None
    if not (actor := task.monster if isinstance(task, MonsterAttack) else walker):
        return None
    ahead = task.look_ahead(actor.side, "move")
    later = ahead.state
    monster = later.monsters[actor.id]
    if (later.side, later.phase) != (monster.side, "move") or plays_by_kind(later, monster.side):
        return None
    if task.state.side != monster.side and healable_points(later, monster):
        return FirstStep(task, ahead, Heal(monster=monster.id))
    is_due = solo.needs_berserk_roll(later, monster)
    return FirstStep(task, ahead, solo.RollTemper(monster=monster.id)) if is_due else None
