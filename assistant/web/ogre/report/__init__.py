"""The report pages."""

from flask import Blueprint

blueprint = Blueprint("ogre_report", __name__)
