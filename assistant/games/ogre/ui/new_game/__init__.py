"""The pages that start a game: choosing forces, monsters and bots."""
