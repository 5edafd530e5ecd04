"""What views need from the running app."""

from collections.abc import Mapping
from dataclasses import dataclass

from flask import abort, current_app, request

from assistant.session import Tables
from assistant.web.access_key import TableKey
from assistant.web.game_pages import Views
from assistant.web.rate_limit import Guesses


@dataclass(frozen=True, slots=True)
class Services:
    tables: Tables
    key: TableKey
    guesses: Guesses
    host: str
    views: Mapping[str, Views]


def services() -> Services:
    found: Services = current_app.extensions["kaiju_table"]
    return found


def tables() -> Tables:
    return services().tables


def views_of(kind: str) -> Views:
    return services().views.get(kind) or abort(404)


def game_titles() -> dict[str, str]:
    return {kind: tables().title_of(kind) for kind in services().views}


def is_api() -> bool:
    return request.path.startswith("/api/")


def wants_page() -> bool:
    """Whether a browser is going to show the response, rather than a script read it."""
    return not is_api() and "text/html" in request.accept_mimetypes.values()
