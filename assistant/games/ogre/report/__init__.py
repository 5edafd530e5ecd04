"""Builds the battle report from a stored game, in one form for both the page and paper."""
