"""The house rules page: for a named set, and for a game in progress."""

import secrets
from collections.abc import Mapping
from typing import Any

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from assistant.engine.objections import Refusal
from assistant.games.ogre.file_kinds import RULE_SETS, RuleSet
from assistant.games.ogre.rules.rulebook.differences import differences, rules_as_dict
from assistant.games.ogre.rules.rulebook.figures import Rulebook, standard_rulebook
from assistant.games.ogre.rules.rulebook.house_rules import standard_rules_data
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.library.change_text import RULE_SET, RULEBOOK
from assistant.games.ogre.ui.library.figure_form import FigureForm, sent_form
from assistant.session import Snapshot, StaleRevision, Submission, refuse_if_invalid
from assistant.storage.library.library import NoSuchLibraryItem
from assistant.web.context import service
from assistant.web.form_retries import request_id
from assistant.web.library.page import redirect_after_save
from assistant.web.library.save_conflicts import EditConflict, form_base_version, merge_edits, save_form

blueprint = Blueprint("house_rules", __name__)


@blueprint.route("/house-rules/<set_id>", methods=["GET", "POST"])
def named_set(set_id: str) -> ResponseReturnValue:
    """A new set starts from the standard rules, or `from` another."""
    source = request.args.get("from") if set_id == "new" else set_id
    standard = RuleSet(name="Standard", rulebook=standard_rulebook())
    opened, clash = form_base_version(RuleSet, RULE_SETS) or (_kept(source) if source else standard), None
    form = FigureForm(rules_as_dict(opened.rulebook), rules_as_dict(standard.rulebook), sent_form())
    name = request.form.get("name", opened.name if set_id != "new" else "")
    if request.method == "POST" and (rules := _rulebook(form)):
        try:
            return redirect_after_save(
                RULE_SETS, save_form(RULE_SETS, set_id, opened, _named(name, rules), RULE_SET)
            )
        except EditConflict as found:
            clash = found
        except Refusal as refusal:
            form.other_faults.append(refusal.message)
    return _page(form, clash, name=name, game=None, opened=opened)


def of_a_game(game_id: str) -> ResponseReturnValue:
    snapshot = service().open(game_id)
    state = _state(snapshot)
    opened, clash = form_base_version(Rulebook, RULE_SETS) or state.rules, None
    form = FigureForm(rules_as_dict(opened), standard_rules_data(state), sent_form())
    if request.method == "POST":
        try:
            if done := _answer(snapshot, form, opened):
                return done
        except EditConflict as found:
            clash = found
        except (Refusal, StaleRevision) as refusal:
            form.other_faults.append(str(refusal))
    return _page(
        form,
        clash,
        name=request.form.get("name", ""),
        game=snapshot,
        sets=service().library.all(RULE_SETS, RuleSet),
        opened=opened,
        request_id=secrets.token_hex(12),
    )


def _answer(snapshot: Snapshot, form: FigureForm, opened: Rulebook) -> ResponseReturnValue | None:
    """None if the form has faults."""
    current = _state(snapshot).rules
    if "adopt" in request.form:
        kept = _kept(request.form["adopt"]) if request.form["adopt"] else None
        changes = differences(standard_rulebook(), kept.rulebook) if kept else {}
        return _submit(snapshot, {"from_standard": True, "changes": changes, "name": kept and kept.name})
    rules = _rulebook(form)
    if rules is None:
        return None
    if "keep" in request.form:
        shipped = {key: rules.monsters[key] for key in standard_rulebook().monsters if key in rules.monsters}
        only_shipped = Rulebook.model_validate(rules_as_dict(rules) | {"monsters": shipped})
        kept = _named(request.form.get("name", ""), only_shipped)
        return redirect_after_save(RULE_SETS, service().library.save(RULE_SETS, kept, kept.name))
    rules = merge_edits(opened, rules, current, request.form.get("choice", ""), RULEBOOK)
    if rules == current != opened:
        return redirect(f"/games/{snapshot.id}", 303)
    return _submit(snapshot, {"changes": differences(current, rules)})


def _submit(snapshot: Snapshot, fields: Mapping[str, Any]) -> ResponseReturnValue:
    """Moves and shots since the page was opened do not matter, so the latest revision is used."""
    with refuse_if_invalid("bad_request"):
        submission = Submission(
            request_id=request_id(),
            revision=snapshot.revision,
            command={"type": "set_rules", **fields},
        )
    service().submit(snapshot.id, submission)
    return redirect(f"/games/{snapshot.id}", 303)


def _state(snapshot: Snapshot) -> State:
    state: State = snapshot.state
    return state


def _kept(set_id: str) -> RuleSet:
    kept = service().library.get(RULE_SETS, set_id, RuleSet)
    if kept is None:
        raise NoSuchLibraryItem
    return kept


def _named(name: str, rules: Rulebook) -> RuleSet:
    if not name.strip():
        raise Refusal("bad_name", "Give the rule set a name.")
    with refuse_if_invalid("bad_name"):
        return RuleSet(name=name, rulebook=rules)


def _rulebook(form: FigureForm) -> Rulebook | None:
    try:
        return Rulebook.model_validate(form.entered())
    except ValidationError as error:
        form.blame(error)
        return None


def _page(form: FigureForm, clash: EditConflict | None, **context: Any) -> ResponseReturnValue:
    html = render_template("ogre/house_rules.html", form=form, clash=clash, **context)
    return html, 422 if form.faults or clash else 200
