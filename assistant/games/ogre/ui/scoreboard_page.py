"""Serves the scoreboard, a page for a second screen that follows a game and changes nothing."""

from dataclasses import dataclass

from flask import Blueprint, render_template

from assistant.games.ogre.pictures import picture_of_kind
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.turn import phase_name
from assistant.games.ogre.rules.victory import verdict
from assistant.games.ogre.ui.play import log_summary
from assistant.games.ogre.ui.play.record_sheets import giants_of, sheet_of
from assistant.web.context import service

blueprint = Blueprint("ogre_scoreboard", __name__)


@dataclass(frozen=True, slots=True)
class KindInPlay:
    """How many of a kind a side has in play, and how many of those are disabled. Infantry count in squads."""

    name: str
    picture: str
    count: int
    disabled: int


def force_of(state: State, side: str) -> list[KindInPlay]:
    """Counts a side's units by kind. Ogres are left out, as each has its own sheet."""
    units = [unit for unit in state.units.values() if unit.side == side and not state.is_giant(unit)]
    force = []
    for kind in dict.fromkeys(unit.kind for unit in units):
        in_play = [unit for unit in units if unit.kind == kind and unit.is_active]
        count, disabled = sum(unit.squads for unit in in_play), sum(unit.is_disabled for unit in in_play)
        force.append(
            KindInPlay(state.rules.units[kind].name, picture_of_kind(state.rules, kind), count, disabled)
        )
    return force


@blueprint.get("/games/<game_id>/scoreboard")
def page(game_id: str) -> str:
    snapshot = service().open(game_id)
    state: State = snapshot.state
    result = verdict.verdict_of(state)
    return render_template(
        "ogre/scoreboard.html",
        game=snapshot,
        state=state,
        phase=phase_name(state),
        sheets=[sheet_of(state, model) for model in giants_of(state)],
        forces=[(side, force) for side in state.scenario.sides if (force := force_of(state, side.id))],
        objectives=[each for each in result.objectives if each.objective.measure != "body"] if result else [],
        verdict=result.name if result and state.ending else None,
        last=log_summary.summarize(snapshot.last),
    )
