"""Bots playing whole games, to see how even a fight is. Nothing here uses the database."""
