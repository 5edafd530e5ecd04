"""The printing pages."""

from flask import Blueprint

blueprint = Blueprint("ogre_printing", __name__)
