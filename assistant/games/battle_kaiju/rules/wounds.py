"""BK-19 to BK-21: hits and knock-outs."""

from dataclasses import replace

from assistant.engine.formatting import counted
from assistant.engine.steps import Step
from assistant.games.battle_kaiju.rules.state import Figure, State


def apply_hits(state: State, figure_id: str, hits: int, step: Step) -> State:
    """Applies hits to a figure. A negative number of hits heals it."""
    figure = state.figures[figure_id]
    most = state.hits_to_ko(figure)
    after = replace(figure, wounds=min(most, max(0, figure.wounds + hits)))
    if after.wounds < most:
        event, verb = ("damage", "is hit") if hits > 0 else ("heal", "heals")
        left = counted(most - after.wounds, "hit")
        step.effect(event, f"{figure.name} {verb}: {left} from a KO.", "BK-19", figure.id)
    return update_figure(state, after, step)


def update_figure(state: State, figure: Figure, step: Step) -> State:
    """Stores a figure's new wounds or card, and logs it if that knocks the figure out or brings it back."""
    was_out, is_out = state.is_out(state.figures[figure.id]), state.is_out(figure)
    state, rule = state.with_figure(figure), "BK-21" if figure.is_assist else "BK-20"
    if was_out and not is_out:
        step.chore(f"Put {figure.name} back on the board.", rule)
    if is_out and not was_out:
        step.effect("destroyed", f"{figure.name} is knocked out!", rule, figure.id)
        step.chore(f"Take {figure.name} off the board, and turn its card over.", rule)
        if figure.holding:
            step.effect("destroyed", f"The {figure.holding} that it held is destroyed.", "BK-R11")
            return destroy_held_object(state, figure.id)
    return state


def destroy_held_object(state: State, kaiju_id: str) -> State:
    kaiju = state.figures[kaiju_id]
    destroyed = state.vehicles_destroyed + (kaiju.holding == "vehicle")
    return replace(state.with_figure(replace(kaiju, holding=None)), vehicles_destroyed=destroyed)
