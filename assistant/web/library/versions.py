"""The page of a library thing's earlier versions, each of which can be put back."""

from dataclasses import dataclass

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.engine.game import Scenario
from assistant.engine.models import Value
from assistant.storage.library.merge import differences
from assistant.storage.library.versions import Version
from assistant.storage.toml_files.errors import BadFile
from assistant.web.context import services, tables
from assistant.web.library.describe_changes import Line, Wording, data_of, lines_for
from assistant.web.library.save_conflicts import name_of

blueprint = Blueprint("versions", __name__, url_prefix="/library/<folder>/<thing_id>/versions")

ON_A_PAGE = 10


@dataclass(frozen=True, slots=True)
class Entry:
    """`lines` have this version's values first, and then the current one's."""

    version: Version
    lines: list[Line]
    fault: str = ""


@blueprint.get("")
def page(folder: str, thing_id: str) -> str:
    library = tables().library
    versions = library.versions(folder, thing_id)
    current = library.all(folder, Value).get(thing_id)
    skipped = max(request.args.get("skip", 0, type=int), 0)
    return render_template(
        "library/versions.html",
        folder=folder,
        thing_id=thing_id,
        name=name_of(current) if current else f"{thing_id}.toml",
        is_sound=current is not None,
        entries=[_entry(folder, each, current) for each in versions[skipped : skipped + ON_A_PAGE]],
        older=skipped + ON_A_PAGE if len(versions) > skipped + ON_A_PAGE else None,
    )


@blueprint.post("/<version_id>")
def restore(folder: str, thing_id: str, version_id: str) -> ResponseReturnValue:
    tables().library.restore_version(folder, thing_id, version_id)
    return redirect(url_for(".page", folder=folder, thing_id=thing_id, restored="yes"), 303)


def _entry(folder: str, version: Version, current: Value | None) -> Entry:
    try:
        earlier = tables().library.read_version(folder, version)
    except BadFile as bad:
        return Entry(version, [], bad.message)
    if current is None:
        return Entry(version, [])
    data = data_of(earlier)
    return Entry(version, lines_for(differences(data, data_of(current)), data, _wording(folder, earlier)))


def _wording(folder: str, thing: Value) -> Wording:
    views = services().views
    if isinstance(thing, Scenario):
        return views[thing.game].scenario_wording
    return next(each.wording for game in views.values() for each in game.sections if each.folder == folder)
