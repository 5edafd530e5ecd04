"""The map of hexes or squares that games share, and its editor."""
