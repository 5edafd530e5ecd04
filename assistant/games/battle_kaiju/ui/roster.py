"""The players' kaiju cards: their shelf in the library, and the page on which one is typed in."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from assistant.engine.formatting import counted
from assistant.engine.objections import Refusal
from assistant.games.battle_kaiju.rules.cards import ROSTER, Card
from assistant.storage.library.library import NoSuchLibraryItem
from assistant.storage.toml_files.validation_messages import explain_errors
from assistant.web.context import service
from assistant.web.game_pages import LibrarySection
from assistant.web.library.describe_changes import no_field_labels
from assistant.web.library.page import redirect_after_save
from assistant.web.library.save_conflicts import EditConflict, form_base_version, save_form

blueprint = Blueprint("kaiju", __name__)


def traits(card: Card) -> str:
    found = (
        card.hits_to_ko and counted(card.hits_to_ko, "hit"),
        card.range_attack and "range attack",
        card.flies and "flies",
        card.burrows and "burrows",
        card.special,
    )
    return " · ".join(str(trait) for trait in found if trait)


def about(card: Card) -> str:
    return " · ".join(filter(None, (traits(card), "our sample" * card.sample)))


SECTION = LibrarySection(ROSTER, "Battle Kaiju cards", about, "/kaiju", "New kaiju")


def _opened(card_id: str, is_own: bool) -> Card | None:
    """A sample opens as a copy, and so does any other card when it is named by `from`."""
    if opened := form_base_version(Card, ROSTER):
        return opened
    source = request.args.get("from") if card_id == "new" else card_id
    if source is None:
        return None
    card = service().library.get(ROSTER, source, Card)
    if card is None:
        raise NoSuchLibraryItem
    return card if is_own else card.model_copy(update={"name": f"My {card.name}"[:30], "sample": False})


@blueprint.route("/kaiju/<card_id>", methods=["GET", "POST"])
def page(card_id: str) -> ResponseReturnValue:
    """`set_up` holds the answers of the set-up page that led here, and Save goes back to it."""
    library = service().library
    is_own = card_id != "new" and not library.is_shipped(ROSTER, card_id)
    answers = request.args.get("set_up")
    set_up = url_for("routing.set_up", scenario_id="battle-kaiju")
    drafting = f"{set_up}?{urlencode(parse_qsl(answers))}" if answers else set_up
    opened = _opened(card_id, is_own)

    def shown(card: dict[str, Any], **more: Any) -> str:
        own = [card for card in library.all(ROSTER, Card).values() if not card.sample]
        context = {"card": card, "faults": {}, "clash": None, "problem": None} | more
        return render_template("battle_kaiju/card.html", is_own=is_own, own=own, opened=opened, **context)

    if request.method == "GET":
        return shown(dict(opened or {}))
    typed = {key: value for key, value in request.form.items() if key in Card.model_fields}
    if "draft" in request.form and not any(typed.values()):
        return redirect(drafting, 303)
    try:
        card = Card.model_validate(typed)
    except ValidationError as error:
        faults = {place[0]: cause for place, cause in explain_errors(error, Card)}
        return shown(typed, faults=faults), 422
    try:
        saved_id = save_form(ROSTER, card_id, opened, card, no_field_labels)
    except EditConflict as clash:
        return shown(typed, clash=clash), 422
    except Refusal as refusal:
        return shown(typed, problem=refusal.message), 422
    if "another" in request.form:
        return redirect(url_for(".page", card_id="new", set_up=answers), 303)
    return (
        redirect(drafting, 303)
        if answers or "draft" in request.form
        else redirect_after_save(ROSTER, saved_id)
    )
