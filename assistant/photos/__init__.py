"""Photos of the table: reading, checking and straightening them. Knows no game."""
