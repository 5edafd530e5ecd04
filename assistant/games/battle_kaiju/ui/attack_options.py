"""Lists the actions that a kaiju could take against a target, each with its exact chance."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from assistant.engine.formatting import counted, percent
from assistant.games.battle_kaiju import odds
from assistant.games.battle_kaiju.rules import battles
from assistant.games.battle_kaiju.rules.objects import TO_DEMOLISH, TO_GRAB, TO_HIT
from assistant.games.battle_kaiju.rules.state import Action, Blow, Figure, Missile, Scenery, State
from assistant.games.battle_kaiju.ui.draft import Plan

ANNOUNCED: dict[Plan, Action] = {
    "melee": "battle",
    "special": "battle",
    "range": "range",
    "throw": "grab_throw",
    "grab": "grab_throw",
    "demolish": "demolish",
}


@dataclass(frozen=True, slots=True)
class Offer:
    """One action that the screen offers. `chance` is that of a hit, or of success if it has no target."""

    plan: Plan
    name: str
    chance: Fraction | None
    about: str = ""
    thing: Scenery = "building"


def offers(state: State, kaiju: Figure, distance: int) -> Iterator[Offer]:
    yield _blow(state, kaiju, distance, "melee", "Melee", "punch or kick")
    yield _blow(state, kaiju, distance, "special", "Special", kaiju.card.special)
    if kaiju.card.range_attack and state.rounds_to_wait(kaiju):
        yield Offer("range", "Range", None, f"ready in round {kaiju.ready_round}")
    elif kaiju.card.range_attack:
        fired_at = min(distance, kaiju.card.range_reach or distance)
        wait = counted(battles.wait_after(state, kaiju, fired_at), "round")
        yield _blow(state, kaiju, distance, "range", "Range", f"then waits {wait}")
    if kaiju.holding:
        moving = odds.move_and_throw(kaiju.holding, distance)
        about = f"{percent(moving)} if it moves up" if distance > 1 and not state.acting else ""
        yield Offer("throw", f"Throw {kaiju.holding}", odds.throw(kaiju.holding, distance), about)
    else:
        yield from (_grab(state, thing, distance) for thing in TO_HIT if is_on_board(state, thing))
    yield Offer("demolish", "Smash", odds.at_least(TO_DEMOLISH), "a building or bridge")
    if not state.acting:
        yield Offer("move", "Just move", None, "one die of spaces")


def is_on_board(state: State, thing: str) -> bool:
    return thing != "vehicle" or state.vehicles_on_board > 0


def _blow(state: State, kaiju: Figure, distance: int, kind: Blow, name: str, about: str) -> Offer:
    reach, chance = battles.reach(kaiju, kind), odds.battle(state.rules.battle_dice)
    if reach is None or distance <= reach:
        return Offer(kind, name, chance, about)
    if state.acting or not (arriving := odds.getting_there(distance, reach)):
        return Offer(kind, name, Fraction(), "too far")
    return Offer(kind, name, arriving * chance, f"with a move of {distance - reach}")


def _grab(state: State, thing: Missile, distance: int) -> Offer:
    chance = odds.at_least(TO_GRAB)
    if state.rules.grab_and_throw == "two_actions":
        return Offer("grab", f"Grab {thing}", chance, "to throw later", thing)
    return Offer("grab", f"Grab {thing}", chance * odds.throw(thing, distance), "and throw it", thing)
