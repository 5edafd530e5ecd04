"""Megazilla: a monster crosses Tokyo by secret orders, and the JDF guesses where it will surface."""
