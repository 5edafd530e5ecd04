"""The data that the play screen shows about the bots' last steps and the dumb monster's orders."""

from functools import cached_property
from typing import Any

from assistant.engine.formatting import listed
from assistant.games.ogre.rules import solo
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.play import auto_steps, bot_orders, log_summary
from assistant.games.ogre.ui.play.bot_run import BotRun
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.gestures import DRAFT_KEEPING_COMMANDS
from assistant.games.ogre.ui.play.tasks.bot_order import BotOrderTask
from assistant.games.ogre.ui.play.tasks.task import Task
from assistant.session import GameService, LogEntry
from assistant.web.play.command_preview import command_json
from assistant.web.play.reply import GestureReply

MAX_STEPS_LISTED = 40


def _is_regrouping(step: LogEntry) -> bool:
    return bool(step.events) and step.events[0].type in auto_steps.REGROUPING_TYPES


def _is_move(step: LogEntry) -> bool:
    return bool(step.events) and step.events[0].type == "move"


class SoloView:
    def __init__(self, service: GameService, reply: GestureReply[Draft], task: Task) -> None:
        self._service, self._snapshot, self._task = service, reply.snapshot, task
        self._state: State = reply.snapshot.state
        self.carries_on = reply.carries_on
        self.run = auto_steps.latest_run(reply.snapshot, reply.draft) or BotRun(
            since=reply.snapshot.last.number
        )
        self.length = reply.snapshot.last.number - self.run.since

    @cached_property
    def steps(self) -> list[LogEntry]:
        """The steps that the last tap took, if it took several."""
        game, count = self._snapshot, min(self.length, MAX_STEPS_LISTED)
        return self._service.history(game.id, count, game.last.number) if count > 1 else []

    @cached_property
    def last_action(self) -> str | None:
        """A summary of the player's own step, so that it stays in view after the bots' automatic steps."""
        is_hidden = self.run.is_played_on or self._snapshot.open_roll or self._snapshot.cancelled
        return log_summary.summarize(self.steps[0]) if self.steps and not is_hidden else None

    @cached_property
    def bot_step_summaries(self) -> list[str]:
        """Summaries of the bots' steps. A short list omits new phases, since the screen names the phase."""
        steps = self.steps
        if not self.run.is_played_on:
            steps = [
                step
                for step in steps[1:]
                if not (log_summary.is_only_a_new_phase(step) or _is_regrouping(step))
                if not (self.contact and _is_move(step))
            ]
        return [log_summary.summarize(step) for step in steps]

    @cached_property
    def regroupings(self) -> list[str]:
        """Who has just mounted, dismounted, split or merged for a bot, for the players to match."""
        steps = () if self.run.is_played_on else filter(_is_regrouping, self.steps)
        return [step.events[0].message for step in steps]

    @cached_property
    def contact(self) -> str | None:
        """The move into an overrun that a bot has just made with no tap, for the players to match."""
        state, steps = self._state, () if self.run.is_played_on else self.steps[1:]
        if not (state.overrun and (moves := list(filter(_is_move, steps)))):
            return None
        mover, holders = moves[-1].events[0].subject or "", listed(map(state.name, state.overrun.holders))
        return f"Move {state.name(mover)} into contact with {holders}."

    @property
    def asides(self) -> tuple[str, ...]:
        """The types of the commands after which the "On the table" instructions stay on the screen."""
        has_bots = bot_orders.has_bots_on_map(self._state)
        automatic = auto_steps.AUTOMATIC_TYPES + ("move",) * bool(self.contact)
        return DRAFT_KEEPING_COMMANDS + (automatic if has_bots else ())

    @property
    def lists_chores(self) -> bool:
        """Whether the "On the table" instructions are on the What to move page, after a bot run."""
        return self.run.is_played_on and bool(self.steps)

    @cached_property
    def undo(self) -> dict[str, Any]:
        """The command of the Undo button. After a tap that took several steps, it takes back all of them."""
        return {"type": "rewind", "step": self.run.since} if self.length > 1 else {"type": "undo"}

    @cached_property
    def reminder(self) -> BotOrderTask | None:
        """The order that GZ-29 gives the dumb monster, as a reminder to the person who plays it."""
        task = self._task
        if task.panel not in ("monster_move", "breathe", "overrun") or task.draft.chosen_task:
            return None
        order = bot_orders.dumb_order(self._state)
        return BotOrderTask(self._state, task.draft, order) if order else None

    @cached_property
    def reminder_command(self) -> dict[str, Any] | None:
        return command_json(self.reminder.command) if self.reminder else None

    @cached_property
    def berserk_roll_command(self) -> dict[str, Any] | None:
        """The command for the dumb monster's berserk roll, if it is due. It needs no positions."""
        state = self._state
        if not (state.scenario.has_dumb_monster and state.phase == "move"):
            return None
        due = [
            monster for monster in state.monsters_of(state.side) if solo.needs_berserk_roll(state, monster)
        ]
        return command_json(solo.RollTemper(monster=due[0].id)) if due else None

    @cached_property
    def moving(self) -> BotOrderTask | None:
        """The order whose moves are drawn on the map, if any."""
        shown = self._task if isinstance(self._task, BotOrderTask) else self.reminder
        return None if self.carries_on else shown
