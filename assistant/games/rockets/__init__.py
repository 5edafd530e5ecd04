"""Rockets & Rayguns: Rebels and Imperials fight for a palace on a hex map."""
