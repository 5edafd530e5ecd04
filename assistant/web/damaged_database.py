"""The pages that report a damaged database and restore its games."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from assistant.session import StorageFailure
from assistant.web.context import service

blueprint = Blueprint("damage", __name__)


@blueprint.get("/restore")
def offer() -> ResponseReturnValue:
    return _damage_page() if service().database.damage else redirect(url_for("home.home"), 303)


@blueprint.post("/restore")
def restore() -> ResponseReturnValue:
    try:
        recovery = service().recover()
    except StorageFailure as failure:
        return _damage_page(failure.message), 503
    if recovery is None:
        return redirect(url_for("home.home"), 303)
    return render_template("database_restored.html", recovery=recovery, games=service().games())


@blueprint.app_template_global()
def backup_problem() -> str | None:
    return service().backup_scheduler.problem


def _damage_page(problem: str | None = None) -> str:
    database = service().database
    return render_template(
        "damaged_database.html", database=database, backup=database.backup_to_restore(), problem=problem
    )
