"""The game's stats, tables and rule texts, and changing them by house rules."""
