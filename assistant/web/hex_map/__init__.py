"""Draws and edits the map of hexes or squares that several games share."""
