"""Save files: zips that carry games between computers."""
