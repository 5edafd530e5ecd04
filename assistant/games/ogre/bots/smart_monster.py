"""Where a smart monster goes, and when he heals."""

import math

import numpy as np

from assistant.engine.formatting import counted
from assistant.games.ogre.bots import dumb_monster, goals, monster_actions
from assistant.games.ogre.bots.legal_moves import (
    Leg,
    Test,
    ends_on_a_friend,
    is_firm,
    is_quiet,
    leg_out,
    leg_to,
    leg_toward,
    marching,
    spot_of,
    touched_by,
)
from assistant.games.ogre.bots.order import Order
from assistant.games.ogre.bots.score_position import Prospects
from assistant.games.ogre.rules import map_facts, monster_energy, solo
from assistant.games.ogre.rules.commands import Heal, SetOrder
from assistant.games.ogre.rules.monster import healable
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.movement.stopping_point import Path
from assistant.games.ogre.rules.state import Model, Monster, State
from assistant.games.ogre.rules.victory import verdict
from assistant.geometry.plane import Point, toward

# No overrun is begun that should cost more than this share of his reserve.
MOST_RISKED = 0.5
# In turns.
WALKS_TO_FEED = 2


def move(state: State, side: str) -> Order | None:
    monster = monster_actions.monster_of(state, side)
    if monster is None or state.phase != "move":
        return None
    view = Prospects(state, monster)
    if not solo.has_set_out(monster) and (order := _first_things(view)):
        return order
    if monster.travel.is_berserk:
        return _stomping(view) or dumb_monster.berserk(state, monster)
    if order := _stomping(view) or _feeding(view):
        return order
    if movement.move_left(state, monster) < 0.5:
        return None
    return _trampling(view) or _onward(view)


def rest(state: State, side: str) -> Order | None:
    monster = monster_actions.monster_of(state, side)
    if monster is None:
        return None
    return _healing(
        state, monster, Prospects(state, monster).safe_body, "One attack could kill him as he is."
    )


def _healing(state: State, monster: Monster, body: int, why: str) -> Order | None:
    points = min(body - monster.body, healable(state, monster))
    return Order(monster.side, Heal(monster=monster.id, points=points), why) if points > 0 else None


def _first_things(view: Prospects) -> Order | None:
    state, monster = view.state, view.monster
    if verdict.is_unopposed(state):
        return Order(monster.side, verdict.EndGame(how="unopposed"), "Nothing is left that can harm him.")
    if (monster.order, monster.keep_body) != ("keep", view.safe_body):
        why = "He heals between attacks only as far as keeps any one of them from killing him."
        return Order(monster.side, SetOrder(monster=monster.id, order="keep", body=view.safe_body), why)
    return _healing(
        state, monster, view.wanted_body, "He heals for speed and safety, and keeps the rest to breathe."
    )


def _stomping(view: Prospects) -> Order | None:
    """He spares what he guards, and feeds on any other reactor."""
    state, side = view.state, view.monster.side

    def is_wanted(thing: str) -> bool:
        return any(thing in each.things for each in goals.aims_of(state, side)) or thing in view.larders

    command = monster_actions.stomps(state, view.monster, is_wanted)
    return Order(side, command, "Stomping costs him nothing, and a reactor feeds him.") if command else None


def _feeding(view: Prospects) -> Order | None:
    state, monster = view.state, view.monster
    for wreck in state.units.values():
        if not (wreck.is_hulk and wreck.at and monster_energy.is_fresh_wreck(state, wreck)):
            continue
        meal = state.kind(wreck).size * view.species.wreck_energy
        gap = math.dist(spot_of(monster), wreck.at)
        if meal <= view.toll * (gap + view.species.wreck_move) / view.pace or gap > view.pace:
            continue
        command, why = (
            monster_energy.Feed(monster=monster.id, wreck=wreck.id),
            f"The wreck is worth {meal} energy.",
        )
        if not any(monster_energy.objections(state, command)):
            return Order(monster.side, command, why)
        if not map_facts.may_touch(state, monster, wreck.id) and (
            leg := leg_to(state, monster, wreck.at, is_quiet)
        ):
            return marching(monster.side, [leg], why, {monster.id: f"to the wreck of {wreck.label}"})
    return None


def _fears(view: Prospects, foe: Model) -> bool:
    return view.cost_of_overrun(foe) > MOST_RISKED * view.reserve


def _wary(view: Prospects) -> Test:
    """He walks through anything but a fight that he may lose, and never stops on a friend."""

    def test(state: State, path: Path) -> bool:
        is_feared = any(_fears(view, foe) for foe in touched_by(state, path))
        return is_firm(state, path) and not (
            is_feared or ends_on_a_friend(state, path, state.models.values())
        )

    return test


def _trampling(view: Prospects) -> Order | None:
    """An overrun is far cheaper than the breath, so he turns aside for one that is worth the delay."""
    state, monster = view.state, view.monster
    at, left = spot_of(monster), movement.move_left(state, monster)
    near = map_facts.models_within(at, left + 1, view.foes) if monster.has_entered else []
    gains = [(_gain(view, foe), foe.id, foe) for foe in near if foe.id in state.units]
    for gain, _, foe in sorted(gains, reverse=True)[:2]:
        if gain > 0 and not _fears(view, foe):
            leg = leg_to(state, monster, spot_of(foe), _wary(view))
            if leg and touched_by(state, leg[1]):
                why = "Trampling it costs less than leaving it to shoot."
                return marching(monster.side, [leg], why, {monster.id: f"into {state.name(foe.id)}"})
    return None


def _gain(view: Prospects, foe: Model) -> float:
    state, monster = view.state, view.monster
    walk = max(0, math.dist(spot_of(monster), spot_of(foe)) - 1)
    end = toward(spot_of(monster), spot_of(foe), walk)
    lost = walk - _way_left(view, spot_of(monster)) + _way_left(view, end)
    if (
        monster.stomped
        and monster.stomped[0] in state.structure_points
        and state.is_on_board(monster.stomped[0])
    ):
        lost = max(0, _way_left(view, end) - view.pace)  # He has stomped it, and can be back next turn.
    delay = lost / view.pace * max(view.toll, 1) * (3 if view.horizon >= view.turns_left else 1)
    return view.worth_of(foe) - view.cost_of_overrun(foe) - delay * bool(view.exits or view.turns_of_work)


def _way_left(view: Prospects, point: Point) -> float:
    state = view.state
    if view.exits:
        return min(state.bounds.depth(edge, point) for edge in view.exits)
    things = view.aims[0].things if view.aims else ()
    if view.aims and view.aims[0].is_town:
        return min(math.dist(point, state.ground.town[block].centre) for block in things)
    return min((map_facts.distance_from(state, point, thing) or 0 for thing in things), default=0)


def _onward(view: Prospects) -> Order | None:
    state, monster = view.state, view.monster
    leg: Leg | None
    if view.exits:
        leg, words, why = (
            leg_out(state, monster, view.exits, _wary(view)),
            "the edge",
            "He leaves while he is ahead.",
        )
    elif larder := _larder(view):
        leg, words, why = _leg_at(view, larder), state.name(larder), "He needs its energy before he fights."
    elif view.aims and view.aims[0].is_town and (leg := _through_town(view)):
        words, why = (
            "the thick of the town",
            f"The town must lose {counted(view.aims[0].to_go, 'more block')}.",
        )
    elif view.quarries:
        thing = goals.nearest_of(
            state, monster, sorted(view.quarries - set(monster.stomped) or view.quarries)
        )
        leg, words = _leg_at(view, thing), state.name(thing)
        why = f"He is after “{view.aims[0].tally.figure.name}”." if view.aims else "It is the nearest enemy."
    else:
        return None
    return marching(monster.side, [leg], why, {monster.id: f"toward {words}"}) if leg else None


def _larder(view: Prospects) -> str | None:
    """A reactor near at hand, if he is short of energy and has no place to flatten."""
    if not view.larders or any(each.is_fixed for each in view.aims) or view.spare >= 0:
        return None
    larder = goals.nearest_of(view.state, view.monster, view.larders)
    turns = goals.distance_to(view.state, view.monster, larder) / view.pace
    return larder if turns <= min(WALKS_TO_FEED, view.turns_left - 2) else None


def _leg_at(view: Prospects, thing: str) -> Leg | None:
    """He stops at the range of his breath from what he fears, unless only a fight can win him the game."""
    state, monster = view.state, view.monster
    if thing in state.ground.outlines:
        if thing in state.ground.bridges:
            is_close = goals.distance_to(state, monster, thing) < view.species.breath_range
        else:
            is_close = monster_actions.is_touching(state, monster, thing)
        return None if is_close else monster_actions.leg_at(state, monster, thing, _wary(view))
    foe, at = state.model(thing), spot_of(monster)
    # Two who feed on blows as fast as they are hurt would fight for ever.
    can_wear_down = isinstance(foe, Monster) and view.cost_of_overrun(foe) < math.inf
    must_fight = can_wear_down and goals.standing_of(state, monster.side) <= 0
    if must_fight or not _fears(view, foe):
        return monster_actions.leg_at(state, monster, thing, is_firm if must_fight else _wary(view))
    gap = math.dist(at, spot_of(foe)) - view.species.breath_range + 0.3
    return leg_toward(state, monster, toward(at, spot_of(foe), gap), _wary(view)) if gap > 0.5 else None


def _through_town(view: Prospects) -> Leg | None:
    """To the corner of a block, by the line that treads on the most that he has yet to stomp."""
    state, monster = view.state, view.monster
    size, at = state.rules.house.town_block, np.array(spot_of(monster))
    left = movement.move_left(state, monster)
    fresh = [state.ground.town[block].centre for block in view.aims[0].things if block not in monster.stomped]
    centres = np.reshape([centre for centre in fresh if math.dist(centre, at) <= left + size], (-1, 2))
    corners = (
        np.unique((centres[:, None] / size + [(0, 0), (0, 1), (1, 0), (1, 1)]).reshape(-1, 2) // 1, axis=0)
        * size
    )
    lengths = np.hypot(*(corners - at).T)
    corners, lengths = corners[lengths > 0.3], lengths[lengths > 0.3]
    if not (len(corners) and monster.has_entered):
        return None
    # Town costs him about half his Move, and rubble none.
    ends = at + (corners - at) * np.minimum(1, 0.65 * left / lengths)[:, None]
    line = at + (ends - at)[:, None] * np.linspace(0, 1, 6)[:, None]
    touched = (abs(line[:, :, None] - centres).max(axis=3) <= size / 2 + 0.3).any(axis=1).sum(axis=1)
    for index in np.argsort(lengths / 100 - touched, kind="stable")[:2]:
        x, y = corners[index].tolist()
        if touched[index] and (leg := leg_to(state, monster, (x, y), _wary(view))):
            return leg
    return None
