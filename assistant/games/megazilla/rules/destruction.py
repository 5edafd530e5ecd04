"""MZ-27 to MZ-29, MZ-2: the destroy phase, and the monster's victory at the end of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from assistant.engine.commands import rule_for
from assistant.engine.formatting import counted, listed
from assistant.engine.models import Id
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.megazilla.rules import cards_and_recruits, phases
from assistant.games.megazilla.rules.codes import BAD_TARGET, OUT_OF_RANGE, TOO_MANY_TARGETS, WRONG_CARD
from assistant.games.megazilla.rules.command_bases import Blocks, CardPlay, Ids, MonsterCommand, one_of
from assistant.games.megazilla.rules.pieces import CARDS, TRIPLE, played_name
from assistant.games.megazilla.rules.state import Ending, State, Unit

LONGEST_REACH = max(card.distance for card in CARDS.values())


def destroy_units(state: State, units: Sequence[Unit], step: Step, rule: str) -> State:
    if units:
        step.effect("destroyed", f"Destroyed: {listed(unit.name for unit in units)}.", rule, "jdf")
    return state.with_units(replace(unit, is_destroyed=True) for unit in units)


def ruin(state: State, blocks: Iterable[str], step: Step, rule: str, *, is_trodden: bool) -> State:
    after = state.with_rubble(blocks, is_trodden=is_trodden)
    if fresh := after.rubble[len(state.rubble) :]:
        step.chore(f"Put rubble on {listed(fresh)}.", rule)
    if after.rubble_count != state.rubble_count:
        step.effect("rubble", f"Rubble: {after.rubble_count} of {after.rubble_target}.", rule)
    return after


def begin(state: State, step: Step) -> State:
    """Starts the destroy phase: the monster crushes the units under it and ruins its path."""
    path = state.monster.path
    crushed = [unit for unit in state.living if state.distance_to_monster(unit.at) == 0]
    state = destroy_units(state, crushed, step, "MZ-27")
    if state.rules.trample:
        trampled = [unit for unit in state.living if unit.at in path and "air" not in unit.stats.traits]
        state = destroy_units(state, trampled, step, "MZ-R16")
    return replace(ruin(state, path, step, "MZ-29", is_trodden=True), phase="destroy")


def possible_victims(state: State, key: str) -> list[Unit]:
    """Lists the units that a card could destroy. With no map, the players judge the distance."""
    card = CARDS[key]
    of_kind = (unit for unit in state.living if unit.kind in card.kills)
    return [
        unit for unit in of_kind if not state.board or state.distance_to_monster(unit.at) == card.distance
    ]


class Destroy(CardPlay, MonsterCommand):
    """Plays one of the monster's cards against units. A card against stacks names blocks. Stomp, Swat and any
    card with no map name units.
    """

    type: Literal["destroy"] = "destroy"
    card: Annotated[Id, one_of([key for key, card in CARDS.items() if card.kills])]
    blocks: Blocks = ()
    units: Ids = ()


def _victims(state: State, command: Destroy) -> list[Unit]:
    card = CARDS[command.card]
    takes_blocks = card.hits_stack and state.board is not None
    if (command.units if takes_blocks else command.blocks) or not (command.blocks or command.units):
        raise BAD_TARGET(f"Name the {'blocks' if takes_blocks else 'units'} that {card.name} hits.")
    state.require_blocks(command.blocks)
    stacked = [unit for unit in state.living if unit.at in command.blocks and unit.kind in card.kills]
    for block in command.blocks:
        if all(unit.at != block for unit in stacked):
            raise BAD_TARGET(f"There is nothing on {block} that {card.name} destroys.")
    return stacked + [state.unit(unit_id) for unit_id in command.units]


def destroy_objections(state: State, command: Destroy) -> Iterator[Objection]:
    state.require_cards(command.cards_with(command.card))
    card, victims = CARDS[command.card], _victims(state, command)
    yield from phases.phase_objections(state, "destroy")
    most = TRIPLE if command.domino else 1
    if len(command.blocks if card.hits_stack else command.units) > most:
        limit = counted(most, "stack" if card.hits_stack else "unit")
        message = f"{played_name(command.card, command.domino)} hits {limit}."
        yield TOO_MANY_TARGETS("MZ-R20" if command.domino else "MZ-6", message)
    for unit in victims:
        if unit.kind not in card.kills:
            yield WRONG_CARD("MZ-R19", f"{card.name} does not harm {unit.name}.")
    for block in dict.fromkeys(unit.at for unit in victims if state.board):
        if (distance := state.distance_to_monster(block)) != card.distance:
            message = f"{card.name} hits at a distance of {card.distance}, and {block} is at {distance}."
            yield OUT_OF_RANGE("MZ-6", message)


@rule_for(Destroy, destroy_objections)
def destroy(state: State, command: Destroy, step: Step) -> State:
    place = f" on {listed(command.blocks)}" if command.blocks else ""
    card = played_name(command.card, command.domino)
    step.log("card", f"The monster plays {card}{place}.", "MZ-28", "monster")
    victims = _victims(state, command)
    return destroy_units(state.with_discarded(command.cards_with(command.card)), victims, step, "MZ-28")


def stands_on_far_edge(state: State) -> bool:
    board, monster = state.board, state.monster
    return bool(board and monster.far_edge and monster.at in board.edges[monster.far_edge])


def has_won(state: State, is_on_far_edge: bool) -> bool:
    """MZ-R4: says whether the monster has both crossed the map and made enough rubble."""
    has_crossed = is_on_far_edge or (state.rules.far_edge == "any_time" and state.monster.has_crossed)
    return has_crossed and state.rubble_count >= state.rubble_target


def can_skip_destroy(state: State) -> bool:
    """Says whether the destroy phase can be skipped, without giving away what the hand holds."""
    if state.board is None:
        return False
    in_reach = any(state.distance_to_monster(unit.at) in range(LONGEST_REACH + 1) for unit in state.living)
    return not (state.hand and in_reach) or has_won(state, stands_on_far_edge(state))


def finish(state: State, step: Step, *, is_on_far_edge: bool, scientist_is_near: bool) -> State:
    """Ends the destroy phase with the monster's victory, or else starts the recruit phase."""
    if has_won(state, is_on_far_edge):
        text = "The monster has crossed the map and left the city in ruins. The monster wins."
        step.effect("victory", text, "MZ-2", "monster")
        return replace(state, ending=Ending("monster", "rubble"))
    if scientist_is_near:
        state = cards_and_recruits.scientist_looks(state, step)
    return replace(
        cards_and_recruits.recruit(state, cards_and_recruits.recruits_due(state), step), phase="recruit"
    )
