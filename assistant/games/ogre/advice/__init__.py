"""Puts the odds of each decision into words, for a game in progress or a typed question with no game."""
