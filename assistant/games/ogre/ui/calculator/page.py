"""The odds calculator's page, which needs no game. Its URL holds the question, so it can be shared."""

from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, abort, render_template, request, url_for

from assistant.engine.advice import Advice
from assistant.engine.objections import Refusal
from assistant.games.ogre.advice.breath import BreathQuestion
from assistant.games.ogre.advice.fire_plan import PlanQuestion
from assistant.games.ogre.advice.missile import MissileQuestion
from assistant.games.ogre.advice.ogre import OgreQuestion
from assistant.games.ogre.advice.overrun import OverrunQuestion
from assistant.games.ogre.advice.parse_question import quoted
from assistant.games.ogre.advice.question import OddsQuestion
from assistant.games.ogre.advice.volley import VolleyQuestion
from assistant.games.ogre.ui.calculator.follow_plan import next_questions
from assistant.games.ogre.ui.calculator.kind_cards import gun_cards, model_cards, target_cards
from assistant.games.ogre.ui.calculator.list_edits import TERRAINS, ListEditor, part_names
from assistant.games.ogre.ui.calculator.one_attack import AttackQuestion
from assistant.games.ogre.ui.calculator.question_form import SOURCE_FIELDS, QuestionForm, address
from assistant.games.ogre.ui.calculator.rules_source import RulesSource, find_source
from assistant.host import PENDING
from assistant.web.addresses import network_urls
from assistant.web.context import app_state

blueprint = Blueprint("ogre_calculator", __name__)


@dataclass(frozen=True, slots=True)
class Question:
    """One of the page's questions. Its `template` lays it out in two panes, which `panes` name."""

    model: type[OddsQuestion]
    name: str
    template: str
    panes: tuple[str, str] = ("Guns", "Target")


QUESTIONS = {
    "attack": Question(AttackQuestion, "One attack", "one_attack"),
    "volley": Question(VolleyQuestion, "One by one", "separate_attacks"),
    "plan": Question(PlanQuestion, "Best fire", "fire_plan"),
    "breath": Question(BreathQuestion, "Breath", "breath", ("Targets", "Monster")),
    "missile": Question(MissileQuestion, "Missile", "missile", ("Aim", "Nearby")),
    "overrun": Question(OverrunQuestion, "Overrun", "overrun", ("Attack", "Defence")),
    "ogre": Question(OgreQuestion, "At an Ogre", "fire_at_ogre", ("Guns", "Ogre")),
}
_KEPT_FROM_TAB_TO_TAB = ("guns", "monster", "body", "energy")


@dataclass(frozen=True, slots=True)
class CalculatorAnswer:
    """The calculator's result: advice, or an error message in `fault`. With neither, it is still running."""

    advice: Advice | None = None
    fault: str | None = None
    next_questions: dict[str, dict[str, str] | str] | None = None

    @property
    def is_pending(self) -> bool:
        return not (self.advice or self.fault)


def _answer(asked: QuestionForm, source: RulesSource) -> CalculatorAnswer:
    try:
        question = asked.question(rules := source.rules_with(asked.words))
        if isinstance(question, AttackQuestion):
            return CalculatorAnswer(question.advice(rules))
        advice = app_state().service.host.workers.ask(
            ("calculator", rules.packed, question), question.advice, rules
        )
    except Refusal as refusal:
        return CalculatorAnswer(fault=refusal.message)
    if advice is PENDING:
        return CalculatorAnswer()
    if isinstance(question, PlanQuestion):
        return CalculatorAnswer(advice, next_questions=next_questions(question, rules, advice))
    return CalculatorAnswer(advice)


def _tab_address(tab: str, asked: QuestionForm) -> str:
    kept = [name for name in _KEPT_FROM_TAB_TO_TAB if name in QUESTIONS[tab].model.model_fields] + [
        *SOURCE_FIELDS
    ]
    stated = asked.stated
    return address(url_for(".page", tab=tab), {name: stated[name] for name in kept if stated.get(name)})


def _origin_for_others() -> str:
    """Finds an address of this server that other devices can reach, which localhost is not."""
    if urlsplit(request.host_url).hostname in ("localhost", "127.0.0.1", "::1"):
        port = int(request.environ["SERVER_PORT"])
        if urls := network_urls(app_state().address, port, app_state().service.host):
            return urls[0]
    return request.host_url.rstrip("/")


def _context(tab: str) -> dict[str, Any]:
    if tab not in QUESTIONS:
        abort(404)
    source = find_source(request.args.get("game", ""), request.args.get("rules", ""))
    asked = QuestionForm(QUESTIONS[tab].model, request.args, source.monster_in_play)
    path = url_for(".page", tab=tab)
    here = address(path, asked.stated)
    return {
        "tab": tab,
        "questions": QUESTIONS,
        "tabs": {each: here if each == tab else _tab_address(each, asked) for each in QUESTIONS},
        "here": here,
        "shared": _origin_for_others() + here,
        "next_address": lambda change: address(path, asked.stated | change),
        "asked": asked,
        "unknown_fields": [quoted(name) for name in asked.unknown_fields[:5]],
        "source": source,
        "rules": source.rules,
        "listing": partial(ListEditor, asked, source=source),
        "gun_cards": partial(gun_cards, source.rules),
        "model_cards": partial(model_cards, source),
        "target_cards": partial(target_cards, source),
        "part_names": partial(part_names, source.rules),
        "terrains": TERRAINS,
        "answer": _answer(asked, source),
    }


@blueprint.get("/odds", defaults={"tab": "attack"})
@blueprint.get("/odds/<tab>")
def page(tab: str) -> str:
    return render_template("ogre/calculator/page.html", **_context(tab))


@blueprint.get("/odds/<tab>/regions")
def regions(tab: str) -> tuple[str, int]:
    """Renders the parts of the page that change. Status 202 tells the script to ask again for the answer."""
    context = _context(tab)
    status = 202 if context["answer"].is_pending else 200
    return render_template("ogre/calculator/regions.html", **context), status
