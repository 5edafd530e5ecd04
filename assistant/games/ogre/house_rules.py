"""Changing the rulebook of a game in progress."""

from assistant.games.ogre.rule import Rules

RULES: Rules = {}
