"""The house rules page: for a named set, and for a game in progress."""

import hashlib
import secrets
from collections.abc import Mapping
from typing import Any

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from assistant.engine.objections import Refusal
from assistant.files.library import NoSuchThing
from assistant.games.ogre.file_kinds import RULE_SETS, RuleSet
from assistant.games.ogre.house_rules import standard_figures
from assistant.games.ogre.rule_changes import differences, figures_of
from assistant.games.ogre.rulebook import Rulebook, standard_rulebook
from assistant.games.ogre.state import State
from assistant.table import Snapshot, Stale, Submission, refusing_faults
from assistant.web.context import tables
from assistant.web.library import saved
from assistant.web.ogre.figure_form import FigureForm, sent_form
from assistant.web.sending import request_id

blueprint = Blueprint("house_rules", __name__)


@blueprint.route("/house-rules/<set_id>", methods=["GET", "POST"])
def named_set(set_id: str) -> ResponseReturnValue:
    """A new set starts from the standard rules, or `from` another."""
    source = request.args.get("from") if set_id == "new" else set_id
    kept = _kept(source) if source else None
    standard = standard_rulebook()
    form = FigureForm(figures_of(kept.rulebook if kept else standard), figures_of(standard), sent_form())
    name = request.form.get("name", kept.name if kept and set_id != "new" else "")
    if request.method == "POST" and (rules := _rulebook(form)):
        try:
            return saved(RULE_SETS, _keep(name, rules, set_id))
        except Refusal as refusal:
            form.other_faults.append(refusal.message)
    return _page(form, name=name, game=None)


def of_a_game(game_id: str) -> ResponseReturnValue:
    snapshot = tables().open(game_id)
    state = _state(snapshot)
    form = FigureForm(figures_of(state.rules), standard_figures(state), sent_form())
    if request.method == "POST":
        try:
            if done := _answer(snapshot, form):
                return done
        except (Refusal, Stale) as refusal:
            form.other_faults.append(str(refusal))
    return _page(
        form,
        name=request.form.get("name", ""),
        game=snapshot,
        sets=tables().library.all(RULE_SETS, RuleSet),
        seen=_digest(state.rules),
        request_id=secrets.token_hex(12),
    )


def _answer(snapshot: Snapshot, form: FigureForm) -> ResponseReturnValue | None:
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
        only_shipped = Rulebook.model_validate(figures_of(rules) | {"monsters": shipped})
        return saved(RULE_SETS, _keep(request.form.get("name", ""), only_shipped, None))
    if rules != current and request.form.get("seen", _digest(current)) != _digest(current):
        raise Refusal(
            "stale",
            "The rules were changed while this page was open. Change them again to put what is shown here "
            "in their place, or open the page afresh to see them.",
        )
    return _submit(snapshot, {"changes": differences(current, rules)})


def _submit(snapshot: Snapshot, fields: Mapping[str, Any]) -> ResponseReturnValue:
    """Moves and shots since the page was opened do not matter, so the latest revision is used."""
    with refusing_faults("bad_request"):
        submission = Submission(
            request_id=request_id(),
            revision=snapshot.revision,
            command={"type": "set_rules", **fields},
        )
    tables().submit(snapshot.id, submission)
    return redirect(f"/games/{snapshot.id}", 303)


def _state(snapshot: Snapshot) -> State:
    state: State = snapshot.state
    return state


def _kept(set_id: str) -> RuleSet:
    kept = tables().library.get(RULE_SETS, set_id, RuleSet)
    if kept is None:
        raise NoSuchThing
    return kept


def _keep(name: str, rules: Rulebook, set_id: str | None) -> str:
    if not name.strip():
        raise Refusal("bad_name", "Give the rule set a name.")
    with refusing_faults("bad_name"):
        kept = RuleSet(name=name, rulebook=rules)
    return tables().library.save(RULE_SETS, kept, kept.name, set_id)


def _rulebook(form: FigureForm) -> Rulebook | None:
    try:
        return Rulebook.model_validate(form.entered())
    except ValidationError as error:
        form.blame(error)
        return None


def _digest(rules: Rulebook) -> str:
    return hashlib.sha256(rules.packed).hexdigest()


def _page(form: FigureForm, **context: Any) -> ResponseReturnValue:
    return render_template("ogre/house_rules.html", form=form, **context), 422 if form.faults else 200
