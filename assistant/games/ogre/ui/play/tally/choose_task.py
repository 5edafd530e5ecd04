"""Chooses the Tally view's task, from what is going on in the game and what the device has tapped."""

from assistant.games.ogre.rules.automa.turns import tablet_turn
from assistant.games.ogre.rules.automa.upkeep import plays_by_kind
from assistant.games.ogre.rules.combat.cruise_missiles import interceptors
from assistant.games.ogre.rules.state import Monster, State, owner_of
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.tally.fire import TallyFire
from assistant.games.ogre.ui.play.tally.first_steps import first_step
from assistant.games.ogre.ui.play.tally.look_ahead import LookAhead, sides_in_order
from assistant.games.ogre.ui.play.tally.missile import TallyBlast, TallyLaunch
from assistant.games.ogre.ui.play.tally.monster_attack import MonsterAttack
from assistant.games.ogre.ui.play.tally.movement import TallyMove
from assistant.games.ogre.ui.play.tally.overrun import TallyOverrun
from assistant.games.ogre.ui.play.tally.tablet import ignoring_missile, turn_task, with_tablets_choices
from assistant.games.ogre.ui.play.tally.task import TallyTask
from assistant.games.ogre.ui.play.tasks import bot_task, map_task
from assistant.games.ogre.ui.play.tasks.task import Task


def tally_task(state: State, draft: Draft) -> Task:
    """Orders from the tablet, shots at a missile and the verdict have the same panels as on the map."""
    if draft.chosen_task not in ("move", "fire"):
        if bot := bot_task(state, draft):
            return bot
        draft = with_tablets_choices(state, draft)
        if step := ignoring_missile(state, draft):
            return step
        if state.overrun:
            return TallyOverrun(state, draft)
        if state.flight and not (state.flight.at or interceptors(state)):
            return TallyBlast(state, draft)
        if state.flight or state.ending:
            return map_task(state, draft.with_changes(chosen_task=None, launcher=None))
    task = _chosen_task(state, draft)
    return first_step(task) or task


def _chosen_task(state: State, draft: Draft) -> TallyTask:
    choices = draft.tally
    if draft.launcher:
        return TallyLaunch(state, draft)
    if choices.mode == "move" or draft.chosen_task == "move":
        return TallyMove(state, draft)
    if choices.guns or choices.total or (draft.pool and not draft.target):
        return TallyFire(state, draft)
    if not draft.target:
        turn = None if draft.chosen_task else tablet_turn(state)
        return turn_task(state, draft, turn) if turn else TallyTask(state, draft)
    attacker = _attacker(state, draft)
    return MonsterAttack(state, draft, attacker) if attacker else TallyFire(state, draft)


def attackers_of(state: State, target: str) -> list[tuple[str, Monster | None]]:
    """Lists who could attack a target, in the order of play: each monster, and each army with None."""
    victim = state.models.get(owner_of(target))
    found: list[tuple[str, Monster | None]] = []
    for side in sides_in_order(state):
        has_arrived = state.has_arrived(side) or LookAhead(state, side, "fire").state.has_arrived(side)
        if has_arrived and not (victim and state.are_allies(side, victim.side)):
            has_army = any(unit.side == side and unit.is_active for unit in state.units.values())
            found += [*((side, monster) for monster in state.monsters_of(side)), *[(side, None)] * has_army]
    return found


def _attacker(state: State, draft: Draft) -> Monster | None:
    """Finds the monster that attacks the target, or None if an army does. Scenery is usually a monster's."""
    found = attackers_of(state, draft.target or "")
    if draft.chosen_task:
        found = [each for each in found if each[0] == draft.side]
    if chosen := [monster for _, monster in found if monster and monster.id == draft.monster]:
        return chosen[0]
    if (draft.tally.side, None) in found:
        return None
    if owner_of(draft.target or "") not in state.models:
        found.sort(key=lambda each: each[1] is None)
    found.sort(key=lambda each: each[0] != state.side and plays_by_kind(state, each[0]))
    return found[0][1] if found else None
