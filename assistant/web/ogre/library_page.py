"""The library page: the players' own things, to export, import, delete and restore."""

import io
from dataclasses import dataclass

from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from assistant.engine.game import SCENARIOS, Scenario
from assistant.engine.values import Value
from assistant.engine.words import counted
from assistant.files.faults import BadFile
from assistant.files.save_format import SUFFIX
from assistant.games.ogre.file_kinds import FORCES, MONSTERS, RULE_SETS, ForceList, RuleSet
from assistant.games.ogre.rule_changes import figures_of
from assistant.games.ogre.rulebook import MonsterKind, standard_rulebook
from assistant.games.ogre.settings import changes_between
from assistant.web.context import tables
from assistant.web.home import UPLOAD_LIMIT

blueprint = Blueprint("things", __name__)


@dataclass(frozen=True, slots=True)
class Section:
    """`editor` is the address under which one is made or changed."""

    folder: str
    title: str
    editor: str | None
    new: str


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    name: str
    about: str
    is_shipped: bool


SECTIONS = (
    Section(MONSTERS, "Monsters", "/monsters", "New monster"),
    Section(RULE_SETS, "House rules", "/house-rules", "New rule set"),
    Section(FORCES, "Forces", None, "Save a force while you choose forces for a game."),
    Section(SCENARIOS, "Tables", "/tables", "New table"),
)


def _card(folder: str, thing_id: str, thing: Value) -> Card:
    rules, name, about = standard_rulebook(), thing_id, ""
    if isinstance(thing, Scenario):
        name, about = thing.title, thing.summary
    elif isinstance(thing, MonsterKind):
        name = thing.name
        about = (
            f"Body {thing.body}, Move {thing.move_at(thing.body)}″, energy {thing.energy}, "
            f"breath {thing.breath_energy} at {thing.breath_range:g}″, stomp {thing.stomp}"
        )
    elif isinstance(thing, RuleSet):
        changes = changes_between(figures_of(rules), figures_of(thing.rulebook))
        name, about = thing.name, f"{counted(len(changes), 'change')} from the standard rules"
    elif isinstance(thing, ForceList):
        name = thing.name
        about = ", ".join(f"{number} × {rules.units[kind].name}" for kind, number in thing.force.items())
    return Card(thing_id, name, about, tables().library.is_shipped(folder, thing_id))


def _cards(folder: str) -> list[Card]:
    """The players' own first."""
    cards = [_card(folder, key, thing) for key, thing in tables().library.all(folder, Value).items()]
    return sorted(cards, key=lambda card: card.is_shipped)


@blueprint.get("/library")
def page() -> str:
    library = tables().library
    shelves = [
        (each, _cards(each.folder), library.shelf(each.folder).faulty(), library.deleted(each.folder))
        for each in SECTIONS
    ]
    return render_template("ogre/library.html", shelves=shelves)


@blueprint.get("/library/<folder>/<thing_id>/export")
def export(folder: str, thing_id: str) -> ResponseReturnValue:
    content = io.BytesIO(tables().library.export(folder, thing_id))
    return send_file(content, "application/toml", as_attachment=True, download_name=f"{thing_id}.toml")


@blueprint.post("/library/<folder>/<thing_id>/delete")
def delete(folder: str, thing_id: str) -> ResponseReturnValue:
    return redirect(url_for(".page", deleted=f"{folder}/{tables().library.delete(folder, thing_id)}"), 303)


@blueprint.post("/library/<folder>/<thing_id>/restore")
def restore(folder: str, thing_id: str) -> ResponseReturnValue:
    return saved(folder, tables().library.restore(folder, thing_id))


def saved(folder: str, thing_id: str) -> ResponseReturnValue:
    return redirect(url_for("ogre_library.things.page", saved=f"{folder}/{thing_id}"), 303)


@blueprint.get("/library/import")
def import_page() -> str:
    """The address names what has just been imported, so that reloading it imports nothing again."""
    return _import_page(request.args.getlist("imported"), [])


@blueprint.post("/library/import")
def import_files() -> ResponseReturnValue:
    request.max_content_length = UPLOAD_LIMIT
    imported, faults = [], list[str]()
    for upload in request.files.getlist("file"):
        name = (upload.filename or "")[:200]
        if name.lower().endswith(SUFFIX):
            faults.append(f"{name}: is a saved game, so import it on the home page")
        elif name:
            try:
                imported.append("/".join(tables().library.import_file(upload.stream, name)))
            except BadFile as bad:
                faults += bad.faults
    if imported and not faults:
        return redirect(url_for(".import_page", imported=imported), 303)
    return _import_page(imported, faults or ["Choose a file to import."]), 422


def _import_page(imported: list[str], faults: list[str]) -> str:
    cards = [
        (section, card)
        for section in (SECTIONS if imported else ())
        for card in _cards(section.folder)
        if f"{section.folder}/{card.id}" in imported
    ]
    return render_template("ogre/library_import.html", imported=cards, faults=faults)
