"""What the bots make of a position and of a move."""
