"""GZ-34: the monster editor."""

from itertools import groupby

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from assistant.engine.objections import Refusal
from assistant.games.ogre.file_kinds import MONSTERS, read_monster
from assistant.games.ogre.rules.combat.attack import monster_column
from assistant.games.ogre.rules.rulebook.differences import rules_as_dict
from assistant.games.ogre.rules.rulebook.figures import MonsterKind, standard_rulebook
from assistant.games.ogre.rules.rulebook.settings import PUBLISHED_MONSTER
from assistant.games.ogre.ui.library.change_text import MONSTER
from assistant.games.ogre.ui.library.figure_form import FigureForm, sent_form
from assistant.storage.library.library import NoSuchLibraryItem
from assistant.web.context import service
from assistant.web.library.page import redirect_after_save
from assistant.web.library.save_conflicts import EditConflict, form_base_version, save_form

blueprint = Blueprint("monsters", __name__)

_PLACE = ("monsters", "own")


def _opened(monster_id: str) -> MonsterKind:
    """A shipped monster opens as a copy, and so does any other when it is named by `from`."""
    if opened := form_base_version(MonsterKind, MONSTERS):
        return opened
    source = request.args.get("from", PUBLISHED_MONSTER) if monster_id == "new" else monster_id
    species = service().library.get(MONSTERS, source, MonsterKind)
    if species is None:
        raise NoSuchLibraryItem
    return species if _is_own(monster_id) else species.model_copy(update={"name": f"My {species.name}"[:80]})


def _form(opened: MonsterKind) -> FigureForm:
    figures = rules_as_dict(standard_rulebook()) | {"monsters": {"own": opened.model_dump(mode="json")}}
    return FigureForm(figures, figures, sent_form(), _PLACE)


def _is_own(monster_id: str) -> bool:
    return monster_id != "new" and not service().library.is_shipped(MONSTERS, monster_id)


def _species(form: FigureForm) -> MonsterKind | None:
    try:
        return read_monster(form.entered(_PLACE))
    except ValidationError as error:
        form.blame(error, MonsterKind, _PLACE)
        return None


@blueprint.route("/monsters/<monster_id>", methods=["GET", "POST"])
def page(monster_id: str) -> ResponseReturnValue:
    opened, clash = _opened(monster_id), None
    form = _form(opened)
    species = _species(form)
    if request.method == "POST" and species:
        if "forecast" in request.form:
            return redirect(url_for("ogre_forecast.ask", guest=species.model_dump_json()), 303)
        try:
            return redirect_after_save(
                MONSTERS, save_form(MONSTERS, monster_id, opened, species, MONSTER, read_monster)
            )
        except EditConflict as found:
            clash = found
        except Refusal as refusal:
            form.other_faults.append(refusal.message)
    html = render_template(
        "ogre/monster_editor.html",
        monster_id=monster_id,
        opened=opened,
        clash=clash,
        is_own=_is_own(monster_id),
        monsters=service().library.all(MONSTERS, MonsterKind),
        **_sheet(form, species),
    )
    return html, 422 if request.method == "POST" else 200


@blueprint.post("/monsters/<monster_id>/sheet")
def sheet(monster_id: str) -> str:
    """What the figures so far come to."""
    form = _form(_opened(monster_id))
    return render_template("ogre/monster_sheet.html", **_sheet(form, _species(form)))


def _sheet(form: FigureForm, species: MonsterKind | None) -> dict[str, object]:
    if species is None:
        return {"form": form, "species": None}
    bodies = groupby(range(species.body, 0, -1), species.move_at)
    return {
        "form": form,
        "species": species,
        "track": [(move, list(group)) for move, group in bodies],
        "hits": _faces_that_hit(species, 1),
        "massed_hits": _faces_that_hit(species, max(1, species.massed_strength)),
    }


def _faces_that_hit(species: MonsterKind, strength: int) -> str:
    results = monster_column(standard_rulebook(), species, strength, "clear").results
    return ", ".join(str(face) for face, result in enumerate(results, start=1) if result != "NE") or "no roll"
