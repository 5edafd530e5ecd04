"""What the published extract leaves out, and the players apply themselves: BK-R18 to BK-R21, and mistakes."""

from collections.abc import Iterator

from assistant.engine.cache import replace
from assistant.engine.commands import Rule, Rules
from assistant.engine.formatting import counted, listed
from assistant.engine.objections import Objection, Refusal
from assistant.engine.steps import Step
from assistant.games.battle_kaiju.rules import turn
from assistant.games.battle_kaiju.rules.cards import Card
from assistant.games.battle_kaiju.rules.commands import (
    Concede,
    Correct,
    CorrectTurn,
    Rampage,
    Reveal,
    SetCard,
    SetVehicle,
    Wound,
)
from assistant.games.battle_kaiju.rules.objects import require_on_board
from assistant.games.battle_kaiju.rules.state import Figure, State
from assistant.games.battle_kaiju.rules.wounds import rewritten, wounded

MAX_FIGURES = 40


def _require_change(is_changed: object) -> None:
    if not is_changed:
        raise Refusal("no_change", "That would change nothing.")


def _log(step: Step, change: str, rule: str | None, note: str = "") -> None:
    step.log(f"By hand: {change}.", rule)
    if note:
        step.note(note)


def wound(state: State, command: Wound, step: Step) -> State:
    turn.require_begun(state)
    hits, named = command.hits, map(state.figure, dict.fromkeys(command.figures))
    figures = [each for each in named if hits and (each.wounds if hits < 0 else not state.is_out(each))]
    _require_change(figures)
    change = counted(abs(hits), "hit") + (" on" if hits > 0 else " off")
    _log(step, f"{change} {listed(each.name for each in figures)}", "BK-R3", command.note)
    for figure in figures:
        state = wounded(state, figure.id, hits, step)
    return state


def correct(state: State, command: Correct, step: Step) -> State:
    old, changes = turn.actor(state, command.kaiju), []
    kaiju = old
    if command.holding not in (None, old.holding or "nothing"):
        require_on_board(state, command.holding or "")
        kaiju = replace(kaiju, holding=None if command.holding == "nothing" else command.holding)
        changes.append(f"holds a {kaiju.holding}" if kaiju.holding else "holds nothing")
    if command.ready_round and max(command.ready_round, state.round) != max(old.ready_round, state.round):
        kaiju = replace(kaiju, ready_round=command.ready_round)
        changes.append(f"can fire from round {kaiju.ready_round}")
    if command.counter is not None and command.counter != old.counter:
        kaiju = replace(kaiju, counter=command.counter)
        changes.append(f"has its Burrowing & Flying counter at {kaiju.counter}")
    if command.has_acted is not None and command.has_acted != old.has_acted:
        kaiju = replace(kaiju, has_acted=command.has_acted)
        changes.append("has acted" if kaiju.has_acted else "has yet to act")
        state = replace(state, acting=None) if turn.under_way(state, kaiju) else state
    _require_change(changes)
    _log(step, f"{kaiju.name} {listed(changes)}", None, command.note)
    return state.with_figure(kaiju)


def set_card(state: State, command: SetCard, step: Step) -> State:
    turn.require_begun(state)
    old = state.figure(command.figure)
    _require_change(command.card != old.card)
    figure = replace(old, card=command.card)
    most = state.hits_to_ko(figure)
    _log(step, f"{figure.name} has a new card, with a KO at {counted(most, 'hit')}", "BK-R3")
    return rewritten(state, replace(figure, wounds=min(old.wounds, most)), step)


def rampage(state: State, command: Rampage, step: Step) -> State:
    team = state.team_named(command.team)
    _require_change(command.count != team.rampage)
    _log(step, f"{team.name}’s Rampage goes from {team.rampage} to {command.count}", "BK-R18", command.note)
    return state.with_team(replace(team, rampage=command.count))


def set_vehicle(state: State, command: SetVehicle, step: Step) -> State:
    if command.to == "destroyed":
        require_on_board(state, "vehicle")
        _log(step, "a vehicle is destroyed", "BK-R20")
        return replace(state, vehicles_destroyed=state.vehicles_destroyed + 1)
    _require_change(state.vehicles_destroyed)
    _log(step, "a vehicle is back on the board", "BK-R20")
    return replace(state, vehicles_destroyed=state.vehicles_destroyed - 1)


def _against_reveal(state: State, command: Reveal) -> Iterator[Objection]:
    turn.require_play(state)
    team = state.team_named(command.team)
    if team.name != state.team:
        yield Objection("wrong_team", "BK-R21", "An assist card is shown on its owner’s turn.")
    if team.assist_card:
        yield Objection("no_card", "BK-6", f"{team.name} has already shown {team.assist_card}.")


def reveal(state: State, command: Reveal, step: Step) -> State:
    step.log(f"{command.team} shows an assist card: {command.name}.", "BK-R21")
    step.chore("Do what the card says, by hand.", "BK-R21")
    state = state.with_team(replace(state.team_named(command.team), assist_card=command.name))
    if command.hits_to_ko is None:
        return state
    if len(state.figures) >= MAX_FIGURES:
        raise Refusal("too_many", f"A game holds at most {MAX_FIGURES} figures.")
    number = 1 + sum(figure.is_assist for figure in state.figures.values())
    card = Card(name=command.name, hits_to_ko=command.hits_to_ko)
    return state.with_figure(Figure(f"assist-{number}", command.team, card, is_assist=True))


def correct_turn(state: State, command: CorrectTurn, step: Step) -> State:
    """In another round every kaiju has yet to act, and so have those of a team that gets its turn back."""
    turn.require_play(state)
    team = state.team_named(command.team).name
    if team not in state.teams_left:
        raise Refusal("knocked_out", f"{team} has no kaiju left.")
    _require_change((command.round, team) != (state.round, state.team))
    _log(step, f"it is {team}’s turn, in round {command.round}", "BK-10")
    if command.round != state.round:
        state = turn.new_round(state, command.round, step)
    for kaiju in () if state.waiting(team) else state.standing(team):
        state = state.with_figure(replace(kaiju, has_acted=False))
    return replace(state, team=team, acting=None)


def concede(state: State, command: Concede, step: Step) -> State:
    turn.require_play(state)
    team = state.team_named(command.team).name
    _require_change(state.standing(team))
    step.log(f"{team} gives up.", "BK-R5")
    for figure in state.figures_of(team):
        state = wounded(state, figure.id, state.hits_to_ko(figure), step)
    return state


RULES: Rules[State] = {
    Reveal: Rule(reveal, _against_reveal),
    Wound: Rule(wound),
    Correct: Rule(correct),
    SetCard: Rule(set_card),
    Rampage: Rule(rampage),
    SetVehicle: Rule(set_vehicle),
    CorrectTurn: Rule(correct_turn),
    Concede: Rule(concede),
}
