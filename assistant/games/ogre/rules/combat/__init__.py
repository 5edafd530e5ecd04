"""Attacks of every kind, and the damage that they do."""
