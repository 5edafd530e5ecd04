"""What the play screen is for at this moment. Each task reads taps and fills the action panel."""

from assistant.games.ogre.state import State
from assistant.web.ogre.draft import Draft, Errand
from assistant.web.ogre.tasks.breathing import Breathing
from assistant.web.ogre.tasks.firing import Firing
from assistant.web.ogre.tasks.missile import Blasting, Intercepting, Launching
from assistant.web.ogre.tasks.moving import Moving, Placing
from assistant.web.ogre.tasks.overrunning import Overrunning
from assistant.web.ogre.tasks.striding import Striding
from assistant.web.ogre.tasks.task import Ended, Recovering, Task

ERRANDS: dict[Errand, type[Task]] = {
    "place": Placing,
    "move": Moving,
    "stride": Striding,
    "fire": Firing,
    "breathe": Breathing,
}


def task_for(state: State, draft: Draft) -> Task:
    return _kind_of_task(state, draft)(state, draft)


def _kind_of_task(state: State, draft: Draft) -> type[Task]:
    if draft.launcher:
        return Launching
    if draft.errand:
        return ERRANDS[draft.errand]
    if state.overrun:
        return Overrunning
    if state.flight:
        return Intercepting if Intercepting(state, draft).waiting else Blasting
    if state.ending:
        return Ended
    if state.phase == "setup":
        return Placing
    if state.phase == "recovery":
        return Recovering
    is_monsters_turn = state.scenario.side(state.side).monster is not None
    if state.phase == "fire":
        return Breathing if is_monsters_turn else Firing
    return Striding if is_monsters_turn else Moving
