"""Automatic backups of the database and the library, and restoring from them."""
