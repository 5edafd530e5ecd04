"""The routes that upload a photo and straighten it, for a game or for the table editor."""

import secrets
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from flask import Blueprint, Response, abort, render_template, request, url_for
from pydantic import Field

from assistant.engine.models import Digest, FrozenModel
from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.board.table_photo import Pixel
from assistant.geometry.plane import Bounds
from assistant.host import PENDING
from assistant.photos import limits
from assistant.photos.cache import PhotoCache
from assistant.session import refuse_if_invalid
from assistant.web.context import service
from assistant.web.json_body import read_body

blueprint = Blueprint("pictures", __name__, url_prefix="/photos")

BoardLength = Annotated[float, Field(ge=1, le=240)]


class TraceQuery(FrozenModel):
    width: BoardLength
    height: BoardLength
    table: str = "new"
    source: str | None = None  # This is the table that an unsaved one was copied from.


class StraightenRequest(FrozenModel):
    photo: Digest
    corners: tuple[Pixel, Pixel, Pixel, Pixel]
    width: BoardLength
    height: BoardLength


def photo_cache() -> PhotoCache:
    return PhotoCache(service().data_dir / "pictures")


def jpeg_response(picture: bytes) -> Response:
    """Sends a JPEG that may be cached for ever, since its address is its hash."""
    cache = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(picture, mimetype="image/jpeg", headers=cache)


def corners_page(bounds: Bounds, back: str, **context: Any) -> str:
    return render_template("ogre/photo/mark_corners.html", bounds=bounds, back=back, **context)


@blueprint.get("/trace")
def trace() -> str:
    with refuse_if_invalid("bad_request"):
        asked = TraceQuery.model_validate(request.args.to_dict())
    query: dict[str, Any] = {"from": asked.source}
    back = url_for("ogre_table_editor.page", table_id=asked.table, **query)
    return corners_page(Bounds(asked.width, asked.height), back, state=None)


def uploaded_photo() -> bytes:
    """Gives the request's body, and refuses it if it is no picture or is too large."""
    from assistant.photos.decode import require_within_limits

    if (request.content_length or 0) > limits.MAX_BYTES:
        raise Refusal("bad_photo", limits.TOO_MANY_BYTES)
    request.max_content_length = limits.MAX_BYTES
    require_within_limits(request.get_data())
    return request.get_data()


@blueprint.post("")
def upload() -> dict[str, Any]:
    from assistant.photos.straighten import import_photo

    return _start_job(import_photo, uploaded_photo())


@blueprint.post("/straighten")
def flatten() -> dict[str, Any]:
    from assistant.photos.straighten import straighten

    marked = read_body(StraightenRequest)
    return _start_job(straighten, marked.photo, marked.corners, Bounds(marked.width, marked.height))


@blueprint.post("/jobs/<ticket>")
def job(ticket: str) -> dict[str, Any]:
    """Replies with the finished picture of a background job, or else with where to ask again."""
    picture = service().host.workers.peek(("photo", ticket))
    if picture is PENDING:
        return {"job": url_for(".job", ticket=ticket)}
    return {**asdict(picture), "address": url_for(".picture", digest=picture.digest)}


@blueprint.get("/<digest>.jpg")
def picture(digest: str) -> Response:
    return jpeg_response(photo_cache().get(digest)) if photo_cache().has(digest) else abort(404)


def _start_job(work: Callable[..., object], *args: object) -> dict[str, Any]:
    ticket = secrets.token_hex(8)
    service().host.workers.ask(("photo", ticket), work, photo_cache(), *args)
    return job(ticket)
