"""The page that says which miniatures to put where."""

from flask import Blueprint, render_template, request

from assistant.games.ogre.ui.put_back_list import layout_of, on_the_table, ruins_of, tapes_to
from assistant.web.context import tables

blueprint = Blueprint("ogre_put_back", __name__)


@blueprint.get("/games/<game_id>/put-back")
def page(game_id: str) -> str:
    """After an undo, the table is taken to show the furthest step that redo can reach.

    After the tablet has played on, `since` is the step that it shows.
    """
    snapshot = tables().open(game_id)
    since = request.args.get("since", type=int)
    shows_changes = since is not None or (snapshot.can_redo and "all" not in request.args)
    step = snapshot.tip if since is None else since
    table = tables().state_at(game_id, step) if shows_changes else None
    everyone, ruins = on_the_table(snapshot.state), ruins_of(snapshot.state)
    shown, ruined = (on_the_table(table), ruins_of(table)) if table else ({}, {})
    return render_template(
        "ogre/put_back.html",
        game=snapshot,
        state=snapshot.state,
        table=table,
        list_name=f"since {since}" if since is not None else f"undone {snapshot.undone_id}",
        steps_on=step - snapshot.last.number,
        layout=layout_of(snapshot.state, table),
        everyone=everyone,
        ruins=ruins,
        to_take_off=[each for key, each in shown.items() if each.at and key not in everyone],
        to_rebuild=[table.ground.outlines[thing] for thing in ruined if table and thing not in ruins],
        tapes_to=tapes_to,
    )
