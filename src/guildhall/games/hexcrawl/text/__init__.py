"""Moves, refusals and the log, in words."""
