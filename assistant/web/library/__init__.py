"""The library pages, and what all the editors share."""
