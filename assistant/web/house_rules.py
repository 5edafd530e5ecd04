"""The house rules of a game that has `Settings`: chosen when it is started, and changed in play."""

import secrets
from collections.abc import Callable
from typing import Any

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from assistant.engine.game import SCENARIOS
from assistant.engine.models import KeyPath
from assistant.engine.objections import Refusal
from assistant.engine.settings import Setting, Settings, SettingValue
from assistant.session import StaleRevision, Submission, refuse_if_invalid
from assistant.web.context import pages_of, service
from assistant.web.errors import status_of
from assistant.web.form_retries import request_id
from assistant.web.library.describe_changes import FieldLabel
from assistant.web.library.save_conflicts import EditConflict, form_base_version, merge_edits
from assistant.web.number_box import read_whole_number
from assistant.web.seats import seat_token


def form_values() -> MultiDict[str, str]:
    """A link may fill a form in, but what is then posted wins."""
    return request.form if request.method == "POST" else request.args


def rules_as_fields(rules: Settings) -> dict[str, Any]:
    """For a link that fills in the same house rules."""
    return {f"rules.{key}": str(choice) for key, choice in rules.model_dump(exclude_defaults=True).items()}


class RulesForm:
    """The field `rules.KEY` is a choice, and `was.KEY` is what the page showed when it was opened."""

    def __init__(self, kind: str, current: Settings | None = None, *, is_in_play: bool = False) -> None:
        views = pages_of(kind)
        self.kind, self.is_in_play = kind, is_in_play
        self.current = current or views.settings()
        self.settings, self.rule_texts = self.current.catalogue(), views.rule_texts()

    def was(self, setting: Setting) -> str:
        return request.form.get(f"was.{setting.key}", str(getattr(self.current, setting.key)))

    def typed(self, setting: Setting) -> str:
        return form_values().get(f"rules.{setting.key}", self.was(setting))

    def changes(self) -> dict[str, SettingValue]:
        """Only what was changed on the page, so that another device's changes stand. Raises Refusal."""
        return {each.key: self._read(each) for each in self.settings if self.typed(each) != self.was(each)}

    def _read(self, setting: Setting) -> SettingValue:
        typed, numbers = self.typed(setting).strip(), setting.numbers
        for choice in setting.choices:
            if str(choice) == typed:
                return choice
        if not numbers:
            raise Refusal("bad_request", f"{setting.ruling.label}: choose one of those listed.")
        return read_whole_number(typed, setting.ruling.label, numbers[0], numbers[-1])


def new_game_page(
    scenario_id: str, template: str = "set_up.html", setup: Callable[[], dict[str, Any]] = dict, **shown: Any
) -> ResponseReturnValue:
    """The page that starts a game. `setup` reads a game's own fields, and may raise Refusal."""
    scenario = service().scenario(scenario_id)
    form = RulesForm(scenario.game, getattr(scenario, "rules", None))
    context = {"form": form, "scenario": scenario, **shown}
    if request.method == "GET":
        return render_template(template, problem=None, **context)
    try:
        rules = {"rules": changes} if (changes := form.changes()) else {}
        name = request.form.get("name", "").strip() or None
        game = service().create(scenario_id, name, setup() | rules, request_id())
    except Refusal as refusal:
        return render_template(template, problem=refusal.message, **context), status_of(refusal)
    return redirect(f"/games/{game.id}", 303)


def change_rules_page(game_id: str) -> ResponseReturnValue:
    """Another device's changes since the page was opened stand, unless the player chooses otherwise."""
    snapshot = service().open(game_id, seat_token())
    current: Settings = snapshot.state.rules
    opened = form_base_version(type(current), SCENARIOS) or current
    form = RulesForm(snapshot.game.id, opened, is_in_play=True)
    context = {"form": form, "game": snapshot, "request_id": secrets.token_hex(12), "clash": None}
    if request.method == "GET":
        return render_template("house_rules.html", problem=None, **context)
    try:
        terms: dict[KeyPath, FieldLabel] = {
            (each.key,): FieldLabel(each.ruling.label) for each in form.settings
        }
        mine = opened.model_copy(update=form.changes())
        rules = merge_edits(opened, mine, current, request.form.get("choice", ""), lambda _: terms)
        if changes := {key: new for key, new in rules if new != getattr(current, key)}:
            with refuse_if_invalid("bad_request"):
                submission = Submission(
                    request_id=request_id(),
                    revision=snapshot.revision,
                    command={"type": "set_rules", "changes": changes},
                )
            service().submit(game_id, submission, token=seat_token())
    except EditConflict as clash:
        return render_template("house_rules.html", problem=None, **context | {"clash": clash}), 422
    except (Refusal, StaleRevision) as refusal:
        return render_template("house_rules.html", problem=str(refusal), **context), 422
    return redirect(f"/games/{game_id}", 303)
