"""The page of things to print, for a game or for a scenario, and their PDFs."""

from flask import Blueprint, Response, abort, render_template, request

from assistant.engine.objections import Refusal
from assistant.games.ogre.printing.catalogue import (
    PRINTABLES,
    PrintJob,
    pdf_of_new_game,
    prepare_job,
    render_pdf,
)
from assistant.games.ogre.ui.library.routes import ogre_scenario, ogre_scenarios
from assistant.games.ogre.ui.new_game.scenario_monsters import with_default_monsters
from assistant.games.ogre.ui.printing.download import pdf_response
from assistant.pdf.paper_size import SIZES, PrintSettings, Size
from assistant.web.context import service
from assistant.web.units import unit

blueprint = Blueprint("ogre_printing", __name__)

_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO")


def paper() -> PrintSettings:
    """Picks the paper size: the one asked for, else this device's last, else its country's usual one."""
    country = (request.accept_languages.best or "en-US").replace("_", "-").rpartition("-")[2]
    usual: Size = "letter" if country in _LETTER_COUNTRIES else "a4"
    sizes = {str(size): size for size in SIZES}
    asked = request.args.get("paper")
    if asked is not None and asked not in sizes:
        raise Refusal("bad_paper", f"There is no paper “{asked[:40]}”. Choose letter or a4.")
    return PrintSettings(sizes.get(asked or request.cookies.get("kaiju_paper", ""), usual), unit())


@blueprint.get("/print")
def page() -> str:
    things = {what: thing for what, thing in PRINTABLES.items() if not thing.gather}
    return render_template(
        "ogre/printing/page.html", game=None, things=things, paper=paper(), scenarios=ogre_scenarios()
    )


@blueprint.get("/games/<game_id>/print")
def game_page(game_id: str) -> str:
    return render_template(
        "ogre/printing/page.html", game=service().open(game_id), things=PRINTABLES, paper=paper()
    )


@blueprint.get("/print/<what>.pdf")
def pdf(what: str) -> Response:
    if what not in PRINTABLES or PRINTABLES[what].gather:
        abort(404)
    scenario = with_default_monsters(ogre_scenario(request.args.get("scenario", "tokyo")))
    arguments = (what, scenario, paper(), "blank" in request.args)
    key = (what, scenario.packed, *arguments[2:])
    return pdf_response(key, _name(scenario.title, what), "/print", pdf_of_new_game, lambda: arguments)


@blueprint.get("/games/<game_id>/print/<what>.pdf")
def game_pdf(game_id: str, what: str) -> Response:
    if what not in PRINTABLES:
        abort(404)
    game = service().open(game_id)
    job = PrintJob(game.name, game.state, paper(), "blank" in request.args)
    return pdf_response(
        (what, game.id, game.revision, game.name, job.paper, job.is_blank),
        _name(game.name, what),
        f"/games/{game.id}/print",
        render_pdf,
        lambda: (what, prepare_job(what, service(), game.id, job)),
    )


def _name(owner: str, what: str) -> str:
    return f"{owner}: {PRINTABLES[what].title}{', blank' * ('blank' in request.args)}"
