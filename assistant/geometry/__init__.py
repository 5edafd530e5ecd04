"""Inches on a table: x from the west edge, y from the north. Knows no game."""
