"""The game's figures and rule texts, and changing them by house rules."""
