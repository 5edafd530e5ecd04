"""The page that says which miniatures to put where."""

from flask import Blueprint, render_template, request

from assistant.games.ogre.laying_out import layout_of, on_the_table, ruins_of, tapes_to
from assistant.web.context import tables

blueprint = Blueprint("ogre_put_back", __name__)


@blueprint.get("/games/<game_id>/put-back")
def page(game_id: str) -> str:
    """After an undo, the table is taken to show the furthest step that redo can reach."""
    snapshot = tables().open(game_id)
    shows_changes = snapshot.can_redo and "all" not in request.args
    table = tables().state_at(game_id, snapshot.tip) if shows_changes else None
    everyone, ruins = on_the_table(snapshot.state), ruins_of(snapshot.state)
    shown, ruined = (on_the_table(table), ruins_of(table)) if table else ({}, {})
    return render_template(
        "ogre/put_back.html",
        game=snapshot,
        state=snapshot.state,
        table=table,
        layout=layout_of(snapshot.state, table),
        everyone=everyone,
        ruins=ruins,
        to_take_off=[each for key, each in shown.items() if each.at and key not in everyone],
        to_rebuild=[table.ground.outlines[thing] for thing in ruined if table and thing not in ruins],
        tapes_to=tapes_to,
    )
