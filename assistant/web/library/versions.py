"""The page that lists a library item's earlier versions, and restores one."""

from dataclasses import dataclass

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from assistant.engine.game import Scenario
from assistant.engine.models import FrozenModel
from assistant.storage.library.merge import differences
from assistant.storage.library.versions import FileVersion
from assistant.storage.toml_files.errors import BadFile
from assistant.web.context import pages_of, service
from assistant.web.library.describe_changes import DiffLine, FieldLabeller, diff_lines, json_data
from assistant.web.library.save_conflicts import name_of

blueprint = Blueprint("versions", __name__, url_prefix="/library/<folder>/<item_id>/versions")

PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class VersionRow:
    """An earlier version, with either its differences from the current one or why it cannot be read."""

    version: FileVersion
    lines: list[DiffLine]
    fault: str = ""


@blueprint.get("")
def page(folder: str, item_id: str) -> str:
    library = service().library
    versions = library.versions(folder, item_id)
    current = library.all(folder, FrozenModel).get(item_id)
    skipped = max(request.args.get("skip", 0, type=int), 0)
    return render_template(
        "library/versions.html",
        folder=folder,
        item_id=item_id,
        name=name_of(current) if current else f"{item_id}.toml",
        is_readable=current is not None,
        entries=[_version_row(folder, each, current) for each in versions[skipped : skipped + PAGE_SIZE]],
        older=skipped + PAGE_SIZE if len(versions) > skipped + PAGE_SIZE else None,
    )


@blueprint.post("/<version_id>")
def restore(folder: str, item_id: str, version_id: str) -> ResponseReturnValue:
    service().library.restore_version(folder, item_id, version_id)
    return redirect(url_for(".page", folder=folder, item_id=item_id, restored="yes"), 303)


def _version_row(folder: str, version: FileVersion, current: FrozenModel | None) -> VersionRow:
    try:
        earlier = service().library.read_version(folder, version)
    except BadFile as bad:
        return VersionRow(version, [], bad.message)
    if current is None:
        return VersionRow(version, [])
    data, labeller = json_data(earlier), _labeller_for(folder, earlier)
    return VersionRow(version, diff_lines(differences(data, json_data(current)), data, labeller))


def _labeller_for(folder: str, item: FrozenModel) -> FieldLabeller:
    if isinstance(item, Scenario):
        return pages_of(item.game).scenario_labeller
    sections = pages_of(service().kinds.with_folder(folder)[0]).sections
    return next(each.labeller for each in sections if each.folder == folder)
