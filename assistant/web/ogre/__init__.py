"""The pages of Ogre."""

from flask import Blueprint

from assistant.web.ogre import builder, calculator, play, rules

blueprints: list[Blueprint] = [play.blueprint, builder.blueprint, calculator.blueprint, rules.blueprint]
