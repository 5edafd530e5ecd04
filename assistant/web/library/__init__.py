"""The library pages, and the code that all the editors share."""
