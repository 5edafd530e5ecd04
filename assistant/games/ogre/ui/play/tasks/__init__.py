"""Chooses the play screen's current task. Each task handles taps and fills the action panel."""

from typing import Literal

from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.play import bot_orders
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tasks.army_fire import Firing
from assistant.games.ogre.ui.play.tasks.bot_order import Ordered, Stalled
from assistant.games.ogre.ui.play.tasks.breath import Breathing
from assistant.games.ogre.ui.play.tasks.keypad import Ranging
from assistant.games.ogre.ui.play.tasks.missile_aim import Launching
from assistant.games.ogre.ui.play.tasks.missile_flight import Blasting, Intercepting
from assistant.games.ogre.ui.play.tasks.monster_move import Striding
from assistant.games.ogre.ui.play.tasks.overrun import Overrunning
from assistant.games.ogre.ui.play.tasks.tape_placement import Taping
from assistant.games.ogre.ui.play.tasks.task import Ended, Recovering, Task
from assistant.games.ogre.ui.play.tasks.unit_move import Moving, Placing


def task_for(state: State, draft: Draft) -> Task:
    if (keying := draft.taping) and keying.thing in state.models:
        return Taping(state, draft, keying)
    task = _of_the_tablet(state, draft) or _kind_of_task(state, draft)(state, draft)
    if (keying := draft.keying) and keying.is_range and (span := task.span_of(keying.thing)):
        return Ranging(task, keying, span)
    return task


def _of_the_tablet(state: State, draft: Draft) -> Task | None:
    if draft.errand or draft.launcher:
        return None
    if order := bot_orders.tablet_order(state, draft.measured):
        return Ordered(state, draft, order)
    side = bot_orders.side_awaited(state)
    return Stalled(state, draft, side) if side else None


def _kind_of_task(state: State, draft: Draft) -> type[Task]:
    if draft.launcher:
        return Launching
    if draft.errand == "place":
        return Placing
    if draft.errand in ("move", "fire"):
        return _for_side(state, draft, draft.errand)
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
    return Moving if state.phase == "second_move" else _for_side(state, draft, state.phase)


def _for_side(state: State, draft: Draft, phase: Literal["move", "fire"]) -> type[Task]:
    """Chooses the task for a phase. A side with both a monster and units gets that of whichever is picked."""
    side = Task(state, draft).side
    monster = state.monsters.get(side)
    is_his = monster is not None and state.is_present(monster)
    if phase == "move":
        units = [state.units[key] for key in (*draft.picked, *draft.journey.models) if key in state.units]
        return Striding if is_his and not any(unit.side == side for unit in units) else Moving
    return Breathing if is_his and not draft.with_units else Firing
