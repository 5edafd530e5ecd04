"""MZ-7 to MZ-9, MZ-31, MZ-32: setting up both sides, and deploying the JDF's reserves."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from assistant.engine.commands import BAD_COMMAND, BAD_SETUP, NO_CHANGE, rule_for
from assistant.engine.formatting import counted, listed
from assistant.engine.map_scenario import Block
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.steps import Step
from assistant.games.megazilla.rules import cards_and_recruits, phases
from assistant.games.megazilla.rules.codes import WRONG_TERRAIN
from assistant.games.megazilla.rules.command_bases import (
    JdfCommand,
    MonsterCommand,
    Number,
    PieceCount,
    UnitKind,
)
from assistant.games.megazilla.rules.house_rules import HouseRules
from assistant.games.megazilla.rules.pieces import ALL_CARDS, ALL_COUNTERS, KINDS, in_words
from assistant.games.megazilla.rules.scenario import MegazillaScenario, landings
from assistant.games.megazilla.rules.state import State, Unit
from assistant.geometry.grid_map import OPPOSITE, BlockMap
from assistant.geometry.plane import Edge

BAD_LANDING = ObjectionCode("bad_landing", "The block is not water on that edge of the map.")
NOT_AN_EDGE = ObjectionCode("not_an_edge", "The block is not on the edge of the map.")
STAYS_IN_RESERVE = ObjectionCode("stays_in_reserve", "That kind of counter starts the game in reserve.")
SURPRISE = ObjectionCode("surprise", "That kind of counter may not be used until a later turn.")
TOO_NEAR = ObjectionCode("too_near", "The block is too near the monster.")
NEEDS_EDGE = RefusalCode("needs_edge", "The block is on a corner, or on no edge, so `edge` must be given.")
SECRET_AT_STAKE = RefusalCode("secret_at_stake", "No rule can be overridden for the Scientist.")

OPENING_COUNTERS = 20
KEEP_AWAY = 4


class Setup(FrozenModel):
    rules: HouseRules = HouseRules()
    has_map: StrictBool = True
    city_blocks: Annotated[Number, Field(ge=1)] | None = None


def open_game(scenario: MegazillaScenario, setup: Setup, step: Step) -> State:
    if setup.has_map and setup.city_blocks is not None:
        raise BAD_SETUP("city_blocks: is for a game with no map. On a map they are counted.")
    state = State(
        rules=setup.rules,
        map=scenario.map if setup.has_map else None,
        city_blocks=setup.city_blocks or len(scenario.board().of("city")),
        pile=step.shuffled("pile", ALL_COUNTERS.elements()),
        reserve=(),
        deck=step.shuffled("deck", ALL_CARDS.elements()),
    )
    goal = counted(state.rubble_target, "city block")
    step.log("start", f"The monster must cross the map, and ruin {goal}.", "MZ-2")
    return cards_and_recruits.recruit(state, OPENING_COUNTERS, step, "MZ-7")


def unplaced(state: State) -> list[str]:
    """MZ-R8: lists the counters in the reserve that must still be set up."""
    return [key for key, kind in KINDS.items() if kind.starts_on for _ in range(state.reserve.count(key))]


def placing_objections(state: State, key: str, block: str) -> Iterator[Objection]:
    board, kind = state.require_board(), KINDS[key]
    terrain = board.terrain[block]
    if state.phase == "setup":
        if kind.starts_on and terrain not in kind.starts_on:
            allowed = " or ".join(kind.starts_on)
            message = f"{kind.name} must set up on a {allowed} block, and {block} is {terrain}."
            rule = "MZ-R8" if key in ("hovercraft", "scientist") else "MZ-8"
            yield WRONG_TERRAIN(rule, message)
        return
    if terrain not in kind.terrains:
        yield WRONG_TERRAIN("MZ-32", f"{kind.name} cannot deploy on {block}, which is {terrain}.")
    if block not in board.rim:
        yield NOT_AN_EDGE("MZ-32", f"{block} is not on the edge of the map.")
    if (distance := state.distance_to_monster(block)) is not None and distance <= KEEP_AWAY:
        message = f"{block} is {counted(distance, 'block')} from the monster, and must be over {KEEP_AWAY}."
        yield TOO_NEAR("MZ-32", message)


def places_for(state: State, kind: str) -> list[str]:
    """Lists the blocks where that kind may be set up or deployed, ignoring whether it is too early."""
    return [block for block in state.board or () if not any(placing_objections(state, kind, block))]


def timing_objections(state: State, key: str) -> Iterator[Objection]:
    kind = KINDS[key]
    if state.phase == "setup" and not kind.starts_on:
        yield STAYS_IN_RESERVE("MZ-8", f"A {kind.name} starts in reserve.")
    elif state.turn < kind.first_turn:
        yield SURPRISE("MZ-36", f"No {kind.name} may be used before turn {kind.first_turn}.")


def deployable(state: State) -> Counter[str]:
    """Counts the units in the reserve that may be deployed in this turn."""
    kinds = (key for key, kind in KINDS.items() if "missile" not in kind.traits)
    ready = (key for key in kinds if not any(timing_objections(state, key)))
    return +Counter({key: state.reserve.count(key) for key in ready})


def can_skip_recruit(state: State) -> bool:
    """Says whether the recruit phase can be skipped, without giving away a face-down reserve."""
    if state.rules.reserve_visible:
        return not deployable(state)
    return not state.reserve or state.turn < KINDS["helicopter"].first_turn


def refuse_for_scientist(kind: str, objections: Iterator[Objection]) -> Iterator[Objection]:
    """Turns objections about the Scientist into refusals, as overruling one could reveal secret cards."""
    for objection in objections:
        if kind == "scientist":
            message = (
                objection.message + f" The Scientist sees secrets, so {objection.rule} cannot be waived."
            )
            raise SECRET_AT_STAKE(message)
        yield objection


class Deploy(JdfCommand):
    """Brings units out of the reserve. With a map it needs a block."""

    type: Literal["deploy"] = "deploy"
    kind: UnitKind
    at: Block | None = None
    count: PieceCount = 1


def deploy_objections(state: State, command: Deploy) -> Iterator[Objection]:
    state.require_reserve(command.kind, command.count)
    yield from refuse_for_scientist(command.kind, phases.phase_objections(state, "setup", "recruit"))
    yield from timing_objections(state, command.kind)
    if state.board:
        if command.at is None:
            raise BAD_COMMAND("at: say which block it deploys on.")
        state.require_blocks([command.at])
        yield from refuse_for_scientist(command.kind, placing_objections(state, command.kind, command.at))


@rule_for(Deploy, deploy_objections)
def deploy(state: State, command: Deploy, step: Step) -> State:
    place = f" on {command.at}" if command.at else ""
    rule = "MZ-8" if state.phase == "setup" else "MZ-32"
    units = in_words([command.kind] * command.count, KINDS)
    step.log("deploy", f"The JDF deploys {units}{place}.", rule, "jdf")
    for _ in range(command.count):
        state = _place_unit(state, command.kind, command.at if state.board else None)
    return state


class AutoDeploy(JdfCommand):
    """Sets up the JDF's remaining units, without ending the phase."""

    type: Literal["auto_deploy"] = "auto_deploy"


@rule_for(AutoDeploy)
def auto_deploy(state: State, command: AutoDeploy, step: Step) -> State:
    phases.require_phase(state, "setup")
    if not unplaced(state):
        raise NO_CHANGE("Every unit that sets up has been placed.")
    return set_up_the_rest(state, step)


def set_up_the_rest(state: State, step: Step) -> State:
    board, kinds, known = state.board, unplaced(state), len(state.units)
    for kind in kinds:
        state = _place_unit(state, kind, _set_up_block(state, board, kind) if board else None)
    if kinds:
        step.log("deploy", f"The JDF sets up {in_words(kinds, KINDS)}.", "MZ-8", "jdf")
    if kinds and board:
        step.chore(f"Place {listed(f'{unit.name} on {unit.at}' for unit in state.living[known:])}.", "MZ-8")
    return state


def _place_unit(state: State, kind: str, block: str | None) -> State:
    number = 1 + sum(unit.kind == kind for unit in state.units.values())
    return state.without_reserve(kind, 1).with_units([Unit(kind, number, block, block)])


def _set_up_block(state: State, board: BlockMap, kind: str) -> str:
    """Picks a block in or beside the city if possible, as far as can be from the units placed so far."""
    blocks = board.of(*KINDS[kind].starts_on)
    near = [b for b in blocks if any(board.terrain[other] == "city" for other in board.within(b, 1))]
    taken = Counter(unit.at for unit in state.living if unit.at)
    return max(
        near or blocks,
        key=lambda block: (-taken[block], min((board.distance(block, other) for other in taken), default=0)),
    )


class Land(MonsterCommand):
    """Places the monster. On a corner, name the edge: `north`, `east`, `south` or `west`."""

    type: Literal["land"] = "land"
    at: Block
    edge: Edge | None = None


def land_objections(state: State, command: Land) -> Iterator[Objection]:
    phases.require_phase(state, "landing")
    state.require_blocks([command.at])
    if board := state.board:
        edges = board.edges_of(command.at)
        if command.at not in landings(board):
            yield BAD_LANDING("MZ-9", f"{command.at} is not a water block on the map’s edge.")
        elif command.edge and command.edge not in edges:
            yield BAD_LANDING("MZ-R4", f"{command.at} is not on the {command.edge} edge.")
        if command.edge is None and len(edges) != 1:
            choice = " or ".join(edges or OPPOSITE)
            raise NEEDS_EDGE(f"Name the edge that the monster starts from at {command.at}: {choice}.")


@rule_for(Land, land_objections)
def land(state: State, command: Land, step: Step) -> State:
    board = state.board
    edge = command.edge or (board.edges_of(command.at)[0] if board else None)
    goal = f", and must reach the {OPPOSITE[edge]} edge" if edge else ""
    step.log("deploy", f"The monster rises at {command.at}{goal}.", "MZ-9", "monster")
    monster = replace(state.monster, at=command.at, far_edge=OPPOSITE[edge] if edge else None)
    state = replace(state, monster=monster, phase="orders")
    return cards_and_recruits.draw(state, state.rules.opening_hand, step, "MZ-R9")


def suggested_landing(state: State) -> Land:
    """Picks the landing block nearest to the city and, among those, the least guarded."""
    if (board := state.board) is None:
        return Land(at="start")
    cities = board.of("city")

    def drawbacks(block: str) -> tuple[int, int]:
        guards = (unit for unit in state.living if unit.at and board.distance(unit.at, block) <= 2)
        threat = sum(unit.stats.damage for unit in guards)
        return min(board.distance(block, city) for city in cities), threat

    block = min(landings(board) or board.rim, key=drawbacks)
    return Land(at=block, edge=board.edges_of(block)[0])
