"""The commands that Godzilla 2076 adds to the command line."""
