"""Each decision at the table: the question with no game, the same from a game, and the answer in words."""
