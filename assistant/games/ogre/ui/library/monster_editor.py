"""The page on which players make their own monsters (GZ-34)."""

from itertools import groupby

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from assistant.engine.objections import Refusal
from assistant.games.ogre.file_kinds import MONSTERS, read_monster
from assistant.games.ogre.rules.combat.attack import monster_column
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict
from assistant.games.ogre.rules.rulebook.settings import PUBLISHED_MONSTER
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, standard_rulebook
from assistant.games.ogre.ui.library.field_labels import monster_labels
from assistant.games.ogre.ui.library.rulebook_form import RulebookForm
from assistant.web.context import service
from assistant.web.library.page import is_players_own, library_item, redirect_after_save
from assistant.web.library.save_conflicts import EditConflict, form_base_version, save_form

blueprint = Blueprint("ogre_monster_editor", __name__)


def _opened_monster(monster_id: str) -> MonsterKind:
    """Returns the monster to edit. A shipped one, or one that `from` names, opens as a copy."""
    if opened := form_base_version(MonsterKind, MONSTERS):
        return opened
    source = request.args.get("from", PUBLISHED_MONSTER) if monster_id == "new" else monster_id
    kind = library_item(MONSTERS, source, MonsterKind)
    if is_players_own(MONSTERS, monster_id):
        return kind
    return kind.model_copy(update={"name": f"My {kind.name}"[:80]})


def _read_form(opened: MonsterKind) -> tuple[RulebookForm, MonsterKind | None]:
    """Returns the form, and the monster in it unless it has faults."""
    rules = rules_as_dict(standard_rulebook()) | {"monsters": {"own": opened.model_dump(mode="json")}}
    form = RulebookForm(rules, rules, ("monsters", "own"))
    try:
        return form, read_monster(form.entered())
    except ValidationError as error:
        form.show_faults(error, MonsterKind)
        return form, None


@blueprint.route("/monsters/<monster_id>", methods=["GET", "POST"])
def page(monster_id: str) -> ResponseReturnValue:
    opened, clash = _opened_monster(monster_id), None
    form, species = _read_form(opened)
    if request.method == "POST" and species:
        if "forecast" in request.form:
            return redirect(url_for("ogre_forecast.ask", guest=species.model_dump_json()), 303)
        try:
            saved_id = save_form(MONSTERS, monster_id, opened, species, monster_labels, read_monster)
            return redirect_after_save(MONSTERS, saved_id)
        except EditConflict as conflict:
            clash = conflict
        except Refusal as refusal:
            form.other_faults.append(refusal.message)
    html = render_template(
        "ogre/library/monster_editor.html",
        monster_id=monster_id,
        opened=opened,
        clash=clash,
        is_own=is_players_own(MONSTERS, monster_id),
        monsters=service().library.all(MONSTERS, MonsterKind),
        **_sheet_context(form, species),
    )
    return html, 422 if request.method == "POST" else 200


@blueprint.post("/monsters/<monster_id>/sheet")
def sheet(monster_id: str) -> str:
    """Renders the summary of the monster as it is typed so far, for the page's script to show."""
    form, species = _read_form(_opened_monster(monster_id))
    return render_template("ogre/library/monster_summary.html", **_sheet_context(form, species))


def _sheet_context(form: RulebookForm, species: MonsterKind | None) -> dict[str, object]:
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
