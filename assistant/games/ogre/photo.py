"""Laying a photo of the table under the map."""

from assistant.games.ogre.rule import Rules

RULES: Rules = {}
