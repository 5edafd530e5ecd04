"""The rules of Megazilla, grouped by subject."""
