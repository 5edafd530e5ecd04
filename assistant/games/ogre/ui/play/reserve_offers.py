"""Builds the play screen's buttons and words for reinforcements, and for what else opens a side's turn."""

from dataclasses import dataclass

from assistant.games.ogre.rules import turn
from assistant.games.ogre.rules.setup.reinforce import Reinforce, force_in_words, way_in
from assistant.games.ogre.rules.setup.reserves import available_to, first_due
from assistant.games.ogre.rules.state import Reserve, State, Tracking
from assistant.games.ogre.ui.play.tally.look_ahead import LookAhead, sides_in_order
from assistant.web.play.command_preview import command_json

MAX_KINDS_NAMED = 2


@dataclass(frozen=True, slots=True)
class ReserveOffer:
    """A button that brings on all of a reserve."""

    side: str
    words: str
    command: dict[str, object]
    reserve: Reserve
    where: str

    @property
    def can_be_split(self) -> bool:
        return self.reserve.plan.when == "any_turn" and sum(self.reserve.waiting.values()) > 1


def reserve_offers(state: State, view: Tracking | None) -> list[ReserveOffer]:
    """Lists the reinforcements that a person can bring on. In Tally that may be in a side's coming turn."""
    if state.ending or state.overrun or state.flight or state.phase == "setup":
        return []
    if state.phase == "recovery" and view != "sheets":
        return []
    offers = []
    for side in sides_in_order(state):
        if side in state.bots or not any(each.side == side and not each.is_spent for each in state.reserves):
            continue
        ahead = LookAhead(state, side, "move") if view == "tally" else None
        later = ahead.before_regrouping if ahead else state
        is_its_move = later.side == side and (later.phase == "move" or view != "map")
        for number, reserve in available_to(later, side).items():
            if view == "sheets":
                is_offered = any(state.rules.units[kind].is_ogre for kind in reserve.waiting)
            else:  # Those that are due in a later turn are asked for when it begins.
                is_offered = is_its_move and (side == state.side or not reserve.plan.is_due_by_itself)
            if is_offered:
                action = Reinforce(reserve=number)
                command = ahead.json_for(action) if ahead else command_json(action)
                offers.append(
                    ReserveOffer(side, _words(state, reserve), command, reserve, way_in(state, reserve))
                )
    return offers


def _words(state: State, reserve: Reserve) -> str:
    if reserve.plan.when == "by_roll":
        return "Roll for reinforcements"
    if len(reserve.waiting) > MAX_KINDS_NAMED:
        return f"Bring on all {sum(reserve.waiting.values())}"
    return f"Bring on {force_in_words(state.rules, reserve.waiting)}"


def opening_words(state: State) -> tuple[str, str, str]:
    """Gives the heading, the explanation and the button's word for what a recovery phase is waiting for."""
    if turn.awaits_roll_to_start(state):
        return "Roll to start", "One die chooses the side that moves first.", "Roll"
    if (number := first_due(state)) is None:
        return "Roll to recover", "Roll for each unit that the terrain disabled.", "Roll"
    reserve = state.reserves[number]
    name, where = state.scenario.side(reserve.side).name, way_in(state, reserve)
    if reserve.plan.when == "by_roll":
        return "Roll for reinforcements", f"{name}: whatever comes enters {where}.", "Roll"
    return "Reinforcements", f"{name}: {force_in_words(state.rules, reserve.waiting)}, {where}.", "Bring on"
