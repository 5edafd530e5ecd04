"""Builds the Flask app from the shell's blueprints and each game's."""

import mimetypes
from collections.abc import Mapping
from pathlib import Path

from flask import Flask, Response, send_from_directory
from jinja2 import StrictUndefined

from assistant.engine.shipped_folders import bundled_folder
from assistant.session import GameService
from assistant.storage.saves.save_format import FULL_EXPORT_LIMIT, PACKED_LIMIT
from assistant.storage.toml_files.errors import MB
from assistant.web import (
    access,
    api,
    backups,
    damaged_database,
    devices,
    errors,
    forms,
    game_routes,
    home,
    number_box,
    seats,
    units,
    uploads,
)
from assistant.web.access_key import AccessKey
from assistant.web.context import AppState
from assistant.web.game_pages import GamePages
from assistant.web.games import VIEWS
from assistant.web.hex_map import editor
from assistant.web.library import page
from assistant.web.page_text import PageTemplate
from assistant.web.rate_limit import RateLimiter

BODY_LIMIT = 1 * MB

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class _App(Flask):
    def send_static_file(self, filename: str) -> Response:
        """Serves /static/GAME/ from that game's own package."""
        game, _, rest = filename.partition("/")
        if game in VIEWS:
            return send_from_directory(Path(self.root_path).parent / "games" / game / "ui" / "static", rest)
        return super().send_static_file(filename)


def create_app(
    service: GameService, key: AccessKey, address: str = "127.0.0.1", views: Mapping[str, GamePages] = VIEWS
) -> Flask:
    """Builds the app. `address` is the IP address that the server is bound to."""
    mimetypes.add_type("text/javascript", ".js")  # The Windows registry can get this wrong.
    app = _App("assistant.web", template_folder=bundled_folder("templates"))
    app.config["MAX_CONTENT_LENGTH"] = BODY_LIMIT
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.finalize = units.in_device_unit
    app.json = units.PageJSON(app)
    app.jinja_env.policies["json.dumps_function"] = app.json.dumps
    app.jinja_env.globals["file_limit"] = PACKED_LIMIT
    app.jinja_env.globals["everything_limit"] = FULL_EXPORT_LIMIT
    app.jinja_env.template_class = PageTemplate
    app.extensions["kaiju_table"] = AppState(service, key, RateLimiter(), address, views)
    app.after_request(_add_headers)
    for module in (
        forms,
        access,
        errors,
        damaged_database,
        api,
        home,
        backups,
        uploads,
        page,
        game_routes,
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
