"""The players' own scenarios, monsters and other TOML files in the data folder."""
