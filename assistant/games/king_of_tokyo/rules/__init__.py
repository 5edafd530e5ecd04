"""The rules of King of Tokyo, grouped by subject."""
