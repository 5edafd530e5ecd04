"""Chooses commands from the state as one seat sees it: mostly legal ones, and sometimes arbitrary ones."""

from random import Random

from assistant.games.megazilla.rules import cards_and_recruits, deployment, destruction, jdf_actions
from assistant.games.megazilla.rules.damage import best_defence
from assistant.games.megazilla.rules.house_rules import HouseRules
from assistant.games.megazilla.rules.phases import PHASES
from assistant.games.megazilla.rules.pieces import CARDS, DOMINO, KINDS
from assistant.games.megazilla.rules.state import State

NEXT = {"type": "next_phase"}
LABELS = ["A1", "B2", "C3"]


def legal_command(rng: Random, state: State) -> dict:
    """Chooses a legal command for the seat that must act."""
    return rng.choice(list(_CHOICES[state.phase](rng, state)))


def stray_command(rng: Random, state: State) -> dict:
    """Chooses a command of another phase, a correction, or a change of rules."""
    block, unit = rng.choice(_blocks(state)), rng.choice([*state.units, "nobody"])
    setting = rng.choice(HouseRules.catalogue())
    return rng.choice(
        [
            {"type": "set_rules", "changes": {setting.key: rng.choice(setting.choices)}},
            {"type": "correct_monster", "damage": rng.randrange(60), "at": rng.choice([block, None])},
            {"type": "correct_unit", "unit": unit, "is_destroyed": rng.random() < 0.5},
            {"type": "correct_rubble", "add": [block]}
            if state.board
            else {"type": "correct_rubble", "count": 3},
            {"type": "correct_turn", "turn": state.turn + 1},
            {"type": "set_draws", "count": rng.choice([2, 4, 4])},
            {"type": "move", "to": {unit: block}},
            {"type": "shell", "at": {unit: block}},
            {"type": "launch", "kind": "cruise-missile", "at": block},
            {"type": "deploy", "kind": "jet", "at": block},
            {"type": "land", "at": block},
            {"type": "regenerate"},
            {"type": "destroy", "card": "stomp", "units": [unit]},
            {"type": "destroy", "card": "energy-breath", "blocks": [block]},
            {"type": "reveal"},
            NEXT,
        ]
    )


def mover(state: State) -> str:
    return PHASES[state.phase].side


def _blocks(state):
    return list(state.board or LABELS)


def _triples(rng, state):
    return DOMINO in state.hand and rng.random() < 0.6


def _deploy(rng, state):
    yield NEXT
    if state.phase == "setup" and deployment.unplaced(state):
        yield {"type": "auto_deploy"}
    for kind in dict.fromkeys(state.reserve):
        places = deployment.places_for(state, kind) if state.board else [None]
        if (
            places
            and "missile" not in KINDS[kind].traits
            and not any(deployment.timing_objections(state, kind))
        ):
            yield from [{"type": "deploy", "kind": kind, "at": rng.choice(places)}] * 2


def _land(rng, state):
    yield NEXT
    yield deployment.suggested_landing(state).model_dump()


def _order(rng, state):
    if "regeneration" in state.hand:
        yield {"type": "regenerate", "domino": _triples(rng, state)}
    hustles = state.hand.count("megahustle")
    dominoes = int(hustles > 0 and _triples(rng, state))
    board, path = state.board, [state.monster.at]
    for _ in range(state.speed + hustles + 2 * dominoes):
        onward = board.neighbours(path[-1]) if board else LABELS
        fresh = [
            b for b in onward if board and board.terrain[b] == "city" and b not in (*state.rubble, *path)
        ]
        if board and state.rubble_count >= state.rubble_target:
            goals = board.edges[state.monster.far_edge]
            fresh = [min(onward, key=lambda b: min(board.distance(b, goal) for goal in goals))]
        path.append(rng.choice(fresh or onward))
    yield {"type": "order", "path": path[1:], "hustles": hustles, "dominoes": dominoes}


def _blind(rng, state):
    if jets := jdf_actions.unmoved_jets(state):
        yield {
            "type": "move",
            "to": {jet.id: rng.choice(jdf_actions.destinations(state, jet)) for jet in jets},
        }
        return
    yield from (NEXT, {"type": "reveal"})
    board = state.board
    target = rng.choice(board.within(state.monster.at, 2) if board else LABELS)
    if board and state.phase == "move":
        hunters = (unit for unit in state.living if unit.at == unit.began and rng.random() < 0.7)
        ways = {
            unit.id: [b for b in jdf_actions.destinations(state, unit) if b != unit.at] for unit in hunters
        }
        if to := {key: min(way, key=lambda b: board.distance(b, target)) for key, way in ways.items() if way}:
            yield from [{"type": "move", "to": to}] * 2
    guns = [gun for gun in jdf_actions.ready_guns(state) if board.distance(gun.at, target) <= 8]
    if guns and state.phase != "missiles":
        yield {"type": "shell", "at": {gun.id: target for gun in guns}}
    for kind in ("cruise-missile", "nuke"):
        if kind in state.reserve and state.turn >= 3:
            yield {"type": "launch", "kind": kind, "at": target}


def _survey(rng, state):
    kinds = [unit.kind for unit in rng.sample(state.living, min(3, len(state.living)))]
    yield {"type": "survey", "inside": dict.fromkeys(kinds[:1], 1), "beside": dict.fromkeys(kinds[1:], 1)}


def _defend(rng, state):
    yield NEXT
    yield from [best_defence(state).command.model_dump()] * 3


def _destroy(rng, state):
    standing = state.city_blocks - state.rubble_count
    tally = {"type": "tally", "rubble": min(4, standing), "is_on_far_edge": rng.random() < 0.3}
    yield NEXT if state.board else tally
    for card in dict.fromkeys(state.hand):
        if prey := destruction.possible_victims(state, card):
            domino = _triples(rng, state)
            by_block = state.board and CARDS[card].hits_stack
            targets = list(dict.fromkeys(unit.at if by_block else unit.id for unit in prey))[: 1 + 2 * domino]
            yield {
                "type": "destroy",
                "card": card,
                "domino": domino,
                "blocks" if by_block else "units": targets,
            }


def _discard(rng, state):
    yield {"type": "discard", "cards": rng.sample(state.hand, cards_and_recruits.excess_cards(state))}


_CHOICES = {
    "setup": _deploy,
    "landing": _land,
    "orders": _order,
    "move": _blind,
    "artillery": _blind,
    "missiles": _blind,
    "reveal": _survey,
    "damage": _defend,
    "destroy": _destroy,
    "recruit": _deploy,
    "draw": _discard,
}
