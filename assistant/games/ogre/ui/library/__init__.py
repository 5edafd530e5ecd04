"""The pages for the players' own monsters, units, rule sets, forces and collection."""
