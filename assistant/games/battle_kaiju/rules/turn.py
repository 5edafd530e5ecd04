"""BK-10 to BK-14: the order of play, and announcing, moving and passing."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.dice import Roll
from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.settings import SetRules
from assistant.engine.steps import Step
from assistant.games.battle_kaiju.rules import team_draft
from assistant.games.battle_kaiju.rules.codes import CANNOT, KNOCKED_OUT, WRONG_PHASE, WRONG_TEAM
from assistant.games.battle_kaiju.rules.state import Acting, Action, Figure, Gait, State

HAS_ACTED = ObjectionCode("has_acted", "The kaiju has already acted in this round.")
HAS_MOVED = ObjectionCode("has_moved", "The kaiju has already moved in this action.")
NOT_ANNOUNCED = ObjectionCode("not_announced", "The kaiju announced a different action before it moved.")
UNFINISHED = ObjectionCode("unfinished", "Another kaiju has not finished its action.")
GAME_OVER = RefusalCode("game_over", "The game has ended.")
NOT_A_KAIJU = RefusalCode("not_a_kaiju", "An assist card cannot act.")

ACTION_NAMES: dict[Action | None, str] = {
    "battle": "a battle",
    "melee": "a melee",
    "special": "its special ability",
    "range": "a range attack",
    "grab_throw": "a grab or throw",
    "demolish": "a demolition",
    None: "only a move",
}


def describe(state: State) -> str:
    if state.is_over:
        return f"{state.winner} is King of the Monsters!" if state.winner else "A draw: no kaiju is left."
    if state.phase == "play":
        return f"Round {state.round} · {state.team}"
    return f"Draft · {state.team}" if state.phase == "draft" else "Set up the board"


def require_begun(state: State) -> None:
    if state.phase != "play":
        raise WRONG_PHASE("The first round has not begun.")


def require_play(state: State) -> None:
    require_begun(state)
    if state.is_over:
        raise GAME_OVER("The game is over. To play on, undo, or heal a kaiju by hand.")


def require_figure(state: State, figure_id: str) -> Figure:
    require_play(state)
    figure = state.figure(figure_id)
    if state.is_out(figure):
        raise KNOCKED_OUT(f"{figure.name} is knocked out.")
    return figure


def require_kaiju(state: State, kaiju_id: str) -> Figure:
    kaiju = require_figure(state, kaiju_id)
    if kaiju.is_assist:
        raise NOT_A_KAIJU(f"{kaiju.name} is an assist card: apply what it does by hand.")
    return kaiju


def action_under_way(state: State, kaiju: Figure) -> Acting | None:
    return state.acting if state.acting and state.acting.kaiju == kaiju.id else None


def is_announced(state: State, kaiju: Figure, action: Action) -> bool:
    """BK-R8: says whether the kaiju announced this action before it moved. Until it moves, any will do."""
    acting = action_under_way(state, kaiju)
    if acting is None or not state.rules.binding_announcement:
        return True
    return acting.announced == action or (acting.announced == "battle" and action in ("melee", "special"))


def order_objections(state: State, kaiju: Figure) -> Iterator[Objection]:
    if action_under_way(state, kaiju):
        return
    if kaiju.team != state.team:
        yield WRONG_TEAM("BK-10", f"It is {state.team}’s turn.")
    if kaiju.has_acted:
        yield HAS_ACTED("BK-R7", f"{kaiju.name} has acted this round.")
    if state.acting:
        yield UNFINISHED("BK-R7", f"{state.figures[state.acting.kaiju].name} has not finished.")


def action_objections(
    state: State, kaiju: Figure, action: Action, *, is_throw: bool = False
) -> Iterator[Objection]:
    yield from order_objections(state, kaiju)
    if (acting := action_under_way(state, kaiju)) is None:
        return
    if acting.has_grabbed and not is_throw:
        yield HAS_ACTED("BK-14", f"{kaiju.name} has grabbed, so it may only throw.")
    elif not is_announced(state, kaiju, action):
        yield NOT_ANNOUNCED("BK-R8", f"{kaiju.name} announced {ACTION_NAMES[acting.announced]}.")


def begin_action(state: State, acting: Acting) -> State:
    return replace(state.with_figure(replace(state.figures[acting.kaiju], has_acted=True)), acting=acting)


def finish_action(state: State, kaiju_id: str, step: Step) -> State:
    kaiju = replace(state.figures[kaiju_id], has_acted=True)
    state = replace(state.with_figure(kaiju), acting=None)
    hands_over = state.rules.activation == "alternate" and kaiju.team == state.team
    return _hand_over(state, step) if hands_over and not state.is_over else state


def advance_turn(state: State, step: Step) -> State:
    """Passes the turn on if the team has nothing left to do. It runs at the end of every step."""
    if state.acting and (state.is_over or state.is_out(state.figures[state.acting.kaiju])):
        state = finish_action(state, state.acting.kaiju, step)
    if state.phase != "play" or state.is_over or state.acting or state.waiting(state.team):
        return state
    return _hand_over(state, step)


def _hand_over(state: State, step: Step) -> State:
    names = [team.name for team in state.teams]
    after = names.index(state.team) + 1
    if team := next((name for name in names[after:] + names[:after] if state.waiting(name)), None):
        return replace(state, team=team)
    return new_round(state, state.round + 1, step)


def new_round(state: State, number: int, step: Step) -> State:
    step.log("turn", f"Round {number} begins.", "BK-10")
    figures = {key: replace(figure, has_acted=False) for key, figure in state.figures.items()}
    for kaiju in figures.values():
        if state.round < kaiju.ready_round <= number and kaiju.card.range_attack and not state.is_out(kaiju):
            step.effect("reload", f"{kaiju.name} can fire again.", "BK-29", kaiju.id)
    return replace(state, phase="play", round=number, figures=figures, team=state.teams_left[0], acting=None)


class Move(FrozenModel):
    """Rolls one die for a kaiju's move. `then` announces `battle`, `melee`, `special`, `range`, `grab_throw`
    or `demolish`; with none, it only moves. `gait` is `walk`, `fly` or `burrow`.
    """

    type: Literal["move"] = "move"
    kaiju: Id
    then: Action | None = None
    gait: Gait = "walk"


def move_objections(state: State, command: Move) -> Iterator[Objection]:
    kaiju = require_kaiju(state, command.kaiju)
    yield from order_objections(state, kaiju)
    if action_under_way(state, kaiju):
        yield HAS_MOVED("BK-R9", f"{kaiju.name} moves only once, before its action.")
    if not {"walk": True, "fly": kaiju.card.flies, "burrow": kaiju.card.burrows}[command.gait]:
        yield CANNOT("BK-R19", f"{kaiju.name} cannot {command.gait}.")


@rule_for(Move, move_objections)
def move(state: State, command: Move, step: Step) -> State:
    kaiju = require_kaiju(state, command.kaiju)
    spaces = step.dice.roll(Roll("Spaces to move"))
    text = f"{kaiju.name} announces {ACTION_NAMES[command.then]}, and rolls {spaces} to move."
    step.log("move", text, "BK-13", kaiju.id)
    reach = f"{command.gait}s up to {counted(spaces, 'space')}"
    if command.gait == "walk":
        step.chore(f"{kaiju.name} {reach}, around kaiju and buildings.", "BK-R9")
    else:
        step.chore(f"{kaiju.name} {reach}, past anything, to a free space.", "BK-R19")
    if command.then is None and state.rules.binding_announcement:
        return finish_action(state, kaiju.id, step)
    return begin_action(state, Acting(kaiju.id, command.then))


class Pass(FrozenModel):
    """Makes a kaiju pass, or ends its action after a move or a grab."""

    type: Literal["pass"] = "pass"
    kaiju: Id


@rule_for(Pass, lambda state, command: order_objections(state, require_kaiju(state, command.kaiju)))
def pass_(state: State, command: Pass, step: Step) -> State:
    kaiju = require_kaiju(state, command.kaiju)
    if (acting := action_under_way(state, kaiju)) is None:
        step.log("pass", f"{kaiju.name} passes.", "BK-11", kaiju.id)
    elif acting.has_grabbed and kaiju.holding:
        step.log("pass", f"{kaiju.name} keeps hold of the {kaiju.holding}.", "BK-R11", kaiju.id)
    else:
        step.log("pass", f"{kaiju.name} does nothing more.", "BK-R8", kaiju.id)
    return finish_action(state, kaiju.id, step)


class NextPhase(FrozenModel):
    """Deals the rest of the draft, begins round 1, or passes whoever could still act in this turn."""

    type: Literal["next_phase"] = "next_phase"


@rule_for(NextPhase)
def next_phase(state: State, command: NextPhase, step: Step) -> State:
    if state.phase == "draft":
        return team_draft.pick_the_rest(state, step)
    if state.phase == "set_up":
        return new_round(state, 1, step)
    require_play(state)
    idle = [state.acting.kaiju] if state.acting else []
    idle += [kaiju.id for kaiju in state.waiting(state.team)]
    for kaiju_id in idle[: 1 if state.rules.activation == "alternate" else None]:
        state = pass_(state, Pass(kaiju=kaiju_id), step)
    return state


@rule_for(SetRules)
def set_rules(state: State, command: SetRules, step: Step) -> State:
    return replace(state, rules=state.rules.after(command, step))
