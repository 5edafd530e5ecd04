"""The library page, where players export, import, delete and restore their own items."""

import io
from dataclasses import dataclass

from flask import Blueprint, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from assistant.engine.game import SCENARIOS, Scenario
from assistant.engine.models import FrozenModel
from assistant.storage.library.library import NoSuchLibraryItem
from assistant.storage.saves.save_format import SUFFIX
from assistant.storage.toml_files.errors import BadFile
from assistant.web.context import pages_of, service
from assistant.web.game_headings import scenario_groups
from assistant.web.game_interface import LibrarySection
from assistant.web.home import UPLOAD_LIMIT
from assistant.web.library import unsaved_work, versions
from assistant.web.library.save_conflicts import ValueT, as_a_copy, name_of

blueprint = Blueprint("library", __name__)
for pages in (unsaved_work, versions):
    blueprint.register_blueprint(pages.blueprint)

_SCENARIOS = LibrarySection(SCENARIOS, "Tables and maps", lambda scenario: scenario.summary)


@dataclass(frozen=True, slots=True)
class LibraryCard:
    """One item on the library page. `item` is searched for right-to-left names."""

    id: str
    name: str
    about: str
    is_shipped: bool
    game: str | None
    item: FrozenModel


def _sections() -> list[LibrarySection]:
    return [*(section for kind in service().kinds for section in pages_of(kind).sections), _SCENARIOS]


def _cards(section: LibrarySection) -> list[LibraryCard]:
    """Lists a section's items, with the players' own first."""
    library, cards = service().library, []
    for key, item in library.all(section.folder, FrozenModel).items():
        game, is_shipped = getattr(item, "game", None), library.is_shipped(section.folder, key)
        if section.lists_shipped or not is_shipped:
            cards.append(LibraryCard(key, name_of(item), section.about(item), is_shipped, game, item))
    return sorted(cards, key=lambda card: card.is_shipped)


@blueprint.get("/library")
def page() -> str:
    library = service().library
    shelves = [
        (each, _cards(each), library.folder(each.folder).faulty_files(), library.deleted(each.folder))
        for each in _sections()
    ]
    work = {each.folder: library.unsaved(each.folder) for each in _sections()}
    return render_template(
        "library/page.html",
        shelves=shelves,
        pages_of=pages_of,
        scenario_groups=scenario_groups,
        scenarios=library.all(SCENARIOS, Scenario),
        strays=library.misplaced_files(),
        has_versions=library.has_versions,
        waiting=[(folder, each) for folder in work for each in work[folder].list_headers()],
        discarded=[(folder, each) for folder in work for each in work[folder].list_headers(discarded=True)],
    )


@blueprint.get("/library/<folder>/<item_id>/export")
def export(folder: str, item_id: str) -> ResponseReturnValue:
    content = io.BytesIO(service().library.export(folder, item_id))
    return send_file(content, "application/toml", as_attachment=True, download_name=f"{item_id}.toml")


@blueprint.post("/library/<folder>/<item_id>/copy")
def copy(folder: str, item_id: str) -> ResponseReturnValue:
    """Copies an item that has no editor to open a copy in."""
    if not any(section.folder == folder and section.copies_directly for section in _sections()):
        raise NoSuchLibraryItem
    library = service().library
    with library.write_lock():
        item = as_a_copy(folder, library_item(folder, item_id, FrozenModel))
        return redirect_after_save(folder, library.save(folder, item, name_of(item)))


@blueprint.post("/library/<folder>/<item_id>/delete")
def delete(folder: str, item_id: str) -> ResponseReturnValue:
    return redirect(url_for(".page", deleted=f"{folder}/{service().library.delete(folder, item_id)}"), 303)


@blueprint.post("/library/<folder>/<item_id>/restore")
def restore(folder: str, item_id: str) -> ResponseReturnValue:
    return redirect_after_save(folder, service().library.restore(folder, item_id))


def library_item(folder: str, item_id: str, model: type[ValueT]) -> ValueT:
    """Returns an item from the library. Raises NoSuchLibraryItem."""
    if (item := service().library.get(folder, item_id, model)) is None:
        raise NoSuchLibraryItem
    return item


def is_players_own(folder: str, item_id: str) -> bool:
    """Tells whether an id in an editor's URL is that of a player's item, and not "new" or a built-in one."""
    return item_id != "new" and not service().library.is_shipped(folder, item_id)


def redirect_after_save(folder: str, item_id: str) -> ResponseReturnValue:
    return redirect(url_for("library.page", saved=f"{folder}/{item_id}"), 303)


@blueprint.get("/library/import")
def import_page() -> str:
    """Shows the import page. Its address lists what was just imported, so that a reload imports nothing."""
    return _import_page(request.args.getlist("imported"), [])


@blueprint.post("/library/import")
def import_files() -> ResponseReturnValue:
    request.max_content_length = UPLOAD_LIMIT
    imported, faults = list[str](), list[str]()
    waiting = request.files.getlist("file")
    # A file may name something that a later one adds, so those that fail are tried once more.
    for _ in range(2):
        uploads, waiting, faults = waiting, [], []
        for upload in uploads:
            try:
                imported += _import_upload(upload)
            except BadFile as bad:
                waiting.append(upload)
                faults += bad.faults
        if not imported:
            break
    if imported and not faults:
        return redirect(url_for(".import_page", imported=imported), 303)
    return _import_page(imported, faults or ["Choose a file to import."]), 422


def _import_upload(upload: FileStorage) -> list[str]:
    """Imports a file, and gives its folder and id unless none was chosen. Raises BadFile."""
    name = (upload.filename or "")[:200]
    if name.lower().endswith(SUFFIX):
        raise BadFile(name, "is a saved game, so import it on the home page")
    upload.stream.seek(0)
    return ["/".join(service().library.import_file(upload.stream, name))] if name else []


def _import_page(imported: list[str], faults: list[str]) -> str:
    cards = [
        (section, card)
        for section in (_sections() if imported else ())
        for card in _cards(section)
        if f"{section.folder}/{card.id}" in imported
    ]
    return render_template("library/import.html", imported=cards, faults=faults)
