"""The pages for the players' own monsters, rule sets and forces."""
