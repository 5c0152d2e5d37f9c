"""Teaches a bot a game by self-play: its policy, then its evaluation, then a final match."""
