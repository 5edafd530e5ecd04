"""The "Put the models back" page, which lists how to make the real table match the stored game."""

from flask import Blueprint, render_template, request

from assistant.games.ogre.put_back_list import miniatures_on_table, ruins_of, table_changes, tapes_to
from assistant.web.context import service

blueprint = Blueprint("ogre_put_back", __name__)


@blueprint.get("/games/<game_id>/put-back")
def page(game_id: str) -> str:
    """Shows what to change on the table, either since step `since` or since before an undo.

    After an undo, the table is assumed to show the furthest step that redo can reach.
    """
    snapshot = service().open(game_id)
    since = request.args.get("since", type=int)
    shows_changes = since is not None or (snapshot.can_redo and "all" not in request.args)
    step = snapshot.tip if since is None else since
    table = service().state_at(game_id, step) if shows_changes else None
    everyone, ruins = miniatures_on_table(snapshot.state), ruins_of(snapshot.state)
    shown, ruined = (miniatures_on_table(table), ruins_of(table)) if table else ({}, {})
    return render_template(
        "ogre/put_back.html",
        game=snapshot,
        state=snapshot.state,
        table=table,
        list_name=f"since {since}" if since is not None else f"undone {snapshot.undone_id}",
        steps_on=step - snapshot.last.number,
        layout=table_changes(snapshot.state, table),
        everyone=everyone,
        ruins=ruins,
        to_take_off=[each for key, each in shown.items() if each.at and key not in everyone],
        to_rebuild=[table.ground.outlines[thing] for thing in ruined if table and thing not in ruins],
        tapes_to=tapes_to,
    )
