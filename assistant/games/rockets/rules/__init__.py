"""The rules of Rockets & Rayguns, grouped by subject."""
