"""The play screen: the page, the one route that answers every tap on it, and that for its advice."""

from typing import Any

from flask import Blueprint, render_template

from assistant.engine.preview import chance_of_effect
from assistant.engine.values import Value
from assistant.engine.words import counted, percent
from assistant.games.ogre.rule_text import rule_texts
from assistant.web.bodies import read_body
from assistant.web.context import tables
from assistant.web.ogre.draft import Draft
from assistant.web.ogre.gestures import Touch, respond
from assistant.web.ogre.pieces import figures, svg_path
from assistant.web.ogre.reply import Reply
from assistant.web.ogre.screen import Screen

blueprint = Blueprint("ogre_play", __name__)
blueprint.add_app_template_global(rule_texts)
for word_filter in (chance_of_effect, counted, figures, percent, svg_path):
    blueprint.add_app_template_filter(word_filter)


class Look(Value):
    revision: int
    draft: Draft = Draft()


def _context(reply: Reply, *, works_out_advice: bool = False) -> dict[str, Any]:
    screen = Screen(tables(), reply, works_out_advice=works_out_advice)
    return {"screen": screen, "state": screen.state, "draft": screen.draft, "task": screen.task}


def _kept_by_the_page(reply: Reply) -> dict[str, Any]:
    return {
        "revision": reply.snapshot.revision,
        "draft": reply.draft.model_dump(mode="json", exclude_defaults=True),
    }


def page(game_id: str) -> str:
    snapshot = tables().open(game_id)
    reply = Reply(snapshot, Draft().fitted_to(snapshot.state))
    return render_template("ogre/play.html", kept=_kept_by_the_page(reply), **_context(reply))


def touch(game_id: str) -> dict[str, Any]:
    reply = respond(tables(), game_id, read_body(Touch))
    return {**_kept_by_the_page(reply), "html": render_template("ogre/regions.html", **_context(reply))}


@blueprint.post("/games/<game_id>/advice")
def advice(game_id: str) -> dict[str, Any]:
    """Nothing is said about an old revision: the page is about to catch up."""
    snapshot, look = tables().open(game_id), read_body(Look)
    if look.revision != snapshot.revision:
        return {"html": ""}
    context = _context(Reply(snapshot, look.draft.fitted_to(snapshot.state)), works_out_advice=True)
    return {"html": render_template("ogre/advice_regions.html", **context)}
