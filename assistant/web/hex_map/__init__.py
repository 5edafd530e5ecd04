"""Draws and edits the grid map that several games share. A "block" is one of its hexes or squares."""
