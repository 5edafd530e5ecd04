"""The page of a library thing's earlier versions, each of which can be put back."""

from dataclasses import dataclass

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.engine.game import Scenario
from assistant.engine.models import FrozenModel
from assistant.storage.library.merge import differences
from assistant.storage.library.versions import FileVersion
from assistant.storage.toml_files.errors import BadFile
from assistant.web.context import app_state, service
from assistant.web.library.describe_changes import DiffLine, FieldLabeller, diff_lines, json_data
from assistant.web.library.save_conflicts import name_of

blueprint = Blueprint("versions", __name__, url_prefix="/library/<folder>/<thing_id>/versions")

ON_A_PAGE = 10


@dataclass(frozen=True, slots=True)
class VersionRow:
    """`lines` have this version's values first, and then the current one's."""

    version: FileVersion
    lines: list[DiffLine]
    fault: str = ""


@blueprint.get("")
def page(folder: str, thing_id: str) -> str:
    library = service().library
    versions = library.versions(folder, thing_id)
    current = library.all(folder, FrozenModel).get(thing_id)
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
    service().library.restore_version(folder, thing_id, version_id)
    return redirect(url_for(".page", folder=folder, thing_id=thing_id, restored="yes"), 303)


def _entry(folder: str, version: FileVersion, current: FrozenModel | None) -> VersionRow:
    try:
        earlier = service().library.read_version(folder, version)
    except BadFile as bad:
        return VersionRow(version, [], bad.message)
    if current is None:
        return VersionRow(version, [])
    data = json_data(earlier)
    return VersionRow(
        version, diff_lines(differences(data, json_data(current)), data, _wording(folder, earlier))
    )


def _wording(folder: str, thing: FrozenModel) -> FieldLabeller:
    views = app_state().views
    if isinstance(thing, Scenario):
        return views[thing.game].scenario_wording
    return next(each.wording for game in views.values() for each in game.sections if each.folder == folder)
