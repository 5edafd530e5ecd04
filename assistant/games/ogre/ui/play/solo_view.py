"""What the play screen says of the tablet's last steps, and of the dumb monster's orders."""

from functools import cached_property
from typing import Any

from assistant.games.ogre.bots.order_text import MoveInstruction
from assistant.games.ogre.rules import solo
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.play import auto_steps, bot_orders, log_summary
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.gestures import ASIDES
from assistant.games.ogre.ui.play.tasks.bot_order import Ordered
from assistant.games.ogre.ui.play.tasks.task import Task
from assistant.session import GameService, LogEntry
from assistant.web.play.attempt import command_json
from assistant.web.play.reply import GestureReply

MAX_TOLD = 40


class SoloView:
    def __init__(self, service: GameService, reply: GestureReply[Draft], task: Task) -> None:
        self._service, self._snapshot, self._task = service, reply.snapshot, task
        self._state: State = reply.snapshot.state
        self.carries_on = reply.carries_on
        self.run = auto_steps.run_to(reply.snapshot) or auto_steps.Run(reply.snapshot.last.number)
        self.length = reply.snapshot.last.number - self.run.since

    @cached_property
    def steps(self) -> list[LogEntry]:
        """Those of the last tap, if it took several."""
        if self.length < 2:
            return []
        return self._service.history(
            self._snapshot.id, min(self.length, MAX_TOLD), self._snapshot.last.number
        )

    @cached_property
    def last_action(self) -> str | None:
        """The step that the player took stays in view, with its roll."""
        is_told = self.steps and not (
            self.run.is_played_on or self._snapshot.open_roll or self._snapshot.cancelled
        )
        return log_summary.in_brief(self.steps[0]) if is_told else None

    @cached_property
    def since_then(self) -> list[str]:
        """The top of the screen names the phase, so a short account leaves the new phases out."""
        if self.run.is_played_on:
            return [log_summary.in_brief(step) for step in self.steps]
        return [
            log_summary.in_brief(step) for step in self.steps[1:] if not log_summary.is_only_a_new_phase(step)
        ]

    @property
    def asides(self) -> tuple[str, ...]:
        """The types of the commands that leave the last step's chores on the screen."""
        return (*ASIDES, *auto_steps.QUIET_TYPES) if self._state.bots else ASIDES

    @property
    def lists_chores(self) -> bool:
        """After the tablet has played on, the list of what to move has the chores."""
        return self.run.is_played_on and bool(self.steps)

    @cached_property
    def undo(self) -> dict[str, Any]:
        """Straight after a tap that took several steps, Undo takes back the whole of it."""
        return {"type": "rewind", "step": self.run.since} if self.length > 1 else {"type": "undo"}

    @cached_property
    def reminder(self) -> Ordered | None:
        task = self._task
        if task.template not in ("stride", "breathe", "overrun") or task.draft.errand:
            return None
        order = bot_orders.dumb_order(self._state)
        return Ordered(self._state, task.draft, order) if order else None

    @cached_property
    def reminded(self) -> dict[str, Any] | None:
        return command_json(self.reminder.command) if self.reminder else None

    @cached_property
    def temper(self) -> dict[str, Any] | None:
        """The roll needs no positions."""
        state, monster = self._state, self._state.monsters.get(self._state.side)
        is_due = monster and state.scenario.has_dumb_monster and solo.needs_berserk_roll(state, monster)
        return command_json(solo.RollTemper(monster=state.side)) if is_due and state.phase == "move" else None

    @cached_property
    def strides(self) -> tuple[MoveInstruction, ...]:
        """The paths to draw."""
        shown = self._task if isinstance(self._task, Ordered) else self.reminder
        return shown.wording.strides if shown and not self.carries_on else ()
