"""The board: its layout, its terrain, and how well positions on it are known."""
