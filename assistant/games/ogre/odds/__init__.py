"""Exact chances and plans, as figures. `advice` puts them into words."""
