"""Geometry that knows no game. Points are in inches: x from the west edge, and y from the north."""
