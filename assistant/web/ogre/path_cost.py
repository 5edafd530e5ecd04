"""What a path costs, while it is dragged."""

from flask import Blueprint

blueprint = Blueprint("ogre_path_cost", __name__)
