"""Reads from the scenario and the score what a side should make for, and what it must guard."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from assistant.engine.cache import cache_per_state
from assistant.games.ogre.rules.ogre_status import attack_strength
from assistant.games.ogre.rules.state import Monster, State
from assistant.games.ogre.rules.tally.words import name_with_the, noun_for
from assistant.games.ogre.rules.victory.conditions import Objective
from assistant.games.ogre.rules.victory.progress import counts_kind, objective_status
from assistant.games.ogre.rules.victory.score import lead_of
from assistant.games.ogre.rules.victory.side_goals import goals_of
from assistant.games.ogre.rules.victory.verdict import verdict_of
from assistant.geometry.plane import Edge


@dataclass(frozen=True, slots=True)
class Goal:
    """A `target` to destroy or an `edge` to leave by. With neither, the side fights whoever is nearest."""

    target: str = ""
    edge: Edge | None = None
    why: str = ""


def place_name(state: State, thing: str) -> str:
    """Names what a side makes for or guards, as in "the town" or "the command post"."""
    if thing in state.ground.town:
        return "the town"
    unit = state.units.get(thing)
    if unit and not state.is_giant(unit):
        return f"the {noun_for(state.kind(unit))}"
    return name_with_the(state, thing)


def _things_of(state: State, objective: Objective) -> list[str]:
    if objective.measure == "town":
        return list(state.ground.town)
    if objective.measure in ("structure", "bridge"):
        return [objective.of or ""]
    sides = {side.id for side in state.scenario.sides_named(objective.of)}
    units = (unit for unit in state.units.values() if unit.side in sides)
    return [unit.id for unit in units if counts_kind(state.rules, objective, unit.kind)]


def _first_things(state: State, objectives: Iterable[Objective]) -> list[str]:
    """Lists one thing for each place or chosen model that the verdict still counts as kept."""
    fixed = (each for each in objectives if each.is_fixed and each.measure != "escaped")
    kept = (_things_of(state, each) for each in fixed if objective_status(state, each).is_kept)
    return [thing for things in kept if (thing := next(filter(state.is_on_board, things), None))]


@cache_per_state
def prizes(state: State, side: str) -> dict[str, float]:
    """Gives the places and chosen models that a side wants destroyed, each with its worth in points."""
    ground, score = state.ground, state.scenario.side(side).score
    found: dict[str, float] = {
        thing: 8 if thing in ground.town else 60
        for thing in _first_things(state, goals_of(state.scenario).aims[side])
        if thing not in state.units or not state.are_allies(side, state.units[thing].side)
    }
    priced = {key: score.structure_point * each.structure_points for key, each in ground.structures.items()}
    if block := next(filter(state.is_on_board, ground.town), None):
        priced[block] = score.town_block
    for key, bridge in ground.bridges.items():
        priced[key] = score.river_bridge if bridge.over == "river" else score.stream_bridge
    return found | {key: price for key, price in priced.items() if price and state.is_on_board(key)}


@cache_per_state
def guarded(state: State, side: str) -> str | None:
    """Gives the first place or model of its own that a side must keep."""
    things = _first_things(state, goals_of(state.scenario).wards[side])
    own = (
        each for each in things if each not in state.units or state.are_allies(side, state.units[each].side)
    )
    return next(own, None)


def scoring_edge(state: State, side: str) -> Edge | None:
    """Gives the edge by which a side's units score if they leave in this turn."""
    exits = state.scenario.side(side).score.exits
    return exits.edges[0] if exits and exits.price_on(state.turn) else None


def _wins_by_leaving(state: State, side: str) -> bool:
    for model in state.models.values():
        if model.side == side and model.is_active:
            gone = (
                replace(model, has_left=True) if isinstance(model, Monster) else replace(model, status="left")
            )
            state = state.with_model(gone)
    verdict = verdict_of(state)
    return verdict is not None and goals_of(state.scenario).score(verdict.name, side) > 0


def _should_keep_its_lead(state: State, side: str) -> bool:
    """Tells whether a raider is far enough ahead to go home. An expert also goes when it is outgunned."""
    victory, level = state.scenario.victory, state.bots[side]
    if not (victory and victory.by_score and victory.ends_with_a_side) or level == "easy":
        return False
    balance = sum(
        attack_strength(state.rules, unit) * (1 if state.are_allies(side, unit.side) else -1)
        for unit in state.units.values()
        if unit.is_active
    )
    enough = victory.marginal_lead * 3 // 2 if level == "expert" and balance < 0 else victory.decisive_lead
    return lead_of(state, side) >= enough


@cache_per_state
def goal_of(state: State, side: str) -> Goal:
    own, goals, level = state.scenario.side(side), goals_of(state.scenario), state.bots[side]
    home = own.edge if own.edge in own.leaves_by else next(iter(own.leaves_by), None)
    target = next(iter(prizes(state, side)), None)
    if level == "dumb":
        has_aim = any(objective_status(state, each).is_kept for each in goals.aims[side])
        if target or has_aim or not goals.aims[side]:
            return Goal(target or "", why="It is the first of his aims that remains.")
        return Goal(edge=home, why="He has no aim left.")
    monsters = state.monsters_of(side)
    is_spent = bool(monsters) and all(2 * (m.body + m.energy) < state.species(m).body for m in monsters)
    if target and home and _should_keep_its_lead(state, side):
        return Goal(edge=home, why="It is far enough ahead to win.")
    if target and not (home and is_spent and level != "easy" and _wins_by_leaving(state, side)):
        return Goal(target, why="Destroying it counts towards a win.")
    has_raided = any(each.is_fixed and each.measure != "escaped" for each in goals.aims[side])
    must_escape = any(each.measure == "escaped" and each.of in (side, own.team) for each in goals.wards[side])
    if home and (must_escape or (has_raided and _wins_by_leaving(state, side))):
        return Goal(edge=home, why="Getting away counts towards a win.")
    return Goal()
