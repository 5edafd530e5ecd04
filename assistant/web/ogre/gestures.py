"""What a tap or a drag does: it changes the device's draft, or sends a command to the table."""

from typing import Any

import shapely

from assistant.engine.dice import NeedsDice
from assistant.engine.objections import Objected, Refusal
from assistant.engine.values import Value
from assistant.games.ogre.state import State
from assistant.geometry.plane import Point
from assistant.table import Snapshot, Stale, Submission, Tables, refusing_faults
from assistant.web.ogre import playing_on
from assistant.web.ogre.draft import OUTLOOK, Draft, Gesture, Held
from assistant.web.ogre.reply import Reply
from assistant.web.ogre.tasks import taping, task_for
from assistant.web.ogre.tasks.keypad import Keyed
from assistant.web.ogre.tasks.missile import Templated
from assistant.web.ogre.tasks.ordered import Ordered
from assistant.web.ogre.tasks.task import Task, as_sent

# These may come in the middle of building an attack, and leave it as it was.
ASIDES = (
    "heal",
    "standing_order",
    "note",
    "rename",
    "face",
    "hard_cover",
    "advice",
    "correct_monster",
    "correct_structure",
)
# After one of these by a person, the tablet takes the steps that need nothing done on the table.
PLAYS = (
    "next_phase",
    "recover",
    "move",
    "fire",
    "overrun",
    "overrun_fire",
    "overrun_pass",
    "fight_out",
    "end_overrun",
    "ram",
    "launch",
    "intercept",
    "let_through",
    "blast",
)
GOING_BACK = ("undo", "redo", "rewind")
STALE = "Not applied: another device changed the game first."
DICE_WAITING = "Dice are entered but not yet applied. Finish the roll, or stop or cancel it, first."


class Touch(Value):
    request_id: str
    revision: int
    draft: Draft = Draft()
    gesture: Gesture = Gesture()


def respond(tables: Tables, game_id: str, touch: Touch) -> Reply:
    snapshot, gesture = tables.open(game_id), touch.gesture
    draft = touch.draft.fitted_to(snapshot.state)
    held = _held_after(touch.draft.held, gesture)
    if (waiting := draft.held) and waiting.has_dice:
        task = task_for(snapshot.state, draft)
        if gesture.do == {"type": "undo"}:
            return Reply(snapshot, draft.but(held=waiting.without_a_die()))
        if gesture.stop:
            held = task.stopped(waiting)
        elif _would_lose_dice(waiting, gesture):
            return Reply(snapshot, draft, DICE_WAITING)
    if held is None:
        with refusing_faults("bad_request"):
            result = _drafted(snapshot.state, draft, gesture)
        if isinstance(result, Draft):
            return Reply(snapshot, result.fitted_to(snapshot.state))
        held = Held(command=as_sent(result))
    with refusing_faults("bad_request"):
        submission = Submission(
            request_id=touch.request_id, revision=touch.revision, roll=gesture.roll, **dict(held)
        )
    try:
        after = tables.submit(game_id, submission)
    except Stale as stale:
        return Reply(stale.snapshot, draft.fitted_to(stale.snapshot.state), STALE)
    except (NeedsDice, Objected):
        return Reply(snapshot, draft.but(held=held, dialog=None))
    except Refusal as refusal:
        return Reply(snapshot, draft, refusal.message)
    task, steps = task_for(snapshot.state, draft.but(held=None)), snapshot.last.number - after.last.number
    draft = _after(snapshot.state, draft, held.command, after.state).fitted_to(after.state)
    reply = Reply(after, draft.but(went_back=(after.revision, steps) if steps > 0 else None))
    is_new_step = after.revision == snapshot.revision + 1 and held.command["type"] not in GOING_BACK
    return (
        _followed(tables, touch, snapshot, task, held, reply) if after.state.bots and is_new_step else reply
    )


def _followed(tables: Tables, touch: Touch, before: Snapshot, task: Task, held: Held, reply: Reply) -> Reply:
    """Only play sets the tablet going: a correction or a hand-over never does."""
    kind, is_its_say = held.command["type"], isinstance(task, Ordered)
    is_order = isinstance(task, Ordered) and held.command == as_sent(task.command)
    plays_on = is_order and touch.gesture.play_on
    run = playing_on.run_from(before, plays_on=plays_on, keeps_table=is_its_say or kind in ASIDES)
    if not (is_order or kind in PLAYS):
        playing_on.note(reply.snapshot, run)
        return reply
    return playing_on.follow(tables, reply, touch.request_id, run)


def _would_lose_dice(waiting: Held, gesture: Gesture) -> bool:
    """Only looking about, a note, the roll itself and Cancel are let through."""
    if gesture.do is not None:
        return gesture.do != waiting.command and gesture.do.get("type") != "note"
    is_cancel = gesture.set == {"held": None}
    touches = (gesture.clear, gesture.put, gesture.tap, gesture.at, gesture.tape, gesture.key)
    return bool(any(touches) or gesture.set.keys() - OUTLOOK) and not is_cancel


def _held_after(held: Held | None, gesture: Gesture) -> Held | None:
    """The command that a gesture sends, with the dice and overrides gathered for it so far."""
    if gesture.do is None:
        return None
    if held is None or held.command != gesture.do:
        held = Held(command=gesture.do)
    held = held.model_copy(update={"anyway": tuple(dict.fromkeys((*held.anyway, *gesture.anyway)))})
    return held.with_die(*gesture.die) if gesture.die else held


def _after(before: State, draft: Draft, command: dict[str, Any], after: State) -> Draft:
    draft = draft.but(dialog=None, rule=None, log_until=None)
    if draft.measured:
        moved = {key for key, model in before.models.items() if model.at != after.models.get(key, model).at}
        if command["type"] == "place":  # That moves nothing on the table.
            moved.clear()
        draft = draft.but(measured=[one for one in draft.measured if moved.isdisjoint((one.thing, one.to))])
    if command["type"] in ASIDES:
        return draft
    if command["type"] in GOING_BACK:
        keying = draft.taping
        if keying and keying.done and before.models.get(keying.done[-1]) != after.models.get(keying.done[-1]):
            keying = keying.gone_back()
        return draft.afresh().but(pool=draft.pool, keying=keying)
    if command["type"] == "hand_over":
        return draft.cleared()
    if command["type"] == "deploy":
        return draft.cleared().but(view=None)
    return task_for(before, draft.but(held=None)).after(command["type"], after)


def _drafted(state: State, draft: Draft, gesture: Gesture) -> Draft | Value:
    if gesture.clear:
        draft = draft.afresh()
    if gesture.set:
        keeps_held = gesture.set.keys() <= OUTLOOK
        return draft.but(**{"held": draft.held if keeps_held else None, **gesture.set})
    if gesture.tape:
        return taping.opened(state, draft, gesture.tape)
    if draft.keying:
        task = task_for(state, draft.but(held=None))
        if isinstance(task, taping.Taping) and gesture.put and gesture.put[0] == "anchors":
            return task.with_anchor(int(gesture.put[1] == "1"), gesture.put[2])
        if not isinstance(task, Keyed):
            draft = draft.but(keying=None)
        elif gesture.key:
            return task.key(gesture.key)
    if gesture.put and gesture.put[0] != "anchors":
        field, thing, value = gesture.put
        return draft.but(held=None, **{field: {**getattr(draft, field), thing: value}})
    if not (gesture.tap or gesture.at):
        return draft
    return _tapped(state, draft, gesture)


def _tapped(state: State, draft: Draft, gesture: Gesture) -> Draft | Value:
    thing = gesture.tap if gesture.tap and state.has(gesture.tap) else _fixture_at(state, gesture.at)
    task = task_for(state, draft.but(held=None, focus=thing, dialog=None))
    if thing and not (state.is_on_board(thing) or _is_unfired_missile(state, thing)):
        if gesture.at is None and not (isinstance(task, Templated) and thing in state.ground.outlines):
            return task.draft.but(dialog="correct")
        thing = thing if gesture.at is None else None
    if gesture.at is None:
        return task.tap(thing) if thing else draft
    if gesture.handle and isinstance(task, Templated):
        return task.dragged(*gesture.handle, gesture.at)
    result = task.tap_map(thing, gesture.at)
    return result.but(focus=task.draft.focus) if isinstance(result, Draft) else result


def _is_unfired_missile(state: State, thing: str) -> bool:
    return thing in state.units and state.units[thing].is_active


def _fixture_at(state: State, at: Point | None) -> str | None:
    return next(iter(state.ground.within(shapely.Point(at))), None) if at else None
