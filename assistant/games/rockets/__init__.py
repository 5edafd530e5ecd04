"""Rockets & Rayguns: one module for each subject of the rulebook."""
