"""Reads, checks and straightens photos of the table. It knows no game."""
