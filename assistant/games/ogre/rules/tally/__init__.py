"""Playing with no positions and no labels, by kind and count."""
