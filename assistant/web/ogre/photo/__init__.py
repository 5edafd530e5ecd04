"""The photo pages."""

from flask import Blueprint

blueprint = Blueprint("ogre_photo", __name__)
