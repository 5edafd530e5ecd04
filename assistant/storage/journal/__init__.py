"""The SQLite database, which holds every step of every game."""
