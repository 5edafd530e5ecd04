"""Has bots play many whole games, to see how even a fight is. Nothing here uses the database."""

DEFAULT_GAMES = 200
DEFAULT_SEED = 1
MAX_GAMES = 100_000
MAX_SEED = 2**64 - 1
MAX_CORES = 60
