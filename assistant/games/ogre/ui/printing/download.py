"""Sends a PDF that a worker makes in the background, so that no request waits for it."""

import io
import re
from collections.abc import Callable, Hashable
from typing import Any

from flask import Response, make_response, render_template, send_file

from assistant.host import PENDING
from assistant.web.context import service


def pdf_response(
    key: Hashable, name: str, back: str, make: Callable[..., bytes], arguments: Callable[[], tuple[Any, ...]]
) -> Response:
    """Replies with the PDF, or with 202 and a page that asks again. `key` holds all that it depends on.

    `arguments` is called only to start the job, so it may read the database.
    """
    workers, key = service().host.workers, ("pdf", key)
    pdf = workers.peek(key) if workers.has(key) else workers.ask(key, make, *arguments())
    if pdf is PENDING:
        page = render_template("ogre/printing/wait.html", name=name, back=back)
        return make_response(page, 202, {"Refresh": "1"})
    stem = "-".join(re.findall(r"\w+", name))
    return send_file(io.BytesIO(pdf), "application/pdf", as_attachment=True, download_name=f"{stem}.pdf")
