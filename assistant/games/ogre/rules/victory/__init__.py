"""Victory conditions, and how a game ends."""
