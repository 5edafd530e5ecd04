"""Receives a file to import, either in one request or in pieces from `static/upload-in-pieces.js`."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from assistant.engine.objections import Refusal
from assistant.host import RLock
from assistant.storage.saves.save_format import FULL_EXPORT_LIMIT
from assistant.storage.toml_files.errors import MB
from assistant.web.errors import TOO_LARGE

blueprint = Blueprint("uploads", __name__)

PIECE_LIMIT = 16 * MB
_MAX_UNDER_WAY = 2

_lock = RLock()
_under_way: dict[str, IO[bytes]] = {}


@blueprint.post("/import/pieces")
def add_piece() -> ResponseReturnValue:
    """Adds the body to an upload at offset `at`, and replies with how many bytes have come so far."""
    request.max_content_length = PIECE_LIMIT
    upload, at = request.args.get("upload", "")[:100], request.args.get("at", type=int)
    piece = request.get_data()
    with _lock:
        if upload not in _under_way:
            if len(_under_way) == _MAX_UNDER_WAY:
                _under_way.pop(next(iter(_under_way))).close()
            _under_way[upload] = tempfile.TemporaryFile()  # noqa: SIM115 - it outlives this request
        file = _under_way[upload]
        if at == file.tell():
            if at + len(piece) > FULL_EXPORT_LIMIT:
                raise Refusal(TOO_LARGE.code, f"That is over the limit of {FULL_EXPORT_LIMIT // MB:,} MB.")
            file.write(piece)
        return {"received": file.tell()}


@contextmanager
def uploaded_file() -> Iterator[tuple[IO[bytes], str]]:
    """Yields the uploaded file and its name, whether it came in this request or earlier in pieces."""
    if (whole := request.files.get("file")) and whole.filename:
        yield whole.stream, whole.filename
        return
    with _lock:
        pieced = _under_way.pop(request.form.get("upload", ""), None)
    if pieced is None:
        raise Refusal("no_file", "Choose a save file to import.")
    with pieced:
        yield pieced, request.form.get("name", "")[:255]
