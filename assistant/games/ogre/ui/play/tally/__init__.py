"""Tally: the play screen for a real table, where units are counted by kind and have no labels."""
