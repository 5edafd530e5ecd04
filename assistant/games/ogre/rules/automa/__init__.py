"""GZ-36: the tablet's play in a game with no positions. It asks a few questions, and gives orders by kind."""
