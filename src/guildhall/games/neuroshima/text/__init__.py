"""The game in words: notation, refusals and the log."""
