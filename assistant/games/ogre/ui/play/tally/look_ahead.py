"""Looks ahead to the phase in which a choice would be played, and finds the units that counts stand for."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

from assistant.engine.models import FrozenModel
from assistant.engine.steps import Step
from assistant.games import GAMES
from assistant.games.ogre.rules.automa.turns import tablet_turn
from assistant.games.ogre.rules.automa.upkeep import plays_by_kind
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.alike import regroup, units_like
from assistant.games.ogre.rules.tally.move_on import MoveOn, PlayPhase, as_moved_on, recovery_on_the_way
from assistant.games.ogre.rules.tally.tracking import should_switch_to_tally
from assistant.games.ogre.rules.turn import PHASES
from assistant.games.ogre.rules.victory.verdict import turn_limit
from assistant.web.play.command_preview import command_json


def sides_in_order(state: State) -> list[str]:
    """Lists the sides in the order in which they next play, starting with the one whose turn it is."""
    sides = [side.id for side in state.scenario.sides]
    first = 0 if state.phase == "setup" else sides.index(state.side)
    return sides[first:] + sides[:first]


def _can_move_on(now: State, side: str, phase: PlayPhase) -> bool:
    order, limit = sides_in_order(now), turn_limit(now)
    place = order.index(side)
    is_past = side == now.side and now.phase in PHASES[PHASES.index(phase) + 1 :]
    passes_the_end = limit and now.turn >= limit and now.scenario.sides[0].id in order[1 : place + 1]
    tablet = tablet_turn(now)
    passed = order[bool(tablet and tablet.is_finished) : place + (place > 0 and plays_by_kind(now, side))]
    return not (now.ending or is_past or passes_the_end or now.bots.keys() & passed)


class LookAhead:
    """The game as it will be when `side` next has `phase`.

    It is the game as it is now with no `phase`, or if a bot's turn or the end of the game comes first. So it
    is for a phase that the side in play has already had: a late entry must not cost the others their turn.

    Ask for units with `take`, and only then read `state`, in which the infantry have regrouped to suit.
    `order` is the number of the tablet's order that the choice carries out.
    """

    def __init__(self, now: State, side: str, phase: PlayPhase | None, order: int | None = None) -> None:
        self.now, self._order = now, order if side == now.side else None
        if not (phase and _can_move_on(now, side, phase)):
            side, phase = now.side, None if now.phase == "setup" else now.phase
        self._lead = MoveOn(side=side, phase=phase, in_tally=should_switch_to_tally(now))
        self._moves_on = phase is not None and (side, phase) != (now.side, now.phase)
        self._sizes: dict[str, list[int]] = {}
        self._taken: dict[str, int] = {}

    @cached_property
    def before_regrouping(self) -> State:
        if self._lead.phase is None or not (self._moves_on or self._lead.in_tally):
            return self.now
        later: State = GAMES["ogre"].apply(self.now, self._lead, Step())
        return later

    @cached_property
    def recovery_owed(self) -> State | None:
        """The recovery phase that comes first, if it has rolls to make."""
        return recovery_on_the_way(self.now, self._lead) if self._moves_on else None

    def take(self, like: str, number: int, *, as_one_group: bool = False) -> "Taken":
        """Sets aside up to `number` units, or squads, that are like this one and are not taken yet."""
        state = self.before_regrouping
        pool = units_like(state, state.units[like])
        first, most = pool[0].id, state.rules.most_squads(state.kind(pool[0]))
        if not state.kind(pool[0]).is_infantry or pool[0].rides or state.tracking == "map":
            start, number = self._taken.get(first, 0), math.ceil(number / pool[0].squads)
            self._taken[first] = start + number
            return Taken(self, first, slice(start, start + number))
        sizes = self._sizes.setdefault(first, [])
        number = min(
            number, sum(group.squads for group in pool) - sum(sizes), most if as_one_group else number
        )
        start = len(sizes)
        sizes += [min(most, left) for left in range(number, 0, -most)]
        return Taken(self, first, slice(start, len(sizes)))

    @cached_property
    def _regrouped(self) -> tuple[State, dict[str, list[str]], dict[str, tuple[int, ...]]]:
        state, groups, changed = self.before_regrouping, {}, {}
        for like, sizes in self._sizes.items():
            before = state
            state, groups[like] = regroup(state, like, sizes)
            if state is not before:
                changed[like] = tuple(sizes)
        return state, groups, changed

    @property
    def state(self) -> State:
        return self._regrouped[0]

    def ids_like(self, first: str) -> Sequence[str]:
        state = self.before_regrouping
        groups = self._regrouped[1].get(first)
        return [unit.id for unit in units_like(state, state.units[first])] if groups is None else groups

    def command_for(self, action: FrozenModel) -> FrozenModel:
        """Gives the command that moves on to this phase and then takes the action."""
        groups, order = self._regrouped[2], self._order_for(action)
        if self.before_regrouping is self.now and not (groups or order):
            return action
        return as_moved_on(self._lead.model_copy(update={"groups": groups, "order": order}), action)

    def _order_for(self, action: FrozenModel) -> int | None:
        tablet, number = tablet_turn(self.now), self._order
        if not (tablet and number and number <= len(tablet.orders)):
            return None
        return number if tablet.orders[number - 1].action == dict(action)["type"] else None

    def json_for(self, action: FrozenModel | dict[str, object]) -> dict[str, object]:
        model = GAMES["ogre"].read_command(action) if isinstance(action, dict) else action
        return command_json(self.command_for(model))


class Taken:
    """Some units of a set of like ones. Their `ids` are known once every count has been taken."""

    def __init__(self, ahead: LookAhead, first: str, places: slice) -> None:
        self._scene, self.first, self._places = ahead, first, places

    @property
    def ids(self) -> Sequence[str]:
        return self._scene.ids_like(self.first)[self._places]


def ids_of(taken: Iterable[Taken]) -> tuple[str, ...]:
    return tuple(unit for each in taken for unit in each.ids)
