"""The app factory."""

import mimetypes
from collections.abc import Mapping

from flask import Flask, Response
from jinja2 import StrictUndefined

from assistant.files.faults import MB
from assistant.files.save_format import EVERYTHING_LIMIT, PACKED_LIMIT
from assistant.files.shipped import shipped_folder
from assistant.table import Tables
from assistant.web import (
    access,
    api,
    backups,
    damage,
    devices,
    errors,
    home,
    library,
    number_box,
    routing,
    seats,
    sending,
    units,
    uploads,
)
from assistant.web.context import Services
from assistant.web.games import VIEWS
from assistant.web.guesses import Guesses
from assistant.web.hexes import editor
from assistant.web.key import TableKey
from assistant.web.page_text import PageTemplate
from assistant.web.views import Views

BODY_LIMIT = 1 * MB

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(
    tables: Tables, key: TableKey, host: str = "127.0.0.1", views: Mapping[str, Views] = VIEWS
) -> Flask:
    """`host` is the IP address that the server is bound to, for the "Add a device" page."""
    mimetypes.add_type("text/javascript", ".js")  # The Windows registry can get this wrong.
    app = Flask("assistant.web", template_folder=shipped_folder("templates"))
    app.config["MAX_CONTENT_LENGTH"] = BODY_LIMIT
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.globals["file_limit"] = PACKED_LIMIT
    app.jinja_env.globals["everything_limit"] = EVERYTHING_LIMIT
    app.jinja_env.template_class = PageTemplate
    app.extensions["kaiju_table"] = Services(tables, key, Guesses(), host, views)
    app.after_request(_add_headers)
    for module in (
        sending,
        access,
        errors,
        damage,
        api,
        home,
        backups,
        uploads,
        library,
        routing,
        devices,
        seats,
        units,
        number_box,
        editor,
    ):
        app.register_blueprint(module.blueprint)
    for game in views.values():
        for blueprint in game.blueprints:
            app.register_blueprint(blueprint)
    return app


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
