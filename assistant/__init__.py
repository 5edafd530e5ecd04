"""Kaiju Table. Only the names in `__all__` are public; every module below is internal."""

__all__: list[str] = []
