"""BK-19 to BK-21: hits and knock-outs."""

from dataclasses import replace

from assistant.engine.formatting import counted
from assistant.engine.steps import Step
from assistant.games.battle_kaiju.rules.state import Figure, State


def wounded(state: State, figure_id: str, hits: int, step: Step) -> State:
    """A negative number of hits heals."""
    figure = state.figures[figure_id]
    most = state.hits_to_ko(figure)
    after = replace(figure, wounds=min(most, max(0, figure.wounds + hits)))
    if after.wounds < most:
        news = "is hit" if hits > 0 else "heals"
        step.effect(
            "wounded", f"{figure.name} {news}: {counted(most - after.wounds, 'hit')} from a KO.", "BK-19"
        )
    return rewritten(state, after, step)


def rewritten(state: State, figure: Figure, step: Step) -> State:
    """With the figure's new wounds or card, which may knock it out or bring it back."""
    was_out, is_out = state.is_out(state.figures[figure.id]), state.is_out(figure)
    state, rule = state.with_figure(figure), "BK-21" if figure.is_assist else "BK-20"
    if was_out and not is_out:
        step.chore(f"Put {figure.name} back on the board.", rule)
    if is_out and not was_out:
        step.effect("rewritten", f"{figure.name} is knocked out!", rule)
        step.chore(f"Take {figure.name} off the board, and turn its card over.", rule)
        if figure.holding:
            step.effect("rewritten", f"The {figure.holding} that it held is destroyed.", "BK-R11")
            return emptied(state, figure.id)
    return state


def emptied(state: State, kaiju_id: str) -> State:
    """What the kaiju holds is destroyed."""
    kaiju = state.figures[kaiju_id]
    destroyed = state.vehicles_destroyed + (kaiju.holding == "vehicle")
    return replace(state.with_figure(replace(kaiju, holding=None)), vehicles_destroyed=destroyed)
