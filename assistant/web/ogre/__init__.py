"""The pages of Ogre."""

from flask import Blueprint

blueprints: list[Blueprint] = []
