"""Reads and writes the TOML files that people type, and says where each mistake is."""
