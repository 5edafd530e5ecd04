"""Calculates exact chances and best plans as numbers, which the `advice` package puts into words."""
