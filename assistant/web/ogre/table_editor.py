"""The table editor."""

from flask import Blueprint

blueprint = Blueprint("ogre_table_editor", __name__)
