"""Calculates exact chances and best plans as figures, which the `advice` package puts into words."""
