"""The "Put the models back" page, which lists how to make the real table match the stored game."""

from collections.abc import Iterable

from flask import Blueprint, render_template, request

from assistant.engine.text import capitalized
from assistant.games.ogre.put_back_list import (
    Miniature,
    miniatures_on_table,
    ruins_of,
    table_changes,
    tapes_to,
)
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.tally.words import names_of
from assistant.web.context import service

blueprint = Blueprint("ogre_put_back", __name__)


def _counted_by_kind(state: State, miniatures: Iterable[Miniature]) -> list[Miniature]:
    """Makes one entry of like units, such as "8 heavy tanks", unless the game is tracked on the map."""
    if state.tracking == "map":
        return list(miniatures)
    groups: dict[tuple[object, tuple[str, ...]], list[Miniature]] = {}
    for each in miniatures:
        model = each.model
        if isinstance(model, Unit) and not (state.is_giant(model) or state.is_train(model.id)):
            # An infantry group's first remark is its squads, which the count replaces.
            remarks = each.remarks[state.kind(model).is_infantry :]
            groups.setdefault(((model.side, model.kind), remarks), []).append(each)
        else:
            groups[model.id, each.remarks] = [each]
    return [
        Miniature(
            like[0].model, capitalized(names_of(state, (each.model.id for each in like))), None, remarks
        )
        for (_, remarks), like in groups.items()
    ]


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
    layout = table_changes(snapshot.state, table)
    return render_template(
        "ogre/put_back.html",
        game=snapshot,
        state=snapshot.state,
        table=table,
        list_name=f"since {since}" if since is not None else f"undone {snapshot.undone_id}",
        steps_on=step - snapshot.last.number,
        layout=layout,
        to_put=_counted_by_kind(snapshot.state, layout.put),
        everyone=everyone,
        ruins=ruins,
        to_take_off=[each for key, each in shown.items() if each.at and key not in everyone],
        to_rebuild=[table.ground.outlines[thing] for thing in ruined if table and thing not in ruins],
        tapes_to=tapes_to,
    )
