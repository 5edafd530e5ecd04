"""Serves the battle report's page, for the whole game or for one turn."""

from dataclasses import dataclass
from functools import lru_cache

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from assistant.games.ogre.report import luck
from assistant.games.ogre.report.history import BattleRecord, load_record
from assistant.games.ogre.report.summary import build_report
from assistant.games.ogre.report.tracks import style_of, tracks_to_label
from assistant.games.ogre.rules.side_colours import side_colour
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.print_page import paper
from assistant.host import PENDING
from assistant.session import GameService
from assistant.web.context import service

blueprint = Blueprint("ogre_report", __name__)


@dataclass(frozen=True, slots=True)
class _ReportKey:
    game_id: str
    revision: int


@lru_cache(maxsize=2)
def _cached_record(source: GameService, game_id: str, revision: int) -> BattleRecord:
    """Loads a game's record and caches it, so that stepping through the turns reads the log only once."""
    service().host.workers.drop(
        lambda key: isinstance(key, _ReportKey) and key.game_id == game_id and key.revision < revision
    )
    return load_record(source, game_id)


@blueprint.get("/games/<game_id>/report")
def page(game_id: str) -> ResponseReturnValue:
    """Shows the battle report, or replies 202 while it is built. `turn` is limited to the turns played."""
    snapshot = service().open(game_id)
    if not isinstance(snapshot.state, State):
        abort(404)
    record = _cached_record(service(), game_id, snapshot.revision)
    report = service().host.workers.ask(_ReportKey(game_id, record.revision), build_report, record)
    if report is PENDING:
        return render_template("ogre/report/page.html", game=snapshot, paper=paper(), report=None), 202
    asked = request.args.get("turn", type=int)
    turn = None if asked is None else [turn for turn in report.turns if turn.number <= max(asked, 0)][-1]
    span = (turn or report.turns[-1]).span
    state = record.state(span.last)
    tracks = turn.tracks if turn else report.tracks
    label_spacing = max(state.bounds.width, state.bounds.height) / 22
    return render_template(
        "ogre/report/page.html",
        game=snapshot,
        paper=paper(),
        report=report,
        turn=turn,
        log=[line for line in record.events(span.first, span.last) if line.kind != "chore"],
        state=state,
        has_board=snapshot.state.tracking == "map" or bool(report.tracks),
        inks=[side_colour(snapshot.state, side.id) for side in snapshot.state.scenario.sides],
        tracks=tracks,
        milestones=[] if turn else tracks_to_label(state, tracks, label_spacing),
        style_of=style_of,
        luck_note=luck.NOTE,
    )
