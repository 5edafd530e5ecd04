"""The house rules of a game that has `Settings`: chosen when it is started, and changed in play."""

import secrets
from collections.abc import Callable
from typing import Any

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from assistant.engine.game import SCENARIOS
from assistant.engine.models import Place
from assistant.engine.objections import Refusal
from assistant.engine.settings import Choice, Setting, Settings
from assistant.session import Stale, Submission, refusing_faults
from assistant.web.context import tables, views_of
from assistant.web.errors import status_of
from assistant.web.form_retries import request_id
from assistant.web.library.describe_changes import Term
from assistant.web.library.save_conflicts import Clash, opened_in_form, reconciled
from assistant.web.number_box import whole_number
from assistant.web.seats import seat_token


def filled_in() -> MultiDict[str, str]:
    """A link may fill a form in, but what is then posted wins."""
    return request.form if request.method == "POST" else request.args


def as_fields(rules: Settings) -> dict[str, Any]:
    """For a link that fills in the same house rules."""
    return {f"rules.{key}": str(choice) for key, choice in rules.model_dump(exclude_defaults=True).items()}


class RulesForm:
    """The field `rules.KEY` is a choice, and `was.KEY` is what the page showed when it was opened."""

    def __init__(self, kind: str, current: Settings | None = None, *, is_in_play: bool = False) -> None:
        views = views_of(kind)
        self.kind, self.is_in_play = kind, is_in_play
        self.current = current or views.settings()
        self.settings, self.rule_texts = self.current.catalogue(), views.rule_texts()

    def was(self, setting: Setting) -> str:
        return request.form.get(f"was.{setting.key}", str(getattr(self.current, setting.key)))

    def typed(self, setting: Setting) -> str:
        return filled_in().get(f"rules.{setting.key}", self.was(setting))

    def changes(self) -> dict[str, Choice]:
        """Only what was changed on the page, so that another device's changes stand. Raises Refusal."""
        return {each.key: self._read(each) for each in self.settings if self.typed(each) != self.was(each)}

    def _read(self, setting: Setting) -> Choice:
        typed, numbers = self.typed(setting).strip(), setting.numbers
        for choice in setting.choices:
            if str(choice) == typed:
                return choice
        if not numbers:
            raise Refusal("bad_request", f"{setting.ruling.label}: choose one of those listed.")
        return whole_number(typed, setting.ruling.label, numbers[0], numbers[-1])


def of_a_new_game(
    scenario_id: str, template: str = "set_up.html", setup: Callable[[], dict[str, Any]] = dict, **shown: Any
) -> ResponseReturnValue:
    """The page that starts a game. `setup` reads a game's own fields, and may raise Refusal."""
    scenario = tables().scenario(scenario_id)
    form = RulesForm(scenario.game, getattr(scenario, "rules", None))
    context = {"form": form, "scenario": scenario, **shown}
    if request.method == "GET":
        return render_template(template, problem=None, **context)
    try:
        rules = {"rules": changes} if (changes := form.changes()) else {}
        name = request.form.get("name", "").strip() or None
        game = tables().create(scenario_id, name, setup() | rules, request_id())
    except Refusal as refusal:
        return render_template(template, problem=refusal.message, **context), status_of(refusal)
    return redirect(f"/games/{game.id}", 303)


def of_a_game(game_id: str) -> ResponseReturnValue:
    """Another device's changes since the page was opened stand, unless the player chooses otherwise."""
    snapshot = tables().open(game_id, seat_token())
    current: Settings = snapshot.state.rules
    opened = opened_in_form(type(current), SCENARIOS) or current
    form = RulesForm(snapshot.game.id, opened, is_in_play=True)
    context = {"form": form, "game": snapshot, "request_id": secrets.token_hex(12), "clash": None}
    if request.method == "GET":
        return render_template("house_rules.html", problem=None, **context)
    try:
        terms: dict[Place, Term] = {(each.key,): Term(each.ruling.label) for each in form.settings}
        mine = opened.model_copy(update=form.changes())
        rules = reconciled(opened, mine, current, request.form.get("choice", ""), lambda _: terms)
        if changes := {key: new for key, new in rules if new != getattr(current, key)}:
            with refusing_faults("bad_request"):
                submission = Submission(
                    request_id=request_id(),
                    revision=snapshot.revision,
                    command={"type": "set_rules", "changes": changes},
                )
            tables().submit(game_id, submission, token=seat_token())
    except Clash as clash:
        return render_template("house_rules.html", problem=None, **context | {"clash": clash}), 422
    except (Refusal, Stale) as refusal:
        return render_template("house_rules.html", problem=str(refusal), **context), 422
    return redirect(f"/games/{game_id}", 303)
