"""Marking record sheets directly, with no need of a phase, an attacker or an army."""
