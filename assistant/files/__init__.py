"""The players' TOML files and save files, in and out, with the place of each fault."""
