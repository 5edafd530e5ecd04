"""The play screen that every game shares: its gestures, dice, objections, log and undo."""
