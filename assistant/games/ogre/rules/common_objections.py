"""Objections that many commands share, such as the wrong phase or a disabled unit."""

from collections.abc import Iterable, Iterator

from assistant.engine.objections import Objection, ObjectionCode
from assistant.games.ogre.rules.codes import DISABLED, OVERRUN_UNFINISHED, TOO_FAR, WRONG_PHASE
from assistant.games.ogre.rules.ogre_status import current_move
from assistant.games.ogre.rules.state import Model, Monster, Phase, State, Unit
from assistant.games.ogre.rules.tally.words import names_of

GAME_OVER = ObjectionCode("game_over", "The game has ended.")
MISSILE_IN_FLIGHT = ObjectionCode("missile_in_flight", "A cruise missile is still in flight.")

PHASE_NAMES: dict[Phase, str] = {
    "setup": "Set-up",
    "recovery": "Recovery",
    "move": "Move",
    "fire": "Fire",
    "second_move": "GEV move",
}
MOVE_PHASES: tuple[Phase, ...] = ("move", "second_move")


def phase_move(state: State, model: Model) -> float:
    """OG-1, GZ-4: gives a model's Move in this phase. In the GEV phase that is its second move, if any."""
    is_second = state.phase == "second_move" and model.side == state.side
    if isinstance(model, Monster):
        return 0 if is_second else state.species(model).move_at(model.body)
    if model.rides or model.has_ridden:
        return 0
    return state.kind(model).second_move if is_second else current_move(state.rules, model)


def immobile_objections(state: State, models: Iterable[Model]) -> Iterator[Objection]:
    """Objects to each model that has no Move at all in this phase."""
    for model in models:
        if not phase_move(state, model):
            is_fixed = isinstance(model, Unit) and not state.kind(model).move
            rule, when = ("OG-13", "") if is_fixed else ("OG-1", " in this phase")
            if isinstance(model, Unit) and (model.rides or model.has_ridden):
                rule, when = "OG-10", " by itself in a turn in which it rides"
            elif isinstance(model, Unit) and state.kind(model).is_ogre and not model.treads:
                rule, when = "OG-15", " with no treads"
            yield TOO_FAR(rule, f"{state.name(model.id)} cannot move{when}.")


def unfinished_objections(state: State) -> Iterator[Objection]:
    """Objects while an overrun or a missile's flight is still to be finished."""
    if state.overrun:
        yield OVERRUN_UNFINISHED("OG-20", "An overrun is still being fought.")
    if state.flight:
        yield MISSILE_IN_FLIGHT("OG-26", "A cruise missile is still in flight.")


def acting_objections(state: State, models: Iterable[Model], *phases: Phase) -> Iterator[Objection]:
    """OG-1, OG-5: objects if the game is over, it is not the models' phase, or one of them is disabled."""
    models = list(models)
    if state.ending:
        yield GAME_OVER("GZ-32", "The game is over.")
    elif late := [model for model in models if model.side != state.side or state.phase not in phases]:
        side = state.scenario.side(late[0].side).name
        yield WRONG_PHASE("OG-1", f"That belongs in the {PHASE_NAMES[phases[0]]} phase for {side}.")
    if disabled := [each.id for each in models if isinstance(each, Unit) and each.is_disabled]:
        yield DISABLED("OG-5", f"Disabled: {names_of(state, disabled)}.")


def timing_objections(state: State, models: Iterable[Model], *phases: Phase) -> Iterator[Objection]:
    """Objects unless these models may act now, with no overrun or missile to finish first."""
    yield from acting_objections(state, models, *phases)
    yield from unfinished_objections(state)


def regrouping_objections(state: State, models: Iterable[Model]) -> Iterator[Objection]:
    """Objects to infantry splitting, merging or mounting outside set-up and their own Move phase."""
    if state.phase != "setup":
        yield from acting_objections(state, models, "move")
    yield from unfinished_objections(state)
