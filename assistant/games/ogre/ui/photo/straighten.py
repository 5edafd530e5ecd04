"""Taking a picture in and straightening it, for a game or for the table editor."""

import secrets
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from flask import Blueprint, Response, abort, render_template, request, url_for
from pydantic import Field

from assistant.engine.models import Digest, FrozenModel
from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.board.underlay import Pixel
from assistant.geometry.plane import Bounds
from assistant.host import PENDING
from assistant.photos import limits
from assistant.photos.pending_photos import PhotoCache
from assistant.session import refuse_if_invalid
from assistant.web.context import service
from assistant.web.json_body import read_body

blueprint = Blueprint("pictures", __name__, url_prefix="/photos")

Side = Annotated[float, Field(ge=1, le=240)]


class Tracing(FrozenModel):
    width: Side
    height: Side
    table: str = "new"


class Marked(FrozenModel):
    photo: Digest
    corners: tuple[Pixel, Pixel, Pixel, Pixel]
    width: Side
    height: Side


def tray() -> PhotoCache:
    return PhotoCache(service().data_dir / "pictures")


def jpeg(picture: bytes) -> Response:
    """Its address is its hash, so it never changes."""
    cache = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(picture, mimetype="image/jpeg", headers=cache)


def corners_page(bounds: Bounds, back: str, **context: Any) -> str:
    return render_template("ogre/photo/corners.html", bounds=bounds, back=back, limits=limits, **context)


@blueprint.get("/trace")
def trace() -> str:
    with refuse_if_invalid("bad_request"):
        asked = Tracing.model_validate(request.args.to_dict())
    back = url_for("ogre_table_editor.page", table_id=asked.table)
    return corners_page(Bounds(asked.width, asked.height), back, state=None)


@blueprint.post("")
def upload() -> dict[str, Any]:
    from assistant.photos.decode import require_within_limits
    from assistant.photos.straighten import import_photo

    if (request.content_length or 0) > limits.MAX_BYTES:
        raise Refusal("bad_photo", limits.TOO_MANY_BYTES)
    request.max_content_length = limits.MAX_BYTES
    require_within_limits(request.get_data())
    return _begin(import_photo, request.get_data())


@blueprint.post("/straighten")
def flatten() -> dict[str, Any]:
    from assistant.photos.straighten import straighten

    marked = read_body(Marked)
    return _begin(straighten, marked.photo, marked.corners, Bounds(marked.width, marked.height))


@blueprint.post("/jobs/<ticket>")
def job(ticket: str) -> dict[str, Any]:
    """The picture, or else where to ask again."""
    picture = service().host.workers.peek(("photo", ticket))
    if picture is PENDING:
        return {"job": url_for(".job", ticket=ticket)}
    return {**asdict(picture), "address": url_for(".picture", digest=picture.digest)}


@blueprint.get("/<digest>.jpg")
def picture(digest: str) -> Response:
    return jpeg(tray().get(digest)) if tray().has(digest) else abort(404)


def _begin(work: Callable[..., object], *args: object) -> dict[str, Any]:
    ticket = secrets.token_hex(8)
    service().host.workers.ask(("photo", ticket), work, tray(), *args)
    return job(ticket)
