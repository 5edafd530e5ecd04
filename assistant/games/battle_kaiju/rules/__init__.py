"""The rules of Battle Kaiju, grouped by subject."""
