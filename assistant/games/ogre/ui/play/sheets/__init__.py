"""Sheets: the record sheets of monsters and Ogres, with no army, turn or phase."""
