"""Objections that many commands share: the wrong moment, a disabled unit, unfinished business."""

from collections.abc import Iterable, Iterator

from assistant.engine.objections import Objection
from assistant.engine.words import listed
from assistant.games.ogre.state import Model, Phase, State, Unit

PHASE_NAMES: dict[Phase, str] = {
    "setup": "Set-up",
    "recovery": "Recovery",
    "move": "Move",
    "fire": "Fire",
    "second_move": "GEV move",
}
MOVING: tuple[Phase, ...] = ("move", "second_move")


def unfinished(state: State) -> Iterator[Objection]:
    if state.overrun:
        yield Objection("overrun_unfinished", "OG-20", "An overrun is still being fought.")
    if state.flight:
        yield Objection("missile_in_flight", "OG-26", "A cruise missile is still in flight.")


def to_acting(state: State, models: Iterable[Model], *phases: Phase) -> Iterator[Objection]:
    """OG-1, OG-5: models act in their own side's phase, and not while disabled."""
    models = list(models)
    if state.ending:
        yield Objection("game_over", "GZ-32", "The game is over.")
    elif late := [model for model in models if model.side != state.side or state.phase not in phases]:
        side = state.scenario.side(late[0].side).name
        yield Objection("wrong_phase", "OG-1", f"It is not the {PHASE_NAMES[phases[0]]} phase of {side}.")
    if disabled := [
        state.name(model.id) for model in models if isinstance(model, Unit) and model.is_disabled
    ]:
        yield Objection("disabled", "OG-5", f"Disabled: {listed(disabled)}.")
