"""The players' own monsters, rule sets, forces and tables."""

from flask import Blueprint

blueprint = Blueprint("ogre_library", __name__)
