"""One folder per game. Each has a `game.py` whose `GAME` is its Game subclass."""
