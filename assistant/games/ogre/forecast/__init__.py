"""Forecasts how even a battle is, by having bots play it many times. Nothing here uses the database."""

DEFAULT_GAMES = 200
DEFAULT_SEED = 1
MAX_GAMES = 100_000
MAX_SEED = 2**64 - 1
MAX_CORES = 60
