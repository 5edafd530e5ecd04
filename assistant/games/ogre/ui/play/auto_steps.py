"""Plays the bots' steps automatically: those that move no model and roll no die, or all on request."""

import time
from contextlib import suppress
from dataclasses import replace

from assistant.engine.dice import Dice
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.engine.steps import Step
from assistant.games.ogre.forecast.play_out import is_finished
from assistant.games.ogre.rules.combat.cruise_missiles import LetThrough
from assistant.games.ogre.rules.combat.overrun import EndOverrun, OverrunPass
from assistant.games.ogre.rules.monster import Heal, SetOrder, healable_points
from assistant.games.ogre.rules.movement.hazards import CorrectTravel
from assistant.games.ogre.rules.movement.infantry import Merge, Split
from assistant.games.ogre.rules.movement.riders import Dismount, Mount
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.turn import NextPhase
from assistant.games.ogre.ui.play.bot_run import BotRun
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.photo_view import photo_view
from assistant.games.ogre.ui.play.tasks.bot_order import BotOrderTask
from assistant.games.ogre.ui.play.views import task_for
from assistant.session import GameService, Snapshot, StaleRevision, StorageFailure, Submission
from assistant.session.repeated_requests import RecentItems
from assistant.web.play.command_preview import command_json
from assistant.web.play.reply import GestureReply

# These small steps need no tap. The screen lists them with the next order, for the players to match.
REGROUPING = (Mount, Dismount, Split, Merge)
REGROUPING_TYPES = tuple(command.model_fields["type"].default for command in REGROUPING)
# The bots send these commands without asking, since they need no die and no tape.
AUTOMATIC = (NextPhase, SetOrder, Heal, OverrunPass, EndOverrun, LetThrough, CorrectTravel, *REGROUPING)
AUTOMATIC_TYPES = tuple(command.model_fields["type"].default for command in AUTOMATIC)
MAX_AUTOMATIC = 39
# After this long the reply goes out, and the page asks for more.
SECONDS_PER_REQUEST = 0.2
RUNS_KEPT = 64


_runs = RecentItems[BotRun](RUNS_KEPT)


def latest_run(snapshot: Snapshot, draft: Draft) -> BotRun | None:
    """Returns the run that ended at the current step. After a restart, only its own device remembers it."""
    own = draft.bot_run
    if own and not (own.ended_at == snapshot.step_id and own.since <= snapshot.last.number):
        own = None
    return None if snapshot.undone else _runs.get((snapshot.id, snapshot.step_id)) or own


def with_run(reply: GestureReply[Draft], run: BotRun) -> GestureReply[Draft]:
    """Remembers that a run has ended at the reply's step."""
    snapshot = reply.snapshot
    run = run.model_copy(update={"ended_at": snapshot.step_id, "is_unfinished": reply.carries_on})
    _runs.put((snapshot.id, snapshot.step_id), run)
    return replace(reply, draft=reply.draft.with_changes(bot_run=run))


def run_from(before: Snapshot, draft: Draft, *, plays_on: bool, keeps_table: bool) -> BotRun:
    last, number = latest_run(before, draft), before.last.number
    left_at = last.left_at if last and keeps_table else None
    if not plays_on:
        return BotRun(since=number, left_at=left_at)
    since = last.since if last and last.is_unfinished else number
    return BotRun(since=since, left_at=number if left_at is None else left_at, is_played_on=True)


def take_bot_steps(
    service: GameService, reply: GestureReply[Draft], request_id: str, run: BotRun
) -> GestureReply[Draft]:
    """Submits the bots' next steps one by one. A step from another device ends the run."""
    snapshot, draft = reply.snapshot, reply.draft
    deadline, taken, notice, carries_on = time.monotonic() + SECONDS_PER_REQUEST, 0, None, False
    while isinstance(task := task_for(snapshot.state, draft), BotOrderTask):
        if run.is_played_on:
            if is_finished(snapshot.state) or (notice := _reason_to_pause(snapshot, task.command)):
                break
            if carries_on := time.monotonic() > deadline:
                break
        elif not isinstance(task.command, AUTOMATIC) or taken == MAX_AUTOMATIC:
            break
        elif (photo := photo_view(snapshot.state)) and photo.faults:
            break  # A new phase would clear the warning before anyone had read it.
        taken += 1
        submission = Submission(
            request_id=f"{request_id[:100]}+{taken}",
            revision=snapshot.revision,
            command=command_json(task.command),
            roll=run.is_played_on,
        )
        try:
            snapshot = service.submit(snapshot.id, submission)
        except StaleRevision as stale:
            return GestureReply(stale.snapshot, draft.valid_for(stale.snapshot.state))
        except StorageFailure as failure:
            notice = "The tablet has stopped short of its next step. " + failure.message
            break
        except Refusal:  # The panel shows the order, with what is wrong.
            break
        draft = draft.cleared_within_task().valid_for(snapshot.state)
        if snapshot.revision != submission.revision + 1:
            return GestureReply(snapshot, draft)
    return with_run(GestureReply(snapshot, draft, notice, carries_on), run)


def _reason_to_pause(snapshot: Snapshot, command: FrozenModel) -> str | None:
    """Gives a reason to pause if the command could kill a person's monster that could be healed first."""
    state: State = snapshot.state
    for monster in state.monsters.values():
        if monster.side in state.bots or monster.order != "offer" or not healable_points(state, monster):
            continue
        with suppress(Refusal):
            worst = snapshot.game.apply(state, command, Step(Dice(roller=lambda: 6)))
            if worst.monsters[monster.id].is_dead:
                return f"Paused: this could kill {state.name(monster.id)}, who may heal first."
    return None
