"""Gives templates the silhouette of each thing, and the colour and mark of each side."""

from flask import Blueprint, url_for

from assistant.games.ogre.pictures import picture_of, picture_of_kind, picture_of_unit
from assistant.games.ogre.rules.side_colours import side_colour, side_mark

__all__ = ["blueprint", "picture_href", "picture_of", "picture_of_kind", "side_colour", "side_mark"]

blueprint = Blueprint("ogre_silhouettes", __name__)
blueprint.add_app_template_global(picture_of)
blueprint.add_app_template_global(picture_of_kind)
blueprint.add_app_template_global(picture_of_unit)
blueprint.add_app_template_global(side_colour)
blueprint.add_app_template_global(side_mark)


@blueprint.app_template_global()
def picture_href(picture: str) -> str:
    """Gives the address of a bare shape, for an SVG `use`. It is 64 by 40, and filled with `currentColor`."""
    return f"{url_for('static', filename='ogre/silhouettes.svg')}#{picture}"
