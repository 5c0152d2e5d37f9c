"""How a bot judges a position and picks a move."""
